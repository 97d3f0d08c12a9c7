"""Files that callers send. What is read from them stays in memory, and the oldest is let go."""

import io
import secrets
import tempfile
import threading
import zipfile
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from bonmot.api.chat import Facts, load_facts
from bonmot.api.opinions import Reviews, load_reviews
from bonmot.errors import InputError
from bonmot.home import DATA

MOST_BYTES = 10_000_000
MOST_UNZIPPED_BYTES = 50_000_000
KEPT = 8
TOPICS_SHOWN = 10

T = TypeVar("T", Reviews, Facts)


class Expired(InputError):
    """An upload that is not held."""


@dataclass(frozen=True)
class Source:
    id: str
    name: str
    summary: str
    topics: list[str]


@contextmanager
def as_file(raw: bytes, name: str) -> Iterator[Path]:
    """A private copy, gone on leaving. The caller's `name` is only ever put into messages."""
    if _unzipped_size(raw) > MOST_UNZIPPED_BYTES:
        raise InputError(f"{name} unpacks to over {MOST_UNZIPPED_BYTES / 1e6:g} MB.")
    with tempfile.TemporaryDirectory(prefix="bonmot-") as folder:
        path = Path(folder, "upload")
        path.write_bytes(raw)
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from error


def _unzipped_size(raw: bytes) -> int:
    try:
        return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):  # the reader will say what it is
        return 0


class Shelf(Generic[T]):
    """The operator's own file, the example, and the latest uploads of one kind."""

    def __init__(self, example: Callable[[], T], own: T | None, own_name: str) -> None:
        self._example: Callable[[], T] = example
        self._own: T | None = own
        self._held: OrderedDict[str, T] = OrderedDict()
        self._lock = threading.Lock()
        self.own = described("", own_name, own) if own else None

    def add(self, name: str, content: T) -> Source:
        source = described(secrets.token_urlsafe(16), name, content)
        with self._lock:
            self._held[source.id] = content
            if len(self._held) > KEPT:
                self._held.popitem(last=False)
        return source

    def example(self) -> Source:
        return described("example", "The example", self._example())

    def get(self, id: str | None) -> T | None:
        if not id or id == "example":
            return self._example() if id else self._own
        with self._lock:
            if id not in self._held:
                raise Expired("That upload is not held any more. Upload the file again.")
            self._held.move_to_end(id)
            return self._held[id]


def described(id: str, name: str, content: Reviews | Facts) -> Source:
    if isinstance(content, Facts):
        topics = list(content.by_topic)
        summary = _counted(sum(map(len, content.by_topic.values())), "fact")
    else:
        topics = content.most_reviewed
        summary = _counted(len(content.opinions), "opinion")
    summary += f" on {_counted(len(topics), 'topic')}" if topics else ""
    return Source(id, name, summary, topics[:TOPICS_SHOWN])


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@cache
def example_reviews() -> Reviews:
    return load_reviews(DATA / "chat" / "example-reviews.csv")


@cache
def example_facts() -> Facts:
    return load_facts(DATA / "chat" / "example-facts.csv")
