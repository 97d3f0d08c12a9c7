"""What the jobs are given. News, reviews and the corpus are the caller's own files."""

import csv
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from bonmot.tables import read_table, read_text

# In each list, some are in the book and some are not, which takes longer.
BRIEFS = [
    ("olive oil", "smooth"), ("glassblowing workshop", "mesmerizing"), ("gym", "friendly"),
    ("backpack", "durable"), ("bank", "honest"), ("shampoo", "gentle"), ("taxi", "punctual"),
    ("falconry display", "thrilling"), ("chocolate", "indulgent"), ("laptop", "light"),
    ("hotel", "luxurious"),
]  # fmt: skip
DESCRIPTIONS = [
    "A neighborhood pottery studio with evening wheel classes and a kiln you can rent.",
    "Refillable laundry liquid, delivered in cans that we collect, wash and use again.",
    "Bookkeeping for food trucks. Snap your receipts and we do the rest by Friday.",
    "We restore cast-iron stoves and fit them in your home, with the chimney swept.",
    "Wool socks knitted for long trails, with a padded heel and no seam at the toe.",
    "A mobile vet who visits nervous cats at home, evenings and weekends included.",
    "Small-batch chili crisp, fried by hand with garlic, shallots and black beans.",
    "Swimming lessons for adults who never learned, in a warm and quiet pool.",
    "We move pianos up any staircase, and tune them when they have settled.",
    "A secondhand bookshop by the harbor, with armchairs and a pot of coffee on.",
    "Reading glasses with spring hinges and frames made from old fishing nets.",
]
TOPICS = [
    "love", "lacrosse", "Mondays", "coffee", "exams", "old photographs", "time", "hope",
    "student loans", "friendship", "sleep",
]  # fmt: skip
COMPARISONS = [
    ("lawyer", "shark"), ("time", "thief"), ("mind", "sponge"), ("city", "jungle"),
    ("voice", "velvet"), ("job", "prison"), ("child", "angel"), ("idea", "seed"),
    ("road", "snake"), ("temper", "volcano"), ("memory", "sieve"),
]  # fmt: skip
LINES = [
    "Pressed for nothing but flavor.", "Take a deep breath, and make something of it.",
    "Come for the weights. Stay for the company.", "It has your back.", "No small print.",
    "Good hair days, on repeat.", "Early is our on time.", "Hold out your arm for the sky.",
    "Break in case of Tuesday.", "Forget that you packed it.", "Check in. Check out of it all.",
]  # fmt: skip
CONVERSATIONS = [
    ["Work has swallowed my whole week.", "Mostly reports.", "ok", "I need a proper holiday."],
    ["I think I'm falling in love.", "We met at a choir.", "haha", "Marriage scares me a bit."],
    ["My exams start on Monday.", "Chemistry first.", "yes", "Coffee is keeping me going."],
    ["I watched Paper Comets last night.", "With my niece.", "sure", "Kids grow up so fast."],
    ["Saving money is impossible.", "Rent, mainly.", "true", "I've taken up gardening."],
]

Row = Mapping[str, str]
_numbers = count()


class Lacking(Exception):
    """An input that a job needs was not given, or is too small."""


@dataclass(frozen=True)
class Inputs:
    folder: Path  # for the files that are made from them
    news: Path | None = None
    reviews: Path | None = None
    corpus: Path | None = None
    text_column: str = "review"
    topic: str = "story"
    quick: bool = False

    def size(self, usual: int, tiny: int) -> int:
        return tiny if self.quick else usual

    def table(self, rows: Sequence[Row]) -> str:
        """A new CSV file."""
        path = self.folder / f"{next(_numbers)}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows)
        return str(path)

    def stories(self, most: int) -> list[Row]:
        rows = read_table(self._given("news"), ("title", "description"))
        kept = [{name: row[name] for name in ("title", "description")} for row in rows]
        return _drawn(kept, most, "stories", "news")

    def review_rows(self, most: int, seed: int) -> list[Row]:
        rows = read_table(self._given("reviews"), (self.text_column,))
        return _drawn([row for row in rows if row[self.text_column]], most, "reviews", seed=seed)

    def text(self, words: int) -> str:
        """A new text file, of the corpus's opening lines."""
        kept, size = [], 0
        for line in read_text(self._given("corpus")).splitlines():
            kept.append(line)
            if (size := size + len(line.split())) >= words:
                path = self.folder / f"{next(_numbers)}.txt"
                path.write_text("\n".join(kept), "utf-8")
                return str(path)
        raise Lacking(f"--corpus needs {words:,} words.")

    def _given(self, name: str) -> Path:
        if not (path := getattr(self, name)):
            raise Lacking(f"It needs --{name}.")
        return path


def book_briefs(most: int) -> list[Row]:
    """Different products of the book's, each with one of its own qualities."""
    from bonmot.knowledge.book import load_book

    book, draw = load_book(), random.Random(most)
    products = map(book.product, draw.sample(sorted(book.product_tables), most))
    return [{"concept": each.name, "property": draw.choice(each.qualities)} for each in products]


def named(names: Sequence[str], rows: Iterable[Sequence[str]]) -> list[dict[str, str]]:
    return [dict(zip(names, row, strict=True)) for row in rows]


def _drawn(rows: list[Row], most: int, kind: str, flag: str = "", seed: int = 0) -> list[Row]:
    if len(rows) < most:
        raise Lacking(f"--{flag or kind} needs {most:,} {kind}.")
    return random.Random(seed).sample(rows, most)
