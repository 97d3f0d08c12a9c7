"""Read the stories and the rated lines that the bending of slogans is trained on."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bonmot.errors import InputError
from bonmot.headline.bending.prompt import prompt
from bonmot.headline.story import Story
from bonmot.language.words import tidy
from bonmot.tables import read_table, table_files

HELD_OUT = 8  # one slogan in this many
# A line that was passed over when the best were picked has no rating, and is broken or strained.
PASSED_OVER = 1.5
RATINGS = {"-": PASSED_OVER, **{str(rating): rating for rating in range(1, 6)}}

# A story, and the words that it brings to mind, if they are given.
Evoking = tuple[Story, list[str]]


@dataclass(frozen=True, eq=False)
class Rated:
    story: Story
    expression: str
    line: str
    rating: float
    is_written: bool  # by a writer, not made by Bonmot

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.expression.encode()) % HELD_OUT == 0

    @property
    def prompt(self) -> str:
        return prompt(self.story, self.expression, self.line)


def _tidy_rows(path: Path, required: Sequence[str], optional: str) -> Iterator[dict[str, str]]:
    for row in read_table(path, required, optional=[optional]):
        yield {column: tidy(cell) for column, cell in row.items()}


def read_stories(path: Path) -> dict[str, Evoking]:
    return {
        row["title"]: (Story(row["title"], row["description"]), row.get("words", "").split())
        for row in _tidy_rows(path, ("title", "description"), "words")
    }


def read_rated(paths: Iterable[Path], stories: Mapping[str, Evoking]) -> list[Rated]:
    """A title that `stories` lacks is a story with no description."""
    rated = []
    for path in table_files(paths):
        for row in _tidy_rows(path, ("title", "expression", "line", "rating"), "by"):
            if (rating := RATINGS.get(row["rating"])) is None:
                raise InputError(f'{path} has the rating "{row["rating"]}". Rate from 1 to 5.')
            story, _ = stories.get(row["title"]) or (Story(row["title"]), [])
            is_written = row.get("by", "").lower() == "writer"
            rated.append(Rated(story, row["expression"], row["line"], rating, is_written))
    return rated
