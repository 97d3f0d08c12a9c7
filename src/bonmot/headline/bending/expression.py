"""A user's expression, parsed."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bonmot.headline.names import is_ordinary
from bonmot.language.parser import load_parser
from bonmot.language.words import FUNCTION_WORDS, WORD, all_stems
from bonmot.twist.by_syntax import Slot, slots_of


@dataclass(frozen=True)
class Expression:
    text: str
    doc: Any  # with capitals for names only
    slots: list[Slot]
    stems: frozenset[str]
    names: list[str]  # one may be the brand, so every line keeps them


@lru_cache(1024)
def parsed(text: str) -> Expression:
    doc = load_parser()(_plainly_cased(text), disable=["ner"])
    slots = [slot for slot in slots_of(doc) if slot.word.islower()]
    names = [token.text for token in doc if token.text not in (token.lower_, "I")]
    return Expression(text, doc, slots, all_stems(text), names)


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
