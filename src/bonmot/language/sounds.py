"""How words sound, in the CMU dictionary's phones. A vowel ends in its stress: 0, 1 or 2."""

import re
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from bonmot.language import lexicon
from bonmot.language.spelling_to_sound import guess, spell_out
from bonmot.language.words import fold

Phones = tuple[str, ...]

VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW".split()  # noqa: SIM905
CONSONANTS = "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH".split()  # noqa: SIM905
PHONES = {phone: at for at, phone in enumerate((*VOWELS, *CONSONANTS))}
# Consonants that differ in one feature, so that a listener forgives the swap.
ALIKE = ("P B", "T D", "K G", "F V", "S Z", "TH DH", "CH JH", "M N", "N NG", "S SH", "SH CH", "L R")
_ALIKE = {frozenset(pair.split()) for pair in ALIKE}


@lru_cache(lexicon.REMEMBERED)
def phones(word: str) -> Phones:
    """From the dictionary, or else guessed. Empty only if the word has no letter or digit."""
    plain = fold(word)
    is_initials = word.isupper() and len(word) <= 4 and not lexicon.is_listed(plain)
    sayable = re.fullmatch(r"[^aeiou][aeiou][^aeiou][aeiouy]", plain)  # NASA, but not MRI
    if is_initials and not sayable:
        return spell_out(plain)
    return lexicon.pronunciation(plain) or guess(plain)


def is_vowel(phone: str) -> bool:
    return phone[0] in "AEIOU"


@lru_cache(lexicon.REMEMBERED)
def unstressed(sounds: Phones) -> Phones:
    return tuple(phone.rstrip("012") for phone in sounds)


def syllables(word: str) -> int:
    return sum(map(is_vowel, phones(word)))


def stressed_at(sounds: Phones) -> int:
    """Where the main stress falls."""
    stressed = [at for at, phone in enumerate(sounds) if phone.endswith("1")]
    vowels = [at for at, phone in enumerate(sounds) if is_vowel(phone)]
    return stressed[-1] if stressed else vowels[0] if vowels else 0


def rhyme_part(word: str) -> Phones:
    sounds = phones(word)
    return unstressed(sounds[stressed_at(sounds) :])


def rhymes(one: str, other: str) -> bool:
    """A perfect rhyme: alike from the stressed vowel on, so "happy" and "tree" are none."""
    differ = unstressed(phones(one)) != unstressed(phones(other))
    return differ and rhyme_part(one) == rhyme_part(other)


def likeness(one: str, other: str) -> float:
    """How readily one word is heard as the other: 1 for homophones, 0.6 and up for a fair pun."""
    first, second = unstressed(phones(one)), unstressed(phones(other))
    if not first or not second:
        return 0.0
    if first == second:
        return 1.0
    cost = 0.0
    for step in Levenshtein.editops(first, second):
        if step.tag != "replace":
            cost += 0.8
        else:
            cost += 0.5 if frozenset((first[step.src_pos], second[step.dest_pos])) in _ALIKE else 1
    score = 1 - cost / (max(len(first), len(second)) + 0.5)
    if rhymes(one, other):
        score = max(score, 0.55) + 0.08
    elif rhyme_part(one)[0] != rhyme_part(other)[0]:
        score -= 0.08
    return max(0.0, min(0.95, score - 0.15 * abs(syllables(one) - syllables(other))))
