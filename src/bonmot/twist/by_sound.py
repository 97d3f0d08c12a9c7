"""Swap one word of an expression for a word that sounds like it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from bonmot.knowledge.book import Book, Expression
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon, sounds
from bonmot.language.inflect import article, conjugate, plural
from bonmot.language.words import FUNCTION_WORDS, capitalized, fold, stems, words

FAIR_PUN = 0.75
# So close that the reader hears the old word, and its part of speech no longer matters.
SAME_SOUND = 0.94


@dataclass(frozen=True)
class Twist:
    text: str
    expression: Expression
    old: str
    new: str
    likeness: float
    listed: bool  # the pair was given, not found by search


def twists_by_sound(
    book: Book, keywords: Iterable[str], pairs: Iterable[tuple[str, str]] = ()
) -> Iterator[Twist]:
    """Each expression with a keyword swapped in. `pairs` are (keyword, what it is heard as)."""
    listed = {form for new, old in pairs for form in _inflected_together(new, old)}
    found = {(new, old) for new in dict.fromkeys(keywords) for old in _heard_as(new, book)}
    for new, old in sorted(listed | found):
        for expression in book.expressions_by_word.get(old, ()):
            if not stems(fold(new)) & set(words(expression.text)):
                text = swapped(expression, old, new)
                likeness = sounds.likeness(new, old)
                yield Twist(text, expression, old, new, likeness, (new, old) in listed)


def swapped(expression: Expression, old: str, new: str) -> str:
    def replace(found: re.Match[str]) -> str:
        before, word = found[1], found[2]
        if fold(word) != old:
            return found[0]
        if before:
            before = f"{before[0]}{article(new)[1:]} "
        return (before or "") + (capitalized(new) if found.start(2) == 1 else new)

    text = re.sub(r"(\b[Aa]n? )?\[([^\]]+)\]", replace, expression.marked)
    return text.replace("[", "").replace("]", "")


def _inflected_together(new: str, old: str) -> Iterator[tuple[str, str]]:
    yield new, fold(old)
    if (form := lexicon.form(old, "NNS")) and lexicon.form(new, "NNS"):
        yield plural(new), form
    for tag in ("VBZ", "VBG"):
        if (form := lexicon.form(old, tag)) and lexicon.form(new, tag):
            yield conjugate(new, tag), form


@lru_cache(2)
def _swappable_sounds(book: Book) -> Mapping[str, str]:
    return {word: _spoken(word) for word in book.expressions_by_word if word.isalpha()}


def _spoken(word: str) -> str:
    """A letter for each phone, since RapidFuzz compares strings far faster than tuples."""
    return "".join(chr(sounds.PHONES[phone]) for phone in sounds.unstressed(sounds.phones(word)))


def _heard_as(keyword: str, book: Book) -> Iterator[str]:
    said = _spoken(keyword)
    close = process.extract(
        said, _swappable_sounds(book), scorer=Levenshtein.distance, score_cutoff=1, limit=None
    )
    for _, _, old in close:
        likeness = sounds.likeness(keyword, old)
        if likeness < FAIR_PUN or stems(old) & stems(keyword):
            continue
        if likeness >= SAME_SOUND or (old not in FUNCTION_WORDS and _same_class(keyword, old)):
            yield old


def _same_class(one: str, other: str) -> bool:
    pack = load_pack()
    inflections = [
        {tag for _, tag in lexicon.analyses(word)} - {"VBD", "VBN"} for word in (one, other)
    ]
    classes = [pack.pos(pack.lemma(word) or "")[:1] for word in (one, other)]
    return classes[0] == classes[1] and bool(inflections[0]) == bool(inflections[1])
