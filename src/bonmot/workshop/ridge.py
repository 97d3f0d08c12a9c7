"""Share out ratings among the parts of the lines that earned them."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr

Part = TypeVar("Part")


def fit_lifts(
    lines: Sequence[Sequence[Part]], targets: Sequence[float], priors: Mapping[Part, float]
) -> dict[Part, float]:
    """Ridge regression. Each part in `priors` is shrunk as if it had that many ratings of zero."""
    column = {part: at for at, part in enumerate(priors)}
    scale = np.array([count**-0.5 for count in priors.values()])
    cells = [(row, column[p]) for row, parts in enumerate(lines) for p in parts if p in column]
    rows, columns = np.array(cells, np.intp).reshape(-1, 2).T
    design = csr_array((scale[columns], (rows, columns)), shape=(len(lines), len(column)))
    lifts = lsqr(design, targets, damp=1.0)[0] * scale
    return dict(zip(column, lifts.tolist(), strict=True))
