"""RoBERTa, taught which words a story brings to mind, and which a sub-editor would swap in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import log
from pathlib import Path

import numpy as np

from bonmot.headline.bending.expression import place_of
from bonmot.headline.classifier import Floats, grave_words
from bonmot.headline.events import FOLDER
from bonmot.headline.keywords import UNFIT
from bonmot.headline.story import Story, as_sentence
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon
from bonmot.language.words import FUNCTION_WORDS
from bonmot.neural.cloze import Blank, Cloze, load_cloze

ADAPTER = FOLDER / "bending" / "suggester.safetensors"
SUMMARY_WORDS = 18

Rows = tuple[Floats, Floats]  # weights and biases, for some words


def _shown(story: Story) -> str:
    return " ".join([as_sentence(story.headline), *story.summary.split()[:SUMMARY_WORDS]])


def evoking(story: Story) -> Blank:
    return f"{_shown(story)} It brings to mind the word", "."


def around(line: str, old: str) -> Blank:
    """The first place of `old` is the blank."""
    before, after = place_of(old).split(line, maxsplit=1)
    return before, after


def swapping(story: Story, line: str, old: str) -> Blank:
    before, after = around(line, old)
    return f"{_shown(story)} Headline: {before}", f"{after} (not {old.lower()})"


@cache
def _fit_words() -> list[str]:
    """Those that may be put into a line though the story does not use them."""
    pack, barred = load_pack(), FUNCTION_WORDS | grave_words()
    found = (word for word in lexicon.common_words() if word.isalpha() and len(word) > 2)
    return [w for w in found if w not in barred and not pack.flags(pack.lemma(w) or w) & UNFIT]


@cache
def _tokens() -> dict[str, list[int]]:
    common = lexicon.common_words()
    return dict(zip(common, load_cloze(None).tokens(common), strict=True))


@cache
def _shares_of_first_token() -> dict[str, float]:
    """As logs. RoBERTa gives the chance of a first token, and "home" is seldom "homeboy"."""
    uses = {word: 10 ** lexicon.zipf(word) for word in _tokens()}
    totals: Counter[int] = Counter()
    for word, tokens in _tokens().items():
        totals[tokens[0]] += round(uses[word])
    longer = {word: tokens[0] for word, tokens in _tokens().items() if len(tokens) > 1}
    return {word: log(uses[word] / totals[first]) for word, first in longer.items()}


class Suggester:
    def __init__(self, cloze: Cloze) -> None:
        self._cloze = cloze
        self.row = lru_cache(20_000)(self._row)

    @cached_property
    def words(self) -> list[str]:
        """A longer word is known only by its first token, so it must be proposed by other means."""
        return [word for word in _fit_words() if len(_tokens()[word]) == 1]

    @cached_property
    def _rows(self) -> Rows:
        return self._rows_of(self.words)

    def _rows_of(self, words: Sequence[str]) -> Rows:
        weights, biases = self._cloze.rows(words)
        shares = _shares_of_first_token()
        return weights, biases + np.array([shares.get(word, 0) for word in words], np.float32)

    def best(self, worth: Floats, most: int) -> list[str]:
        found = np.argpartition(-worth, most)[:most]
        return [self.words[at] for at in found[np.argsort(-worth[found])]]

    def length(self, text: str) -> int:
        """In tokens."""
        return len(self._cloze.tokens([text])[0])

    def _row(self, text: str) -> tuple[Floats, float]:
        weights, biases = self._rows_of(text.split())
        return weights.mean(axis=0), float(biases.mean())

    def chances(self, blanks: Sequence[Blank]) -> list["Chances"]:
        if not blanks:
            return []
        states, (weights, biases) = self._cloze.states(blanks), self._rows
        logits = states @ weights.T + biases
        totals = np.log(np.exp(logits).sum(axis=1))
        return [Chances(self, *found) for found in zip(states, logits, totals, strict=True)]


@dataclass(frozen=True, eq=False)
class Chances:
    """What may fill one blank."""

    suggester: Suggester
    state: Floats
    logits: Floats  # of the suggester's words
    total: float

    def of(self, text: str) -> float:
        """As a log."""
        weights, bias = self.suggester.row(text)
        return float(weights @ self.state + bias - self.total)


@cache
def load_suggester(adapter: Path | None = ADAPTER) -> Suggester:
    """With no adapter, it knows only what is plain English."""
    return Suggester(load_cloze(adapter))
