"""A metaphor's three forms, and the second round of the riddle."""

from dataclasses import dataclass

from bonmot.chat.analysis import Turn
from bonmot.chat.candidates import candidates, on_points
from bonmot.chat.phrases import phrase
from bonmot.metaphor import Metaphor, guess_closeness
from bonmot.metaphor.forms import FORMS
from bonmot.results import Line

RIGHT, WARM = 0.6, 0.4
SHORT_GUESS = 6  # words

_ELSEWHERE = (
    r"anyway|by the way|btw|never mind|forget (?:it|that)|something else|change the subject"
)
_OWN_NEWS = r"^(?:\w+ )?(?:im(?! guessing| thinking)|ive|ill|my(?! guess)|we|gonna|going to)"
_GIVING_UP = r"no idea|(?:dont|do not) know|give up|no clue|not sure|dunno|^(?:no|nope|why|how)$"


@dataclass(frozen=True)
class Figure:
    metaphor: Metaphor
    form: str

    @property
    def text(self) -> str:
        said = (self.metaphor.literal, self.metaphor.one_round, self.metaphor.riddle)
        return said[FORMS.index(self.form)]

    def line(self, text: str, **why: object) -> Line:
        metaphor = self.metaphor
        parts = {"topic": metaphor.topic, "vehicle": metaphor.vehicle, "words": [*metaphor.words]}
        return Line(text, metaphor.score, "metaphor", {"form": self.form, **parts, **why})


def figure_in(reply: str, turn: Turn) -> Figure | None:
    """The metaphor that a past reply used, known again by its words."""
    offered = (*on_points(turn.text), *candidates(turn.text, turn.mood))
    possible = [each.metaphor for each in offered]
    figures = (Figure(metaphor, form) for form in reversed(FORMS) for metaphor in possible)
    return next((figure for figure in figures if figure.text in reply), None)


def second_round(riddle: Figure, turn: Turn, said: str) -> list[Line]:
    """A reaction and the explanation, or nothing if the user has moved on."""
    if turn.has(_ELSEWHERE):
        return []
    metaphor = riddle.metaphor
    closeness = guess_closeness(metaphor, turn.text)
    is_brief = len(turn.heard.split()) <= SHORT_GUESS
    reasons = turn.has(r"^(?:\w+ ){0,4}(?:because|cause|cos|both)") or turn.kind == "guess"
    explanation = riddle.line(metaphor.answer, round=2)
    if not reasons and (
        turn.kind in ("giveup", "more", "ack") or (is_brief and turn.has(_GIVING_UP))
    ):
        return [explanation]
    if turn.has(_OWN_NEWS) and not turn.has("because|cause|cos|both"):
        return []
    continues = turn.kind in ("chat", "muse", "view", "fact", "taste")
    about_it = turn.has(r"^(?:\w+ )?(?:it|its|they|theyre|you|is it)") and not turn.has("i|im|my")
    bare = is_brief and turn.kind == "chat" and not turn.has("i|im|my|we|lets")
    if not (reasons or bare or (continues and (closeness >= RIGHT or about_it))):
        return []
    is_warm = closeness >= WARM and (reasons or about_it)
    verdict = "guessed" if closeness >= RIGHT else "warm" if is_warm else "missed"
    return [Line(phrase(verdict, said), 1.0, "answer", {"guess": verdict}), explanation]
