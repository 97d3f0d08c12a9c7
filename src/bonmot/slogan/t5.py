"""Slogans from a model that was trained on descriptions, by noise perturbation."""

import re
from collections.abc import Iterator
from pathlib import Path

from bonmot.critic.candidate import Candidate
from bonmot.critic.screen import Screen
from bonmot.language.words import FUNCTION_WORDS, capitalized, content_words, words
from bonmot.neural.index import sentence_vectors
from bonmot.neural.seq2seq import BRAND, load_slogan_model, masked
from bonmot.slogan.about.text import cleaned
from bonmot.slogan.brief import Brief
from bonmot.slogan.pool import stopped
from bonmot.slogan.products import is_english

BEAMS, BEAMS_PER_LINE, MOST_BEAMS = 20, 4, 200
# Steps of mean log-probability and of cosine with the description. Each is a rated part.
LIKELY = (-0.8, -1.0, -1.2, -1.4, -1.7)
NEAR = (0.15, 0.3, 0.45, 0.6)
# The critic rates every line of a house style alike, so a user's own model is ranked by these too.
PER_COSINE, PER_LIKELY = 2.0, 0.3  # rating points
_WRAPPED = re.compile(r"""^(["'])([^"]*)\1\.?$""")
ENDING_WORDS = frozenset(
    words("again for here in it more off on out own to up us you yours yourself")
)


def beams_for(n: int) -> int:
    return min(MOST_BEAMS, BEAMS + BEAMS_PER_LINE * n)


def t5_lines(
    brief: Brief, screen: Screen, *, model: Path | str | None, n: int
) -> Iterator[Candidate]:
    quality = brief.qualities[0]
    adjectives = " and ".join(each.word for each in brief.qualities[:2])
    plain = cleaned(brief.about) or capitalized(f"{adjectives} {brief.offer.concept}.")
    described = masked(plain, brief.brand)
    given, copied = set(words(brief.given)), words(described)
    written = load_slogan_model(model).write([described], beams_for(n))[0]
    found = {_WRAPPED.sub(r"\2", line): likelihood for line, likelihood in written.items()}
    lines = [
        line
        for line in found
        if _is_whole(line, given) and (brief.brand or BRAND not in line) and words(line) != copied
    ]
    whole, *vectors = sentence_vectors([text.replace(BRAND, "it") for text in (described, *lines)])
    cosines = {line: float(whole @ vector) for line, vector in zip(lines, vectors, strict=True)}
    promise = {line: PER_COSINE * cosines[line] + PER_LIKELY * found[line] for line in lines}
    for line in lines:
        text = re.sub(rf"\b{BRAND}\b", lambda _: brief.brand, capitalized(line))
        parts = (
            "n:t5",
            *(f"n:t5-under{step}" for step in LIKELY if found[line] < step),
            *(f"n:t5-near{step}" for step in NEAR if cosines[line] > step),
        )
        doubt = max(promise.values()) - promise[line] if model else 0.0
        yield Candidate(stopped(text), "t5", quality.word, quality.main, parts=parts, doubt=doubt)


def _is_whole(line: str, given: set[str]) -> bool:
    """A small model makes up words, says the same one twice and stops short."""
    spoken = content_words(line)
    if len(spoken) < 2 or len(set(spoken)) < len(spoken) - 1:
        return False
    botched = line.count("BR") != len(re.findall(rf"\b{BRAND}\b", line))
    dangles = words(line)[-1] in FUNCTION_WORDS - ENDING_WORDS
    return not botched and not dangles and all(w in given or is_english(w) for w in spoken)
