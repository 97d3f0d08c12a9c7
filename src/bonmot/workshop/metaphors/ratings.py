"""Fit the lift of each part of a metaphor to rated lines, by ridge regression."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bonmot.errors import InputError
from bonmot.home import write_whole
from bonmot.knowledge.book import Book
from bonmot.language.words import tidy
from bonmot.metaphor.catalog import catalog_of
from bonmot.metaphor.matching import matches
from bonmot.metaphor.ratings import VERSION, prior
from bonmot.tables import read_table, table_files
from bonmot.workshop.ratings import rating_in
from bonmot.workshop.ridge import fit_lifts

# Each kind of part is shrunk as if it had this many ratings at its prior already.
PRIOR_RATINGS = {
    "connection": 8, "connection-kind": 5, "connection-topic": 1.2,
    "likeness": 1.5, "likeness-kind": 2.5, "nearness": 10,
}  # fmt: skip
SMALLEST_LIFT = 0.01
FOLDS = 5


@dataclass(frozen=True)
class Rated:
    topic: str
    parts: tuple[str, ...]
    prior: float
    rating: int


def _reason(line: str) -> str:
    return tidy(line).partition(": ")[2]


def read_rated(paths: Iterable[Path], book: Book) -> list[Rated]:
    """A line that the book no longer gives is left out."""
    ratings: dict[str, dict[str, int]] = {}
    for path in table_files(paths):
        for row in read_table(path, ["topic", "line", "rating"]):
            if given := rating_in(row, path):
                ratings.setdefault(row["topic"], {})[_reason(row["line"])] = given
    found = []
    for topic, of_line in ratings.items():
        profile = catalog_of(book).profile(topic)
        for line in matches(profile, book):
            if rating := of_line.get(_reason(line.one_round)):
                found.append(Rated(topic, line.parts, prior(profile, line.parts), rating))
    if not found:
        raise InputError("None of the rated lines is one that the book gives. Rate today's output.")
    return found


def fit(lines: Sequence[Rated]) -> dict[str, float]:
    # A part that was rated once would store that line's rating, and rate nothing reusable.
    seen = Counter(part for line in lines for part in line.parts)
    priors = {part: PRIOR_RATINGS[part.partition(":")[0]] for part in seen if seen[part] > 1}
    targets = [line.rating - line.prior for line in lines]
    lifts = sorted(fit_lifts([line.parts for line in lines], targets, priors).items())
    return {part: round(lift, 2) for part, lift in lifts if abs(lift) >= SMALLEST_LIFT}


def held_out(lines: Sequence[Rated]) -> dict[str, float]:
    """How well the ratings of a topic are foretold with none of that topic's to learn from."""
    folds = np.array([zlib.crc32(line.topic.encode()) % FOLDS for line in lines])
    priors, ratings = np.array([(line.prior, line.rating) for line in lines]).T
    guesses = priors.copy()
    for fold in range(FOLDS):
        lifts = fit([line for line, at in zip(lines, folds, strict=True) if at != fold])
        for at in np.flatnonzero(folds == fold).tolist():
            guesses[at] += sum(lifts.get(part, 0.0) for part in lines[at].parts)
    return {
        "lines": len(lines),
        "correlation_unfitted": round(float(np.corrcoef(priors, ratings)[0, 1]), 3),
        "correlation_held_out": round(float(np.corrcoef(guesses, ratings)[0, 1]), 3),
    }


def train_ratings(paths: Iterable[Path], out: Path, book: Book) -> dict[str, float]:
    lines = read_rated(paths, book)
    stored = json.dumps({"version": VERSION, "lifts": fit(lines)}, indent=0)
    write_whole({out: f"{stored}\n".encode()})
    return held_out(lines)
