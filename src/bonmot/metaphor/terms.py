"""Words and phrases as people type them, found in the pack and the book."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from bonmot.errors import InputError
from bonmot.knowledge.book import Image, load_book
from bonmot.knowledge.pack import Flag, Pack, load_pack
from bonmot.knowledge.storage import Floats
from bonmot.language import inflect, lexicon
from bonmot.language.words import (
    FUNCTION_WORDS,
    did_you_mean,
    key,
    stems,
    suggestions,
    tidy,
    words,
)

MOST_WORDS, MOST_CHARACTERS = 8, 100
# The head of "coffee shop" counts for this many of its other words.
HEAD_WEIGHT = 1.5
SHORTEST_PART = 4
REMEMBERED = 512
PRONOUNS = frozenset(
    """i me you he him she her it we us they them this that these those who someone somebody
    something everyone everybody everything anyone anybody anything nobody nothing myself yourself
    himself herself itself ourselves themselves thou thee ye one""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Term:
    """A noun phrase. It has no `ids` if it is a pronoun or nothing is known of it."""

    text: str
    ids: tuple[int, ...]  # the head's first
    pack: Pack = field(repr=False)
    image: Image | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return bool(self.ids or self.image)

    @property
    def head(self) -> str:
        return self.pack.words[self.ids[0]] if self.ids else ""

    @property
    def weights(self) -> list[float]:
        total = HEAD_WEIGHT + len(self.ids) - 1
        return [(1 if place else HEAD_WEIGHT) / total for place in range(len(self.ids))]

    @cached_property
    def vector(self) -> Floats:
        """Of unit length, or zeros."""
        vector: Floats = np.array(self.weights, np.float32) @ self.pack.vectors(self.ids)
        return vector / np.float32(np.linalg.norm(vector) or 1)

    @property
    def flags(self) -> Flag:
        return self.pack.flags(self.head)

    @property
    def is_name(self) -> bool:
        return not self.image and self.pack.pos(self.head)[:1] == ("name",)


def lemma_id(word: str, pack: Pack) -> int:
    """The id of a word in any spelling or inflection, or -1."""
    word = lexicon.us_spelling(word.removesuffix("'s"))
    if word in pack:
        return pack.index(word)
    bases = sorted(stems(word), key=lambda stem: (-lexicon.zipf(stem), stem))
    found = next((stem for stem in bases if stem in pack), None) or pack.lemma(word)
    return pack.index(found or _compound_head(word, pack))


def _compound_head(word: str, pack: Pack) -> str:
    """ "water", for "bathwater". Short parts would find words in any misspelling."""
    cuts = range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
    halves = ((word[:cut], word[cut:]) for cut in cuts)
    found = (pair for pair in halves if all(pack.zipf(half) >= 3.5 for half in pair))
    return next((end for _, end in found if pack.pos(end)[:1] == ("noun",)), "")


def is_abbreviation(word: str, text: str) -> bool:
    """Whether the text has the word in capitals, as "AI", and it is in everyday use."""
    is_capitals = word.isalpha() and 1 < len(word) < 5 and word.upper() in text.split()
    return is_capitals and lexicon.zipf(word) >= 3 and not lexicon.is_listed(word)


def find_term(text: str) -> Term:
    return _find_term(tidy(text), load_pack())


@lru_cache(REMEMBERED)
def _find_term(text: str, pack: Pack) -> Term:
    typed = inflect.without_article(key(text))
    if not typed or typed in PRONOUNS:
        return Term(text, (), pack)
    images = load_book().images
    image = images.get(typed) or images.get(inflect.singular(typed))
    parts = [word for word in typed.split() if word not in FUNCTION_WORDS] or typed.split()
    parts.sort(key=inflect.head(typed).__ne__)
    # "AI" is not the first half of "ain't".
    parts = [word for word in parts if word in pack or not is_abbreviation(word, text)]
    ids = (lemma_id(word, pack) for word in parts)
    return Term(text, tuple(dict.fromkeys(at for at in ids if at >= 0)), pack, image)


def nearness(one: str, other: str, pack: Pack) -> float:
    """The cosine of two phrases, or 1 if WordNet derives one from the other."""
    first, second = find_term(one), find_term(other)
    if first.head and first.head in (second.head, *pack.derived(second.head)):
        return 1.0
    return float((pack.vectors(first.ids) @ pack.vectors(second.ids).T).max(initial=0))


def spelling_hint(word: str, preferred: Iterable[str] = ()) -> str:
    if len(word) < 3:
        return ""
    return did_you_mean(suggestions(word, preferred) or suggestions(word, lexicon.common_words()))


def is_slip(word: str, pack: Pack) -> bool:
    """Whether the word is neither in the pack nor in the dictionary."""
    spelt = lexicon.us_spelling(word)
    is_word = word in FUNCTION_WORDS or word.isdigit() or lexicon.is_listed(spelt)
    return not is_word and lemma_id(word, pack) < 0


def typed_words(text: str, role: str, example: str) -> list[str]:
    if len(text.strip()) > MOST_CHARACTERS:
        raise InputError(f"The {role} is over the limit of {MOST_CHARACTERS} characters.")
    found = words(text)
    if not found:
        raise InputError(f"The {role} is empty. Give one, such as: {example}.")
    if len(found) > MOST_WORDS:
        raise InputError(f"The {role} has {len(found)} words. Give at most {MOST_WORDS}.")
    return found


def known_term(text: str, role: str, example: str) -> Term:
    """As `find_term`, but an empty, unknown or misspelt word is an error that names its `role`."""
    typed = typed_words(text, role, example)
    term = find_term(text)
    if key(text) in PRONOUNS:
        raise InputError(f'"{term.text}" is a pronoun. Give a {role} such as: {example}.')
    slips = [] if term.image else [word for word in typed if is_slip(word, term.pack)]
    if slips or not term:
        word = slips[0] if slips else term.text
        hint = (slips and spelling_hint(word)) or f" Try a commoner word, such as: {example}."
        raise InputError(f'"{word}" is not a {role} that Bonmot knows.{hint}')
    return term
