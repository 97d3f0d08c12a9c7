"""The words that may be heard as one of an expression's, and the news that each suits."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from rapidfuzz.distance import Levenshtein

from bonmot.headline.bending.expression import Gap
from bonmot.headline.bent import ECHO
from bonmot.headline.events import FOLDER
from bonmot.headline.notes import echo
from bonmot.knowledge.book.entries import listed
from bonmot.language import lexicon, sounds
from bonmot.language.words import FUNCTION_WORDS
from bonmot.tables import read_table
from bonmot.twist.by_sound import SAME_SOUND

PUNNABLE = frozenset({"here", "there", "more", "all", "you", "me", "be", "do", "can"})


@dataclass(frozen=True)
class Pun:
    new: str
    cues: tuple[str, ...]  # words of the stories that it suits
    rank: int

    @property
    def about(self) -> str:
        return ", ".join((self.new, *self.cues))


def spelled_alike(old: str, new: str) -> float:
    return Levenshtein.normalized_similarity(old.lower(), new.lower())


@lru_cache(50_000)
def chime(old: str, new: str) -> float:
    """A headline is read, so "work" for "world" does as well as a rhyme."""
    rhymes = sounds.rhymes(old.split()[-1], new.split()[-1])
    return max(echo(old, new), spelled_alike(old, new), ECHO * rhymes)


def is_pun(old: str, new: str) -> bool:
    return chime(old, new) >= ECHO


def is_heard_as(old: str, new: str) -> bool:
    """A small word holds the sentence together, so its stand-in must sound the same."""
    if old in FUNCTION_WORDS and old not in PUNNABLE:
        return old != "to" and echo(old, new) >= SAME_SOUND
    return is_pun(old, new)


@cache
def dictionary() -> Mapping[str, list[Pun]]:
    found: dict[str, list[Pun]] = defaultdict(list)
    for row in read_table(FOLDER / "bending" / "puns.tsv", ("word", "pun", "cues")):
        puns = found[lexicon.us_spelling(row["word"])]
        puns.append(Pun(row["pun"], listed(row["cues"]), len(puns)))
    return dict(found)


@lru_cache(4096)
def puns_for(gap: Gap) -> list[Pun]:
    """Those listed for the word, then those for its lemma that still chime when inflected."""
    found = {pun.new: pun for pun in dictionary().get(lexicon.us_spelling(gap.old), ())}
    if gap.slot and " " not in gap.old and gap.slot.lemma != gap.old:
        for pun in dictionary().get(lexicon.us_spelling(gap.slot.lemma), ()):
            new = gap.slot.inflected(pun.new)
            if lexicon.is_listed(new) and is_heard_as(gap.old, new):
                found.setdefault(new, replace(pun, new=new))
    return list(found.values())
