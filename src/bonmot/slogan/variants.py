"""The best lines again, with the brand or a benefit set beside them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bonmot.critic.screen import Screen
from bonmot.critic.shortlist import Scored
from bonmot.language.words import all_stems
from bonmot.slogan.brief import Brief
from bonmot.slogan.pool import stopped

# A limit this wide is a space to fill, such as an ad's description. Otherwise a slogan stays short.
ROOMY = 80
LONGEST_PAIR = 68
SLIGHTLY_LESS = -0.02
_ONE_WORD_FIRST = re.compile(r"\w+\. ")  # stutters after a brand: "Acme. Ride. Smile."


def signed(scored: Sequence[Scored], brief: Brief, screen: Screen) -> Iterator[Scored]:
    found = (
        _as(line, f"{stopped(brief.brand)} {line.candidate.text}", ("brand", brief.brand))
        for line in _best_first(scored)
        if brief.brand
        and brief.brand not in line.candidate.text
        and not _ONE_WORD_FIRST.match(line.candidate.text)
    )
    return islice((line for line in found if screen.passes(line.candidate.text)), len(scored))


def with_benefits(scored: Sequence[Scored], brief: Brief, screen: Screen) -> Iterator[Scored]:
    longest = screen.limits.max_chars if has_room(screen) else LONGEST_PAIR
    for line in _best_first(scored)[: len(scored) // 2 + 1]:
        for benefit in brief.benefits:
            text = f"{stopped(line.candidate.text)} {benefit}."
            repeats = all_stems(benefit) & all_stems(line.candidate.text)
            if not repeats and len(text) <= (longest or 0) and screen.passes(text):
                yield _as(line, text, ("benefit", benefit))


def has_room(screen: Screen) -> bool:
    return (screen.limits.max_chars or 0) >= ROOMY


def _best_first(scored: Sequence[Scored]) -> list[Scored]:
    return sorted(scored, key=lambda line: -line.score)


def _as(line: Scored, text: str, word: tuple[str, str]) -> Scored:
    was = line.candidate
    now = replace(was, text=text, words=(*was.words, word), favor=was.favor + SLIGHTLY_LESS)
    return Scored(now, line.score)
