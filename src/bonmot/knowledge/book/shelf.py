"""Load the shipped book, and a user's own, one section at a time as it is needed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeVar

from bonmot.errors import InputError
from bonmot.knowledge.book.entries import ANY, Adjective, Expression, Frame, Image, Product
from bonmot.knowledge.book.files import SHIPPED, book_files, read_products, read_rows, section_files
from bonmot.knowledge.book.likeness import Connection, Emblem, Likeness, TopicEntry
from bonmot.language.inflect import plural, singular, without_article
from bonmot.language.words import fold, key, words

T = TypeVar("T")


def image_key(name: str) -> str:
    return " ".join(words(without_article(name)))


def _grouped(entries: Iterable[T], keys: Callable[[T], Iterable[str]]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for entry in entries:
        for name in keys(entry):
            groups[name].append(entry)
    return dict(groups)


class Book:
    """Where two folders have an entry of one name, the later folder's is used."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = tuple(folders)
        self._frames_for: dict[str, list[Frame]] = {}

    def files(self, section: str) -> list[Path]:
        return [path for folder in self.folders for path in section_files(folder, section)]

    def _rows(self, section: str, columns: Sequence[str]) -> Iterator[dict[str, str]]:
        for path in self.files(section):
            yield from read_rows(path, columns)

    @cached_property
    def _frame_rows(self) -> list[dict[str, str]]:
        return list(self._rows("frames", Frame.COLUMNS))

    @cached_property
    def frames(self) -> list[Frame]:
        return list(map(Frame.from_row, self._frame_rows))

    @cached_property
    def qualities(self) -> frozenset[str]:
        return frozenset(name for frame in self.frames for name in frame.qualities) - {ANY}

    def frames_for(self, quality: str) -> list[Frame]:
        if quality not in self._frames_for:
            likely = (Frame.from_row(row) for row in self._frame_rows if quality in row["quality"])
            self._frames_for[quality] = [frame for frame in likely if quality in frame.qualities]
        return self._frames_for[quality]

    @cached_property
    def product_tables(self) -> dict[str, dict[str, str]]:
        return {
            name: table
            for path in self.files("products")
            for name, table in read_products(path).items()
        }

    def product(self, name: str) -> Product:
        return Product.from_table(name, self.product_tables[name])

    @cached_property
    def product_names(self) -> dict[str, str]:
        """Every name that users type, as a `key`, with the product that it stands for."""
        tables = self.product_tables
        also = [
            (alias, name) for name in tables for alias in tables[name].get("also", "").split(",")
        ]
        names = [*reversed(also), *((name, name) for name in tables)]
        return {key(typed): name for typed, name in names if typed.strip()}

    def product_named(self, name: str) -> str | None:
        """The product that a name stands for, in either number and with or without spaces."""
        typed = key(name)
        forms = (typed, singular(typed), plural(typed), typed.replace(" ", "")) if typed else ()
        return next(
            (self.product_names[form] for form in forms if form in self.product_names), None
        )

    @cached_property
    def adjectives(self) -> dict[str, Adjective]:
        entries = map(Adjective.from_row, self._rows("adjectives", Adjective.COLUMNS))
        return {key(entry.word): entry for entry in entries}

    @cached_property
    def images(self) -> dict[str, Image]:
        entries = map(Image.from_row, self._rows("images", Image.COLUMNS))
        return {image_key(entry.name): entry for entry in entries}

    @cached_property
    def images_by_property(self) -> dict[str, list[Image]]:
        return _grouped(self.images.values(), lambda image: image.properties)

    @cached_property
    def expressions(self) -> list[Expression]:
        return [Expression.from_row(row) for row in self._rows("expressions", Expression.COLUMNS)]

    @cached_property
    def expressions_by_word(self) -> dict[str, list[Expression]]:
        """By each word that may be swapped."""
        return _grouped(self.expressions, lambda entry: dict.fromkeys(map(fold, entry.swappable)))

    @cached_property
    def expressions_by_literal(self) -> dict[str, list[Expression]]:
        """By each product that they are literally true of."""
        return _grouped(self.expressions, lambda entry: entry.literal)

    @cached_property
    def connections(self) -> dict[str, Connection]:
        entries = map(Connection.from_row, self._rows("connections", Connection.COLUMNS))
        return {entry.name: entry for entry in entries}

    @cached_property
    def likenesses(self) -> dict[str, list[Likeness]]:
        """By connection."""
        entries = map(Likeness.from_row, self._rows("vehicles", Likeness.COLUMNS))
        latest = {(entry.connection, image_key(entry.vehicle)): entry for entry in entries}
        return _grouped(latest.values(), lambda entry: [entry.connection])

    @cached_property
    def topics(self) -> list[TopicEntry]:
        return [TopicEntry.from_row(row) for row in self._rows("topics", TopicEntry.COLUMNS)]

    @cached_property
    def emblems(self) -> dict[str, tuple[str, ...]]:
        """Vehicles, best first, by the `key` of a property."""
        entries = map(Emblem.from_row, self._rows("emblems", Emblem.COLUMNS))
        return {key(word): entry.vehicles for entry in entries for word in entry.properties}


def load_book(own: Path | str | None = None) -> Book:
    """The shipped book, with the entries in the folder `own` checked and added."""
    if own is None:
        return _book(None, ())
    folder = Path(own).resolve()
    return _book(folder, tuple((path, path.stat().st_mtime_ns) for path in book_files(folder)))


@lru_cache(4)
def _book(own: Path | None, _edited: tuple[tuple[Path, int], ...]) -> Book:
    if own is None:
        return Book([SHIPPED])
    from bonmot.knowledge.book.lint import lint

    book = Book([SHIPPED, own])
    if problems := lint(own, book):
        more = f" `bonmot lint {own}` lists {len(problems) - 1} more." if problems[1:] else ""
        raise InputError(f"{problems[0]}{more}")
    return book
