"""A plain answer, with what a flourish needs to know of it."""

from dataclasses import dataclass

from bonmot.chat.focus import Focus
from bonmot.chat.memory import Memory
from bonmot.chat.phrases import phrase
from bonmot.results import Line

MOST_LISTED = 4


@dataclass(frozen=True)
class Answer:
    text: str
    source: str
    focus: Focus
    opinion: Line | None = None  # one that was asked for, so that the answer needs it
    is_verdict: bool = False  # a stance, which calls for its reason
    sides: tuple[str, ...] = ()  # the polarities that may follow, where not the stance's own

    @property
    def line(self) -> Line:
        return Line(self.text, 1.0, "answer", {"source": self.source})


def stock(memory: Memory, occasion: str, **fields: str) -> Answer:
    return Answer(phrase(occasion, memory.said, **fields), "stock", Focus())
