"""ω: log-likelihood over a window of text, filled out by what is known from elsewhere."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, diags_array

from bonmot.knowledge.storage import Floats, Table, make_table

# The text's share of a word's row grows to TEXT_SHARE, and is half that at HALF_TRUST pairs.
TEXT_SHARE = 0.4
HALF_TRUST = 400
# Entries kept for the commonest words, and for the rest. Slogans look at a word's first 150.
LONG_ROWS, LONG_ROW, SHORT_ROW = 14_000, 180, 48
# Neighbours are drawn from the commonest words, as people's associations are.
NEIGHBORS_AMONG = 25_000
FAMILIAR_ZIPF = 5.0
PER_ZIPF = 0.06
LINKED = 0.1
_BLOCK = 1024


def log_likelihood(observed: csr_array) -> csr_array:
    """Evert's simple log-likelihood, 2(O·ln(O/E) − (O − E)), and zero where O < E."""
    cells = observed.tocoo()
    seen = cells.data.astype(np.float64)
    rows, columns = (observed.sum(axis, dtype=np.float64) for axis in (1, 0))
    expected = rows[cells.row] * columns[cells.col] / seen.sum()
    scores = 2 * (seen * np.log(seen / expected) - (seen - expected))
    kept = (seen > expected) & (cells.row != cells.col)
    return coo_array((scores[kept], (cells.row[kept], cells.col[kept])), cells.shape).tocsr()


def normalized(rows: csr_array) -> csr_array:
    return (diags_array(1 / np.maximum(rows.sum(axis=1), 1e-30)) @ rows).tocsr()


def strongest(rows: csr_array, most: NDArray[np.integer] | int) -> csr_array:
    """Each row's largest entries."""
    cells = rows.tocsr().tocoo()
    sizes = np.bincount(cells.row, minlength=rows.shape[0])
    kept = (sizes <= most)[cells.row]
    crowded = np.flatnonzero(~kept)  # only these need sorting
    owners = cells.row[crowded]
    order = crowded[np.lexsort((-cells.data[crowded], owners))]
    rank = np.arange(len(order)) - owners.searchsorted(owners)
    kept[order[rank < np.broadcast_to(most, sizes.shape)[owners]]] = True
    return coo_array((cells.data[kept], (cells.row[kept], cells.col[kept])), rows.shape).tocsr()


def neighbors(vectors: Floats, zipfs: Floats, handicaps: Floats, links: csr_array) -> csr_array:
    """Rows of near and familiar words, falling off with rank as people's associations do."""
    known = vectors.any(axis=1)
    among = min(NEIGHBORS_AMONG, len(vectors))
    count = min(LONG_ROW, among - 1)
    favor = (PER_ZIPF * np.minimum(zipfs, FAMILIAR_ZIPF) - handicaps - 9 * ~known)[:among]
    blocks = []
    for start in range(0, len(vectors), _BLOCK):
        block = slice(start, start + _BLOCK)
        scores = vectors[block] @ vectors[:among].T + favor.astype(np.float32)
        linked = links[block, :among].tocoo()
        scores[linked.row, linked.col] += LINKED * linked.data
        np.fill_diagonal(scores[:, start:], -9)
        best = np.argpartition(scores, -count, axis=1)[:, -count:]
        order = np.argsort(-np.take_along_axis(scores, best, axis=1), axis=1)
        blocks.append(np.take_along_axis(best, order, axis=1))
    columns = np.concatenate(blocks)[known]
    rows = np.repeat(np.flatnonzero(known), count)
    weights = np.tile(1 / (np.arange(count) + 4), known.sum())
    return normalized(coo_array((weights, (rows, columns.ravel())), (len(vectors),) * 2).tocsr())


def omega(window: csr_array, background: csr_array, text_share: float = TEXT_SHARE) -> csr_array:
    """Rows sum to 1. A word that `background` lacks goes by the text alone."""
    observed = (window + window.T).tocsr()
    pairs = observed.sum(axis=1)
    share = np.where(background.sum(axis=1) > 0, text_share * pairs / (pairs + HALF_TRUST), 1)
    is_long = (np.arange(len(pairs)) < LONG_ROWS) | (pairs > 10 * HALF_TRUST)
    # One meeting is chance, unless the word has no others to go by.
    repeated = observed.multiply(observed > 1) + diags_array(1.0 * (share == 1)) @ observed
    from_text = normalized(strongest(log_likelihood(observed).multiply(repeated > 0), LONG_ROW))
    mixed = diags_array(share) @ from_text + diags_array(1 - share) @ background
    mixed.eliminate_zeros()
    return normalized(strongest(mixed, np.where(is_long, LONG_ROW, SHORT_ROW)))


def omega_table(rows: csr_array) -> Table:
    """In 256 steps of under 5% each, from 1 down to about 0.00001."""
    cells = rows.tocoo()
    steps = np.clip(np.rint(np.log(cells.data) / 0.045), -255, 0)
    return make_table(cells.row, cells.col, np.exp(steps * 0.045))
