"""Decide which metaphor fits a turn, if any: logistic regression on rated replies."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from bonmot.chat.analysis import Turn
from bonmot.chat.candidates import MOODS, Candidate, candidates, on_points
from bonmot.errors import reading_shipped
from bonmot.home import DATA
from bonmot.language.words import content_words
from bonmot.metaphor import Metaphor
from bonmot.neural.index import sentence_vectors

WEIGHTS = DATA / "chat" / "trigger.json"
# A musing invites a metaphor. Any other turn gets one only if it is likely to please.
LEAST_FIT, LEAST_INVITED_FIT = 0.55, 0.45
# The less the words single a topic out, the more the whole turn must be about it.
LEAST_COSINE, LEAST_NAMED_COSINE = 0.42, 0.25
# A metaphor on the right topic that passes over what was said of it is seldom welcome.
LEAST_ECHO, SURE_FIT = 0.4, 0.72
LEAST_MADE = 0.53  # the cosine with a talking point
NAME_SHARE, FOLLOWING_DOUBT = 0.05, 0.07
PROMINENT = 0.62  # a mention's weight

_LEANS_BACK = r"^(?:\w+ )?(?:it|its about|that|he|she|they|mine)|(?:at|of|about|in) it$"


@dataclass(frozen=True)
class Fit:
    candidate: Candidate
    chance: float
    features: dict[str, float]


def features(turn: Turn, offered: Sequence[Candidate]) -> list[dict[str, float]]:
    """The first three are the paper's. Alone, they find the topic and miss what was said of it."""
    texts = {turn.heard, *(t for c in offered for t in (c.metaphor.one_round, c.mention.topic))}
    vector = dict(zip(sorted(texts), sentence_vectors(sorted(texts)), strict=True))
    mood = MOODS.get(turn.mood, "0")
    return [
        {
            "relevance": float(vector[turn.heard] @ vector[each.metaphor.one_round]),
            "keyword match": each.mention.weight,
            "topic similarity": float(vector[turn.heard] @ vector[each.mention.topic]),
            "musing": turn.odds["muse"],
            "main topic": float(each.is_main),
            "echo": each.echo,
            "nothing to echo": float(each.is_bare),
            "aptness": each.metaphor.score,
            "same mood": {"++": 1, "--": 1, "+-": -1, "-+": -1}.get(mood + each.metaphor.mood, 0),
        }
        for each in offered
    ]


@cache
def _weights() -> dict[str, float]:
    with reading_shipped(WEIGHTS):
        weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())["weights"]
    return weights


def least_fit(turn: Turn) -> float:
    return LEAST_INVITED_FIT if turn.makes_a_point else LEAST_FIT


def best_fit(turn: Turn, used: list[Metaphor], said: str, *, follows: bool) -> Fit | None:
    """A turn that `follows` other talk may mean more than its own words, so it must fit better."""
    doubt = FOLLOWING_DOUBT * follows * (2 if turn.has(_LEANS_BACK) else 1)
    spent = {part for metaphor in used for part in _parts(metaphor)}
    own = {*content_words(turn.text)}

    def is_new(metaphor: Metaphor) -> bool:
        wordings = (metaphor.one_round, metaphor.riddle, metaphor.literal)
        return (
            spent.isdisjoint(_parts(metaphor))
            and not any(line in said for line in wordings)
            # It would be no wit to hand the user's own comparison back.
            and own.isdisjoint(content_words(metaphor.vehicle))
        )

    offered = [each for each in candidates(turn.text, turn.mood) if is_new(each.metaphor)]
    on_topic = _likeliest(turn, offered, doubt)
    made = [each for each in on_points(turn.text) if each.echo >= LEAST_MADE + doubt]
    echo = on_topic.candidate.echo if on_topic and not on_topic.candidate.is_bare else 0
    # A talking point's cosine counts the topic's name, and an echo's does not.
    if not made or echo > made[0].echo - NAME_SHARE:
        return on_topic
    # Where these jar or are spent, the topic's other metaphors would do no better.
    nearest = next((c for c in made if not _jars(turn, c) and is_new(c.metaphor)), None)
    return Fit(nearest, nearest.echo, {"echo": nearest.echo}) if nearest else None


def _likeliest(turn: Turn, offered: list[Candidate], doubt: float) -> Fit | None:
    if not offered:
        return None
    weights, fits = _weights(), []
    for candidate, values in zip(offered, features(turn, offered), strict=True):
        logit = weights["bias"] + sum(weights[name] * value for name, value in values.items())
        least = LEAST_COSINE if candidate.mention.weight < PROMINENT else LEAST_NAMED_COSINE
        chance = 1 / (1 + math.exp(-logit))
        bears = candidate.is_bare or candidate.echo >= LEAST_ECHO or chance >= SURE_FIT
        if bears and chance >= least_fit(turn) + doubt and values["topic similarity"] >= least:
            fits.append(Fit(candidate, chance, values))
    return max(fits, key=lambda fit: fit.chance, default=None)


def _jars(turn: Turn, candidate: Candidate) -> bool:
    """ "I love my commute" is near in meaning to a complaint about one."""
    moods = {turn.mood, candidate.point.mood if candidate.point else ""}
    return moods == {"positive", "negative"}


def _parts(metaphor: Metaphor) -> tuple[str, ...]:
    return metaphor.topic, metaphor.vehicle, metaphor.reason
