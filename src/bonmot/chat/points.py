"""Talking points: what people commonly say of a topic, and the book's likenesses that bear on it.

A topic's name alone cannot tell "it has rained all week" from "I love the sound of rain".
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from bonmot.chat.analysis import REMEMBERED, as_heard
from bonmot.home import DATA
from bonmot.metaphor import Metaphor, metaphors_by, stands_for_another
from bonmot.neural.index import Index
from bonmot.tables import read_table

COLUMNS = ("topic", "likenesses", "reaction", "cues", "remarks", "question")
LEAST_COSINE, NEARLY_AS_NEAR = 0.5, 0.08
MOODS = {
    "won": "positive", "fond": "positive", "glad": "positive",
    "weary": "negative", "vexed": "negative", "hard": "negative",
}  # fmt: skip


@dataclass(frozen=True)
class Point:
    topic: str
    likenesses: str  # "linger:houseguest glitter, nag:tap": connections, and a word of each vehicle
    reaction: str  # names a lead-in, or is "-"
    cues: str  # one must be in the turn. A * stands for any ending.
    remarks: str
    question: str

    @property
    def mood(self) -> str:
        return MOODS.get(self.reaction, "neutral")

    @cached_property
    def metaphors(self) -> list[Metaphor]:
        named = (each.split(":") for each in self.likenesses.split(", "))
        return [
            metaphor
            for connection, vehicles in named
            for metaphor in metaphors_by(self.topic, connection)
            if {*vehicles.split()} & {*as_heard(metaphor.vehicle.replace("-", " ")).split()}
        ]

    def cue_in(self, heard: str) -> str:
        cues = self.cues.replace(", ", "|").replace("*", r"\w*")
        found = re.finditer(rf"\b(?:{cues})s?\b", heard)
        return next((cue[0] for cue in found if not stands_for_another(heard[: cue.start()])), "")


@cache
def all_points() -> list[Point]:
    rows = read_table(DATA / "chat" / "talking-points.tsv", COLUMNS)
    return [Point(*(row[column] for column in COLUMNS)) for row in rows]


@cache
def _remarks() -> tuple[list[Point], Index]:
    pairs = [(point, remark) for point in all_points() for remark in point.remarks.split("; ")]
    return [point for point, _ in pairs], Index([as_heard(remark) for _, remark in pairs])


@lru_cache(REMEMBERED)
def points_made(text: str) -> dict[Point, float]:
    """The nearest points that a word of the turn bears out, each with its cosine."""
    heard = as_heard(text)
    points, index = _remarks()
    cosines = index.cosines(heard)
    found: dict[Point, float] = {}
    for at in (-cosines).argsort():
        cosine, point = float(cosines[at]), points[at]
        if cosine < max(LEAST_COSINE, next(iter(found.values()), 0) - NEARLY_AS_NEAR):
            break
        if point not in found and point.cue_in(heard):
            found[point] = cosine
    return found
