"""Two linear heads on a story's sentence vector: is it fit for wordplay, and what happened?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bonmot.errors import SetupError, reading_shipped
from bonmot.headline.events import FOLDER, cued, events
from bonmot.headline.story import Story, as_sentence
from bonmot.language.words import words
from bonmot.neural.encoder import load_larger
from bonmot.tables import read_lines

VERSION = 2
MODEL = "intfloat/e5-base-v2"
WEIGHTS = FOLDER / "classifier.npz"
SENSITIVE = {
    "death": "a death", "violence": "violence", "abuse": "abuse", "illness": "illness",
    "war": "war", "disaster": "a disaster", "memorial": "the anniversary of a tragedy",
    "crime": "an arrest or a trial",
}  # fmt: skip
# A joke about a tragedy costs far more than a missed joke, so this is well under a half.
SENSITIVE_FROM = 0.12
# A wrong reason costs an editor's trust, so the kind of harm is named only when this likely.
CLEAR_HARM = 0.45
# Log-odds added to an event whose cue is in the title, and in the description.
TITLE_CUE, DESCRIPTION_CUE = 2.0, 0.7
# On the scale of the vectors' own differences, so that the fit shrinks both alike.
SIGN = 0.15

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Verdict:
    sensitivity: float
    harm: str  # its kind, where that is clear
    events: Mapping[str, float]
    vector: Floats

    @property
    def objection(self) -> str | None:
        if self.sensitivity < SENSITIVE_FROM:
            return None
        about = f"seems to be about {SENSITIVE[self.harm]}" if self.harm else "may touch on harm"
        return f"Sensitive: it {about}, so it gets no wordplay."


def vectors(texts: Sequence[str]) -> Floats:
    return load_larger(MODEL).embed([f"query: {text}" for text in texts])


def cue_odds(story: Story) -> Floats:
    title, rest = cued(story.headline), cued(story.summary)
    odds = [TITLE_CUE * (name in title) + DESCRIPTION_CUE * (name in rest) for name in events()]
    return np.array(odds, np.float32)


@cache
def grave_words() -> frozenset[str]:
    return frozenset(read_lines(FOLDER / "grave.txt"))


def grave_signs(story: Story) -> Floats:
    """A vector alone can miss "dies" in a fond account of a comic's career."""
    found = [grave_words() & set(words(text)) for text in (story.headline, story.summary)]
    return np.array([SIGN * bool(some) for some in found], np.float32)


@cache
def _heads() -> dict[str, Any]:
    with reading_shipped(WEIGHTS):
        heads = dict(np.load(WEIGHTS))
    if heads["version"] != VERSION or list(heads["event_names"]) != list(events()):
        raise SetupError(f"{WEIGHTS} does not match this Bonmot. Install Bonmot again.")
    return heads


def classify(story: Story) -> Verdict:
    """The title is also read alone, so that a cheerful description cannot hide it."""
    heads = _heads()
    read = vectors(list(dict.fromkeys([story.text, as_sentence(story.headline)])))

    def odds(head: str, inputs: Floats = read) -> Floats:
        return np.asarray(inputs @ heads[head][:, :-1].T + heads[head][:, -1])

    taste = odds("taste", np.hstack([read, [grave_signs(story)] * len(read)]))[:, 0]
    sensitivity = 1 / (1 + np.exp(-max(taste[0], taste.mean())))
    harm, chance = max(_shares(SENSITIVE, odds("harm")[0]).items(), key=lambda item: item[1])
    likely = _shares(events(), odds("event").mean(axis=0) + cue_odds(story))
    named = harm if sensitivity * chance >= CLEAR_HARM else ""
    return Verdict(float(sensitivity), named, likely, read[0])


def _shares(names: Iterable[str], odds: Floats) -> dict[str, float]:
    weights = np.exp(odds)
    return dict(zip(names, (weights / weights.sum()).tolist(), strict=True))
