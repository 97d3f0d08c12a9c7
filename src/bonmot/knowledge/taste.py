"""Lists of words that a line must not use. They match whole words, in any inflection."""

from collections import defaultdict
from functools import cache
from typing import Literal

from bonmot.home import DATA
from bonmot.language.words import has_phrase, stems, words
from bonmot.tables import read_lines

ListName = Literal["profane", "demeaning", "unappetizing", "claims", "solemn", "jarring"]


@cache
def _phrases_by_first_word(name: ListName) -> dict[str, list[list[str]]]:
    phrases = defaultdict(list)
    for phrase in map(words, read_lines(DATA / "taste" / f"{name}.txt")):
        phrases[phrase[0]].append(phrase)
    return dict(phrases)


def all_found_in(text: str, name: ListName) -> list[str]:
    listed, line = _phrases_by_first_word(name), words(text)
    return [
        " ".join(phrase)
        for at, word in enumerate(line)
        if not listed.keys().isdisjoint(stems(word))
        for stem in sorted(stems(word))
        for phrase in listed.get(stem, ())
        if has_phrase(line[at : at + len(phrase)], phrase)
    ]


def found_in(text: str, name: ListName) -> str | None:
    return next(iter(all_found_in(text, name)), None)
