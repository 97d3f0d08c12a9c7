"""The user's hard limits."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import rtoml

from bonmot.errors import OptionError, reading_shipped
from bonmot.home import DATA
from bonmot.language.words import has_phrase, stems, tidy, word_count, words

MAX_LISTED_WORDS = 1000
PRESETS = DATA / "presets.toml"


@cache
def presets() -> dict[str, dict[str, int]]:
    with reading_shipped(PRESETS):
        return rtoml.load(PRESETS)


def check_count(n: int, most: int) -> None:
    if not 1 <= n <= most:
        raise OptionError(f"-n is {n}, but must be from 1 to {most:,}.")


def check_choice(flag: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise OptionError(f'{flag} "{value}" is not one of: {", ".join(choices)}.')


def phrases(given: str | Iterable[str] | None) -> tuple[str, ...]:
    """Words given one by one, or as one comma-separated text."""
    items = [given] if isinstance(given, str) else given or ()
    parts = (tidy(part) for item in items for part in item.split(","))
    return tuple(dict.fromkeys(part for part in parts if part))


@dataclass(frozen=True)
class Limits:
    max_chars: int | None = None
    max_words: int | None = None
    avoid: tuple[str, ...] = ()
    include: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        max_chars: int | None = None,
        max_words: int | None = None,
        avoid: str | Iterable[str] | None = None,
        include: str | Iterable[str] | None = None,
        preset: str | None = None,
    ) -> Self:
        """A preset and --max-chars may both be given: the tighter holds."""
        if preset:
            check_choice("--for", preset, presets())
            room = presets()[preset]["max_chars"]
            max_chars = room if max_chars is None else min(room, max_chars)
        return cls(max_chars, max_words, phrases(avoid), phrases(include))

    def __post_init__(self) -> None:
        for flag, most in (("--max-chars", self.max_chars), ("--max-words", self.max_words)):
            if most is not None and most < 1:
                raise OptionError(f"{flag} is {most}, but must be at least 1.")
        for flag, listed in (("--avoid", self.avoid), ("--include", self.include)):
            if len(listed) > MAX_LISTED_WORDS:
                raise OptionError(f"{flag} takes at most {MAX_LISTED_WORDS} words.")
            if empty := next((phrase for phrase in listed if not words(phrase)), None):
                raise OptionError(f'{flag} "{empty}" has no word in it.')
        for wanted in self.include:
            if banned := self.avoided_in(wanted):
                raise OptionError(f'--include "{wanted}" contradicts --avoid "{banned}". Drop one.')

    @cached_property
    def _avoided(self) -> list[tuple[str, list[str]]]:
        return [(phrase, words(phrase)) for phrase in self.avoid]

    def avoided_in(self, text: str) -> str | None:
        line = words(text)
        present = frozenset().union(*map(stems, line))
        for phrase, banned in self._avoided:
            if stems(banned[0]) & present and (len(banned) == 1 or has_phrase(line, banned)):
                return phrase
        return None

    def missing_from(self, text: str) -> list[str]:
        line = f" {' '.join(words(text))} "
        return [phrase for phrase in self.include if f" {' '.join(words(phrase))} " not in line]

    def broken_by(self, text: str) -> list[str]:
        """Each limit that the text breaks, as the user would have typed it."""
        broken = []
        if self.max_chars and len(text) > self.max_chars:
            broken.append(f"--max-chars {self.max_chars}")
        if self.max_words and word_count(text) > self.max_words:
            broken.append(f"--max-words {self.max_words}")
        if self.avoid and (banned := self.avoided_in(text)):
            broken.append(f'--avoid "{banned}"')
        if self.include:
            broken += [f'--include "{phrase}"' for phrase in self.missing_from(text)]
        return broken
