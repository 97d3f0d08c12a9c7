"""A file of reviews, read once. The index is kept under its content's hash, not its path."""

import gzip
import hashlib
import json
import os
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import fmean

from bonmot.home import DATA, home, write_whole
from bonmot.opinion.columns import Export, Review, read_export
from bonmot.opinion.reading import Opinion, Reader, sentence_classifier
from bonmot.opinion.relevance import Pool
from bonmot.opinion.screen import public_words
from bonmot.opinion.subjects import UNNAMED, Subject, spoken_name
from bonmot.opinion.titles import Titles
from bonmot.tables import read_bytes

VERSION = 1
MOST_BYTES = 200_000_000
CHUNK = 80  # small, so that the classifier soon has work beside the rules
SHOWS_PROGRESS = 500
READ_FOR_NAME = 500
KEPT_INDEXES = 20


@dataclass(frozen=True, eq=False)
class Reviews:
    """Wholly in memory and read-only: the file may be deleted, and threads may share it."""

    opinions: list[Opinion]
    subjects: dict[str, Subject]
    columns: dict[str, str]
    left_out: dict[str, int]

    @cached_property
    def titles(self) -> Titles:
        goods = {
            topic for topic, s in self.subjects.items() if s.name.startswith(("the ", UNNAMED))
        }
        return Titles(filter(None, self.subjects), goods)

    @cached_property
    def most_reviewed(self) -> list[str]:
        """The topics, in that order."""
        return sorted(self.titles.topics, key=lambda topic: -self.subjects[topic].reviews)

    @cached_property
    def pool(self) -> Pool:
        return Pool(self.opinions)

    def on(self, topic: str | None) -> list[Opinion]:
        """A topic's opinions, or with None, all."""
        return self.opinions if topic is None else self._by_topic.get(topic, [])

    @cached_property
    def _by_topic(self) -> dict[str, list[Opinion]]:
        grouped = defaultdict(list)
        for opinion in self.opinions:
            grouped[opinion.topic].append(opinion)
        return grouped


def load_reviews(
    path: Path | str, *, text_column: str = "", topic_column: str = "", keep_index: bool = True
) -> Reviews:
    """With `keep_index=False`, as for an upload, nothing of the file is written to disk."""
    raw = read_bytes(path, MOST_BYTES)
    digest = hashlib.sha256(raw)
    digest.update(repr((text_column, topic_column, sentence_classifier().checksum)).encode())
    # A change to any rule makes the stored opinions stale.
    for rules in sorted([*Path(__file__).parent.glob("*.py"), *DATA.glob("[ct]*/*.txt")]):
        digest.update(rules.read_bytes())
    stored = home() / "indexes" / f"{digest.hexdigest()[:32]}.json.gz"
    with suppress(OSError, EOFError, zlib.error, ValueError):  # absent or damaged: index again
        return _restored(stored)
    export = read_export(path, raw, text_column, topic_column)
    del raw
    reviews = _indexed(export)
    if keep_index:
        with suppress(OSError):  # with a read-only home, it is only slower next time
            _store(reviews, stored)
    return reviews


def _indexed(export: Export) -> Reviews:
    by_topic: dict[str, list[Review]] = defaultdict(list)
    spellings: dict[str, str] = {}
    reviews = [
        replace(review, topic=spellings.setdefault(review.topic.casefold(), review.topic))
        for review in export.reviews
    ]
    for review in reviews:
        by_topic[review.topic].append(review)
    kind = {"is_name": export.topics_are_names, "is_goods": export.topics_are_goods}
    subjects = {
        topic: Subject(
            topic,
            spoken_name(topic, [review.text for review in own[:READ_FOR_NAME]], by_topic, **kind),
        )
        for topic, own in by_topic.items()
    }
    reader = Reader(subjects, public_words(subjects, (review.text for review in reviews)))
    opinions = list(reader.opinions(_chunks(reviews)))
    for topic, own in by_topic.items():
        ratings = [review.liked for review in own if review.liked is not None]
        liked = fmean(ratings or reader.leanings[topic] or [0.5])
        subjects[topic] = replace(subjects[topic], liked=round(liked, 3), reviews=len(own))
    columns = {"text column": export.text_column, "topic column": export.topic_column}
    return Reviews(opinions, subjects, columns, dict(reader.left_out.most_common()))


def _chunks(reviews: list[Review]) -> Iterable[list[Review]]:
    chunks = [reviews[start : start + CHUNK] for start in range(0, len(reviews), CHUNK)]
    if len(reviews) <= SHOWS_PROGRESS:
        return chunks
    from rich.console import Console
    from rich.progress import track

    return track(chunks, f"Indexing {len(reviews):,} reviews", console=Console(file=sys.stderr))


def _store(reviews: Reviews, path: Path) -> None:
    stored = {
        "version": VERSION,
        "opinions": [[getattr(o, name) for name in Opinion.__slots__] for o in reviews.opinions],
        "subjects": [astuple(subject) for subject in reviews.subjects.values()],
        "columns": reviews.columns,
        "left out": reviews.left_out,
    }
    write_whole({path: gzip.compress(json.dumps(stored).encode(), 1)})  # gzip has a checksum
    for old in sorted(path.parent.glob("[!.]*"), key=os.path.getmtime)[:-KEPT_INDEXES]:
        old.unlink(missing_ok=True)


def _restored(path: Path) -> Reviews:
    stored = json.loads(gzip.decompress(path.read_bytes()))
    if stored["version"] != VERSION:
        raise ValueError(stored["version"])
    return Reviews(
        [Opinion(*fields) for fields in stored["opinions"]],
        {fields[0]: Subject(*fields) for fields in stored["subjects"]},
        stored["columns"],
        stored["left out"],
    )
