"""Tables of rated lines."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

from bonmot.critic.candidate import Subject
from bonmot.language.words import tidy
from bonmot.tables import read_table, table_files
from bonmot.workshop.ratings import rating_in

REQUIRED = ("concept", "property", "line", "rating")
OPTIONAL = ("rater", "kind", "sector", "quality", "parts")
PART_SEPARATOR = ";"


@dataclass(frozen=True)
class Rated:
    subject: Subject
    property: str
    quality: str
    line: str
    parts: tuple[str, ...]
    rating: float
    target: float  # the rating, less its rater's leniency
    table: str = ""

    def fold(self) -> int:
        """From 0 to 19, by product, so that no product is on both sides of a split."""
        return zlib.crc32((self.subject.kind or self.subject.concept).lower().encode()) % 20


def read_ratings(paths: Iterable[Path]) -> list[Rated]:
    return [rated for file in table_files(paths) for rated in _of_one_file(file)]


def _of_one_file(path: Path) -> Iterator[Rated]:
    by_rater = defaultdict(list)
    for row in read_table(path, REQUIRED, optional=OPTIONAL):
        if row["rating"]:
            by_rater[row.get("rater", "")].append(_rated(row, path))
    # A file's raters had like samples of its lines, so their means differ by leniency alone.
    overall = (
        mean(rated.rating for lines in by_rater.values() for rated in lines) if by_rater else 0
    )
    for lines in by_rater.values():
        leniency = mean(rated.rating for rated in lines) - overall
        yield from (replace(rated, target=rated.rating - leniency) for rated in lines)


def _rated(row: dict[str, str], path: Path) -> Rated:
    subject = Subject(row["concept"], row.get("kind", ""), row.get("sector", ""))
    parts = tuple(filter(None, tidy(row.get("parts", "")).split(PART_SEPARATOR)))
    rating = float(rating_in(row, path))
    return Rated(
        subject,
        row["property"],
        row.get("quality", ""),
        tidy(row["line"]),
        parts,
        rating,
        rating,
        path.stem,
    )
