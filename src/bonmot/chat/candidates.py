"""The metaphors that could follow a turn: its topics' best, and those that make its own point."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from heapq import nlargest

from bonmot.chat.analysis import REMEMBERED, as_heard
from bonmot.chat.focus import subject_words
from bonmot.chat.points import Point, points_made
from bonmot.home import DATA
from bonmot.metaphor import Mention, Metaphor, all_metaphors, best_metaphors, topics_in
from bonmot.neural.index import Index
from bonmot.tables import read_table

TOPICS, BEST, ECHOED, WORDINGS = 2, 4, 3, 2
CLEAR = 0.75  # a mention's weight
# Someone who speaks of tomatoes is not speaking of vegetables, so these must be named.
CONCRETE = ("food", "animal", "thing", "place", "nature", "media", "person", "time")
BRINGING_UP = {"thinking", "wondering", "mind", "keep", "recently", "today", "tonight", "ever"}
MOODS = {"positive": "+", "negative": "-"}


@dataclass(frozen=True)
class Candidate:
    mention: Mention
    metaphor: Metaphor
    echo: float  # the cosine of what was said of the topic and a remark that makes the same point
    is_bare: bool  # the topic is only brought up: "I've been thinking about love"
    is_main: bool  # the turn's likeliest topic
    point: Point | None = None


@lru_cache(REMEMBERED)
def candidates(text: str, mood: str) -> tuple[Candidate, ...]:
    """Only on a topic that a word of the turn names. The same list later shows which was said."""
    mentions = topics_in(text)
    if any(mention.kind == "grave" for mention in mentions):
        return ()
    named = [m for m in mentions if m.kind not in CONCRETE or _is_by_name(m)]
    # Of the topics that are clearly named, the first tends to be the subject.
    named.sort(key=lambda m: (m.weight < CLEAR, as_heard(text).find(as_heard(m.said))))
    return tuple(
        found
        for mention in named[:TOPICS]
        for found in _on(mention, text, mood, mention == named[0])
    )


def on_points(text: str) -> list[Candidate]:
    """Those for the talking points that the turn makes, the nearest point first."""
    if any(mention.kind == "grave" for mention in topics_in(text)):
        return []
    return [
        Candidate(Mention(p.topic, p.cue_in(as_heard(text)), 1, ""), m, cosine, False, True, p)
        for p, cosine in points_made(text).items()
        for m in p.metaphors
    ]


def _on(mention: Mention, text: str, mood: str, is_main: bool) -> list[Candidate]:
    said = _said_of(mention, text)
    echoes = _echoes(said)
    is_bare = not {*subject_words(said)} - BRINGING_UP
    pool = all_metaphors(mention.topic)
    shared = {metaphor.connection: echoes.get(metaphor.connection, 0) for metaphor in pool}
    echoing = [
        metaphor
        for name in nlargest(ECHOED, shared, shared.__getitem__)
        for metaphor in [m for m in pool if m.connection == name][:WORDINGS]
    ]
    best = best_metaphors(mention.topic, BEST, mood=MOODS.get(mood))
    distinct = {metaphor.one_round: metaphor for metaphor in (*best, *echoing)}
    return [
        Candidate(mention, m, shared[m.connection], is_bare, is_main) for m in distinct.values()
    ]


def _said_of(mention: Mention, text: str) -> str:
    """The turn with "it" for the topic, which would otherwise drown what is said about it."""
    name = re.escape(as_heard(mention.said))
    return re.sub(rf"\b(?:(?:an?|the|my|our) )?{name}\b", "it", as_heard(text))


def _echoes(said: str) -> dict[str, float]:
    connections, index = _remarks()
    echoes: dict[str, float] = {}
    for name, cosine in zip(connections, index.cosines(said).tolist(), strict=True):
        echoes[name] = max(cosine, echoes.get(name, 0))
    return echoes


@cache
def _remarks() -> tuple[list[str], Index]:
    """What people say in so many words when they mean each of the book's connections."""
    rows = read_table(DATA / "chat" / "remarks.tsv", ("connection", "remarks"))
    pairs = [(row["connection"], remark) for row in rows for remark in row["remarks"].split("; ")]
    texts = [as_heard(remark if remark[0] == "I" else _with_subject(remark)) for _, remark in pairs]
    return [name for name, _ in pairs], Index(texts)


def _with_subject(remark: str) -> str:
    return f"it {remark}" if re.match(r"(?:always |never |only )?(?:\w+s|was) ", remark) else remark


def _is_by_name(mention: Mention) -> bool:
    """ "Raining" names rain, and "city" cities."""
    said, name = (as_heard(text).split() for text in (mention.said, mention.topic))
    return any(word[:3] == other[:3] for word in said for other in name[-1:])
