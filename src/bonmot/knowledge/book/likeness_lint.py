"""Find the faults in a book's topics, vehicles, connections and emblems."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from bonmot.knowledge.book.files import read_rows, section_files
from bonmot.knowledge.book.likeness import (
    AGREEING_VERB,
    ASPECTS,
    SUBJECT,
    TOPIC_KINDS,
    Connection,
    Emblem,
    Likeness,
    TopicEntry,
)
from bonmot.knowledge.book.shelf import Book, image_key
from bonmot.knowledge.taste import found_in
from bonmot.language.words import words

Row = Mapping[str, str]
# Each check gives the names that a row defines, and its faults.
Checked = tuple[list[str], list[str]]

_UNMARKED_VERB = re.compile(
    r"(?:^|, |\b(?:and|but|so|when) )it (?:\w+ly |never |always )?(?!always)(\w+s)\b"
)


def _one_of(what: str, given: str, known: tuple[str, ...]) -> list[str]:
    return [] if given in known else [f'its {what} "{given}" is not one of: {", ".join(known)}']


def _reason_faults(reason: str) -> Iterator[str]:
    if not words(reason) or reason[-1] in ".?!":
        yield 'its reason should be a clause with no full stop, as in "it {needs} care"'
    if re.search(r"[{}]", AGREEING_VERB.sub("", reason)):
        yield "each pair of braces should hold one verb"
    elif "{" in reason and not SUBJECT.search(reason) and "it's" not in reason:
        yield 'a verb in braces needs "it" before it'
    if found := _UNMARKED_VERB.search(reason):
        yield f'"{found[1]}" needs braces to agree with a plural topic: {{{found[1]}}}'


def _unknown(names: tuple[str, ...], book: Book) -> list[str]:
    return [f'"{name}" is not a known connection' for name in names if name not in book.connections]


def _connection(row: Row, book: Book) -> Checked:
    entry = Connection.from_row(row)
    faults = _one_of("aspect", entry.aspect, tuple(ASPECTS))
    faults += _one_of("mood", entry.mood, ("+", "0", "-"))
    return [entry.name], [*faults, *_reason_faults(entry.reason)]


def _likeness(row: Row, book: Book) -> Checked:
    entry = Likeness.from_row(row)
    faults = _unknown((entry.connection,), book) + _one_of(
        "tone", row["tone"], ("plain", "playful")
    )
    faults += [] if words(entry.vehicle) else ["it needs a vehicle, such as: a garden"]
    return [f"{entry.connection}: {entry.vehicle}"], [*faults, *_reason_faults(entry.reason)]


def _topic(row: Row, book: Book) -> Checked:
    entry = TopicEntry.from_row(row)
    faults = _one_of("kind", entry.kind, TOPIC_KINDS) + _unknown(entry.connections, book)
    if not entry.names or not all(map(words, entry.names)):
        faults.append("it needs a name, such as: exams")
    if not entry.connections and entry.kind != "grave":
        faults.append("it needs a connection")
    return list(entry.names), faults


def _emblem(row: Row, book: Book) -> Checked:
    entry = Emblem.from_row(row)
    return list(entry.properties), [] if entry.vehicles else ["it needs a vehicle"]


_CHECKS: dict[str, tuple[tuple[str, ...], Callable[[Row, Book], Checked]]] = {
    "connections": (Connection.COLUMNS, _connection),
    "vehicles": (Likeness.COLUMNS, _likeness),
    "topics": (TopicEntry.COLUMNS, _topic),
    "emblems": (Emblem.COLUMNS, _emblem),
}


def likeness_faults(folder: Path, book: Book) -> list[str]:
    problems = []
    for section, (columns, check) in _CHECKS.items():
        seen: set[str] = set()
        for path in section_files(folder, section):
            for row in read_rows(path, columns):
                names, faults = check(row, book)
                faults += [f'"{name}" is listed twice' for name in names if image_key(name) in seen]
                seen.update(map(image_key, names))
                # Grave topics are listed so that they can be left alone.
                word = row.get("kind") != "grave" and found_in(" , ".join(row.values()), "profane")
                faults += [f'"{word}" is profane'] if word else []
                problems += [f'"{"".join(names[:1])}" in {path}: {fault}.' for fault in faults]
    return problems
