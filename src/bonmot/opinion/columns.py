"""Find the review, its topic and its rating among the columns of an export."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bonmot.errors import OptionError
from bonmot.language.words import did_you_mean, suggestions
from bonmot.tables import parse_table

TEXT_WORDS = ("review", "text", "body", "comment", "content", "opinion", "feedback", "quote")
WORK_WORDS = ("topic", "film", "movie", "book", "game", "album", "show", "hotel", "restaurant")
GOODS_WORDS = ("product", "item", "model")
PLACE_WORDS = ("business", "place", "venue", "listing", "app", "subject")
# These group reviews, but "Walnut Finish" or "B07XJ8" is no name to put in a sentence.
LABEL_WORDS = ("variation", "variant", "asin", "sku", "category", "style")
RATING_WORDS = ("rating", "star", "sentiment", "overall", "score")
# What makes a heading be about something else: "review_date", "reviewer name".
OTHER_WORDS = {"date", "time", "url", "link", "count", "helpful", "vote", "reviewer", "author"}
OTHER_WORDS |= {"user", "customer", "response", "reply", "price", "year", "image", "description"}
VERDICTS = {"positive": 1.0, "pos": 1.0, "fresh": 1.0, "negative": 0.0, "neg": 0.0, "rotten": 0.0}

MOST_REVIEWS = 500_000
SAMPLE = 2000
PROSE_WORDS = 3
MOST_DISTINCT = 0.7  # a topic comes up again and again; a review's own title does not


@dataclass(frozen=True)
class Review:
    row: int
    text: str
    topic: str
    liked: float | None  # its rating, from 0 to 1


@dataclass(frozen=True)
class Export:
    reviews: list[Review]
    text_column: str
    topic_column: str

    @property
    def topics_are_names(self) -> bool:
        return not _words(self.topic_column) & {*LABEL_WORDS, "id"}

    @property
    def topics_are_goods(self) -> bool:
        return bool(_words(self.topic_column) & {*GOODS_WORDS})


def read_export(path: Path | str, raw: bytes, text: str = "", topic: str = "") -> Export:
    """`text` and `topic` are the headings that the user chose. The topic may be "none"."""
    known = (*TEXT_WORDS, "review text", *WORK_WORDS, *GOODS_WORDS, *LABEL_WORDS, *RATING_WORDS)
    chosen = [*filter(None, (text, topic))]
    table = parse_table(path, raw, optional=[*known, *chosen], most_rows=MOST_REVIEWS)
    if not table.rows:
        raise OptionError(f"{path} has no reviews under its header row.")
    sample = table.rows[:: len(table.rows) // SAMPLE + 1]
    headings = dict.fromkeys(name for row in sample for name in row)
    columns = {name: [row[name] for row in sample if row.get(name)] for name in headings}
    for name in chosen:
        if name not in (*columns, "none"):
            raise OptionError(
                f'{path} has no column "{name}". It has {_listed(columns)}.'
                + did_you_mean(suggestions(name, columns))
            )
    text = text or _text_column(path, columns)
    columns.pop(text, None)
    topic = "" if topic == "none" else topic or _topic_column(path, columns)
    rated = next((name for word in RATING_WORDS for name in _named(columns, [word])), "")
    # A row of totals has no review, and must not stretch the scale.
    ratings = _ratings([row.get(rated, "") if row.get(text) else "" for row in table.rows])
    reviews = [
        Review(number, row[text], " ".join(row.get(topic, "").split()), liked)
        for number, row, liked in zip(table.numbers, table.rows, ratings, strict=True)
        if row.get(text)
    ]
    return Export(reviews, text, topic)


def _words(heading: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", heading)}


def _named(columns: Iterable[str], words: Sequence[str]) -> list[str]:
    wanted = {word.removesuffix("s") for word in words}
    return [name for name in columns if _words(name) & wanted and not _words(name) & OTHER_WORDS]


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f'"{name[:40]}"' for name in list(columns)[:20])


def _text_column(path: Path | str, columns: dict[str, list[str]]) -> str:
    prose = [
        name
        for name, cells in columns.items()
        if cells and sum(len(cell.split()) for cell in cells) >= PROSE_WORDS * len(cells)
    ]
    named = [
        name
        for name in _named(columns, TEXT_WORDS)
        if not _words(name) & {"title", "headline", "summary", "id", "type", *RATING_WORDS}
    ]
    candidates = [name for name in named if name in prose] or prose or named
    if len(candidates) == 1:
        return candidates[0]
    raise OptionError(
        f"Which column of {path} holds the reviews: {_listed(candidates or columns)}? "
        "Choose it with --text-column."
    )


def _topic_column(path: Path | str, columns: dict[str, list[str]]) -> str:
    wordy = {
        name: cells
        for name, cells in columns.items()
        if any(re.search(r"[^\W\d]", cell) for cell in cells) and not _named([name], RATING_WORDS)
    }
    repeating = [
        name
        for name, cells in wordy.items()
        if len(set(cells)) <= MOST_DISTINCT * len(cells) and not _named([name], TEXT_WORDS)
    ]
    subjects = _named(wordy, (*WORK_WORDS, *GOODS_WORDS, *PLACE_WORDS))
    codes = {*LABEL_WORDS, "id", "type", "brand", "parent", *TEXT_WORDS}
    for candidates in (
        [name for name in wordy if name == "topic"],
        [name for name in subjects if not _words(name) & codes],
        _named(repeating, ("title", "name")),
        _named(wordy, LABEL_WORDS[:2]),
        subjects or _named(wordy, LABEL_WORDS),
    ):
        if len(candidates) > 1:
            raise OptionError(
                f"Which column of {path} says what is reviewed: {_listed(candidates)}? "
                'Choose it, or "none", with --topic-column.'
            )
        if candidates:
            return candidates[0]
    return ""


def _ratings(cells: list[str]) -> list[float | None]:
    """Verdicts, or numbers on the smallest usual scale that holds them all."""
    found = [re.match(r"\d+(?:[.,]\d+)?", cell) for cell in cells]
    numbers = [float(number[0].replace(",", ".")) if number else None for number in found]
    highest = max((number for number in numbers if number is not None), default=0)
    scales = ((0, 1), (1, 5), (1, 10), (0, 100)) if 0 in numbers else ((1, 5), (1, 10), (0, 100))
    low, high = next((scale for scale in scales if highest <= scale[1]), (0, 0))
    return [
        VERDICTS.get(cell.lower()) if n is None or not high else max(0, n - low) / (high - low)
        for cell, n in zip(cells, numbers, strict=True)
    ]
