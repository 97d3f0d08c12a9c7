"""A user's expression, parsed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bonmot.headline.names import is_ordinary
from bonmot.language.parser import load_parser
from bonmot.language.words import FUNCTION_WORDS, WORD, all_stems, word_count
from bonmot.twist.by_syntax import Slot, slots_of

MODIFIERS = ("amod", "compound")
# A long expression is changed only near its end, where a twist is felt most.
MOST_GAPS = 10
# A shorter one would not be recognized with two words gone.
LONG_ENOUGH = 5


@dataclass(frozen=True)
class Gap:
    """A word that may be replaced, or a noun with its modifier."""

    old: str
    slot: Slot | None  # a small word has none, and gives way only to a pun


@dataclass(frozen=True)
class Expression:
    text: str
    gaps: list[Gap]
    small_words: list[Gap]
    stems: frozenset[str]
    names: list[str]  # one may be the brand, so every line keeps them

    @property
    def can_lose_two(self) -> bool:
        """Else nothing would recall it: "Powering the everyday" is not in "Popping the cork"."""
        telling = {gap.old for gap in self.gaps if " " not in gap.old} - FUNCTION_WORDS
        return word_count(self.text) > 3 and len(telling) > 2


def place_of(old: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b{re.escape(old)}\b")


@lru_cache(1024)
def parsed(text: str) -> Expression:
    doc = load_parser()(_plainly_cased(text), disable=["ner"])
    slots = {slot.word: slot for slot in slots_of(doc) if slot.word.islower()}
    names = [token.text for token in doc if token.text not in (token.lower_, "I")]
    whole = {word.lower() for word in WORD.findall(text)}
    small = [t.text for t in doc if t.text in whole and t.text not in slots and t.pos_ != "DET"]
    small = [word for word in small if place_of(word).search(text)]
    # The parser also splits "gonna" and "cannot", whose halves cannot be replaced.
    found = [gap for gap in _gaps(doc, slots) if place_of(gap.old).search(text)]
    found = [gap for gap in found if " " not in gap.old or word_count(text) >= LONG_ENOUGH]
    gaps = list(dict.fromkeys(found))[-MOST_GAPS:]
    small_words = [Gap(word, None) for word in dict.fromkeys(small)][-MOST_GAPS:]
    return Expression(text, gaps, small_words, all_stems(text), names)


def _gaps(doc: Any, slots: Mapping[str, Slot]) -> Iterator[Gap]:
    for token in doc:
        if token.text not in slots:
            continue
        yield Gap(token.text, slots[token.text])
        first = doc[max(token.i - 1, 0)]
        if first.head == token and first.dep_ in MODIFIERS and first.text in slots:
            yield Gap(doc[first.i : token.i + 1].text, slots[token.text])


def _plainly_cased(text: str) -> str:
    """The tagger takes a capital for a name, even in "Skates sharpened" or "Just Do It"."""
    said = WORD.findall(text)
    is_styled = len(said) > 2 or text.isupper()
    is_styled = is_styled and not any(w.islower() and w not in FUNCTION_WORDS for w in said)

    def lowered(found: re.Match[str]) -> str:
        word, before, after = found[0], text[: found.start()], text[found.end() :]
        opens = re.search(r"(^|[.?!:])\W*$", before) and not re.match(r" (& )?[A-Z][a-z]", after)
        is_plain = is_ordinary(word) or word.lower().partition("'")[0] in FUNCTION_WORDS
        if not before and re.match(r"[.:] ", after):
            return word  # as in "Bloom. Flowers by noon"
        return word.lower() if is_plain and (is_styled or opens) else word

    return WORD.sub(lowered, text)
