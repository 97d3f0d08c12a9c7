"""Dialogue management: when a plain answer gets an opinion or a metaphor, and when it must not."""

from dataclasses import dataclass, replace

from bonmot.chat.analysis import SERIOUS, Turn
from bonmot.chat.answer import Answer
from bonmot.chat.answers import Answers
from bonmot.chat.experiment import Experiment
from bonmot.chat.figures import Figure, second_round
from bonmot.chat.focus import subject_words
from bonmot.chat.framing import follow_up, lead_in
from bonmot.chat.memory import READ_TURNS, Memory
from bonmot.chat.phrases import phrase
from bonmot.chat.taste import after, contradicts
from bonmot.chat.trigger import best_fit
from bonmot.chat.voice import split_sentences
from bonmot.results import Line

# For how many turns afterwards the bot stays plain.
QUIET_TURNS = {"harm": READ_TURNS, "grief": 5, "distress": 4, "complaint": 2}
CRISIS_TURNS = 2
ABOUT_HELP = (
    r"call\w*|help\w*|number|talk|tell|no|not|wont|cant|dont|nobody|never|fine|forget|matter|"
    r"calm|decided|ready|soon|tonight|alone"
)
BUSINESS = ("task", "action", "complaint")
MOST_BUSINESS, MOST_PAIN, LEAST_PAIN = 0.35, 0.25, 0.1
TURNS_BETWEEN_METAPHORS = 2
OPEN_TO_METAPHOR = ("muse", "chat", "taste")
OPEN_TO_OPINION = ("fact", "view", "chat", "taste", "muse")
LONGEST_EMBELLISHED = 600  # characters; a longer reply is doing a job


@dataclass(frozen=True)
class Manager:
    answers: Answers
    crisis_reply: str
    flourish: bool
    form: str
    experiment: Experiment | None

    def respond(self, memory: Memory, given: str | None = None) -> list[Line]:
        """The parts of the reply. `given` is another bot's, which then stands as the answer."""
        last = memory.last_figure
        if last and self.experiment:
            asked = [at for at, message in enumerate(memory.messages) if message["role"] == "user"]
            self.experiment.record("followed", last.form, memory.messages[: asked[-2] + 1])
        if self._in_crisis(memory):
            return [Line(self.crisis_reply, 1.0, "answer", {"source": "crisis"})]
        is_upset = memory.turn.kind in QUIET_TURNS or memory.turn.wants_plain
        riddled = last and last.form == "two-round" and not is_upset and not memory.focus.named
        if last and riddled and (lines := second_round(last, memory.turn, memory.said)):
            return lines
        answer = self.answers.to(memory) if given is None else self._adopted(memory, given)
        if answer:
            return _clarified(memory, answer, self._flourished(memory, answer))
        if not self.answers.voice.llm:
            return self._framed(memory) or [self.answers.talk(memory).line]
        return self._flourished(memory, self.answers.talk(memory))

    def _framed(self, memory: Memory) -> list[Line]:
        """A flourish among written phrases, so that the local model is not asked at all."""
        blank = Answer("", "framing", memory.focus)
        if not self._may_flourish(memory, blank):
            return []
        if not (memory.focus and self.answers.taste.stance(memory.focus)):
            return self._with_metaphor(memory, blank)
        answer = None if memory.just_flourished else self.answers.views.brought_up(memory)
        lines = self._with_opinion(memory, answer) if answer else []
        return lines if len(lines) > 1 else []

    def _flourished(self, memory: Memory, answer: Answer) -> list[Line]:
        if answer.opinion:
            return [answer.line, answer.opinion]
        if not self._may_flourish(memory, answer):
            return [answer.line]
        if answer.focus and self.answers.taste.stance(answer.focus):
            return self._with_opinion(memory, answer)
        is_open = answer.source != "reviews"
        return (is_open and self._with_metaphor(memory, answer)) or [answer.line]

    def _in_crisis(self, memory: Memory) -> bool:
        """Just after a sign of self-harm, "I won't call them" is not left to a model either."""
        turn = memory.turn
        moved_on = turn.kind in ("fact", "taste", "favorite") and bool(memory.focus.named)
        signs = [e.turn for e in memory.past[-CRISIS_TURNS:] if e.turn.kind == "harm"]
        moved_on |= all(sign.is_in_doubt for sign in signs) and _is_everyday(turn)
        return (
            turn.kind == "harm"
            or (bool(signs) and not moved_on)
            or (turn.kind == "distress" and self.crisis_reply in memory.said)
        )

    def _adopted(self, memory: Memory, given: str) -> Answer:
        focus = memory.focus
        if memory.turn.kind == "favorite":
            focus = self.answers.knowledge.introduced(given)
        return Answer(given, "given", focus, is_verdict=memory.turn.kind in ("taste", "favorite"))

    def _may_flourish(self, memory: Memory, answer: Answer) -> bool:
        turn = memory.turn
        return (
            self.flourish
            and answer.source not in ("stock", "unknown")
            and len(answer.text) <= LONGEST_EMBELLISHED
            and turn.kind not in (*QUIET_TURNS, *BUSINESS, "foreign")
            and turn.chance(*BUSINESS) < MOST_BUSINESS
            and turn.chance("harm", "grief", "distress") < MOST_PAIN
            and not any(memory.lately(kind, turns) for kind, turns in QUIET_TURNS.items())
            and not any(exchange.turn.wants_plain for exchange in memory.past)
            and self.crisis_reply not in memory.said
        )

    def _with_opinion(self, memory: Memory, answer: Answer) -> list[Line]:
        taste, focus = self.answers.taste, answer.focus
        before = memory.past[-1] if memory.past else None
        asked_again = (
            before
            and before.turn.kind == "taste"
            and replace(before.focus, named=focus.named) == focus
        )
        if answer.is_verdict:
            is_due = not (asked_again and memory.just_flourished)
        else:
            is_due = memory.turn.kind in OPEN_TO_OPINION and not memory.just_flourished
            if answer.source in ("model", "given") and memory.turn.kind in ("chat", "muse"):
                is_due &= self.answers.views.brought_up(memory) is not None
        is_due &= not (focus.assumed and answer.source in ("model", "given"))
        if answer.source == "given":
            stance = taste.stance(focus) or ""
            is_due &= not any(contradicts(part, stance) for part in split_sentences(answer.text))
        # Praise on top of "sorry you didn't like it", or blame on top of "I'm glad", would jar.
        jars = memory.turn.kind == "view" and answer.text.endswith("?") and not answer.is_verdict
        opinion = taste.opinion(memory, focus, answer.sides) if is_due and not jars else None
        if not opinion:
            return [answer.line]
        name = self.answers.knowledge.reviews.subjects[opinion.why["topic"]].name
        # The name of a film that was only assumed has been given, or is about to be.
        named = name if focus.assumed else answer.text
        return _joined(answer, opinion if answer.source == "given" else after(named, opinion, name))

    def _with_metaphor(self, memory: Memory, answer: Answer) -> list[Line]:
        if (
            memory.turn.kind not in OPEN_TO_METAPHOR
            or memory.turn.is_leaving
            or memory.just_flourished
            or any(exchange.figure for exchange in memory.past[-TURNS_BETWEEN_METAPHORS:])
        ):
            return []
        used = [figure.metaphor for figure in memory.figures]
        follows = bool(memory.past) and memory.past[-1].turn.kind != "greet"
        fit = best_fit(memory.turn, used, memory.said, follows=follows)
        if not fit:
            return []
        if answer.source == "framing":
            turn, said = memory.turn, memory.said
            frame = (lead_in(turn, fit.candidate, said), follow_up(turn, fit.candidate, said))
            answer = replace(answer, text=" ".join(frame).strip())
        figure = Figure(fit.candidate.metaphor, self._form(memory, answer))
        if self.experiment:
            self.experiment.record("shown", figure.form, memory.messages)
        features = {name: round(value, 2) for name, value in fit.features.items()}
        line = figure.line(figure.text, fit=round(fit.chance, 2), **features)
        # In the experiment, a closing question in only two of the forms would skew the count.
        return _joined(answer, line, closes=figure.form == "two-round" or bool(self.experiment))

    def _form(self, memory: Memory, answer: Answer) -> str:
        if self.experiment:
            return self.experiment.assign()
        if self.form != "mixed":
            return self.form
        # One riddle in three metaphors, and none in answer to a question or on another bot's reply.
        is_question = memory.turn.has("^(?:what|whats|why|how|do you|is)")
        riddle = len(memory.figures) % 3 == 2 and answer.source != "given" and not is_question
        return "two-round" if riddle else "one-round"


def _is_everyday(turn: Turn) -> bool:
    """Plainly about something else, and no answer to an offer of help."""
    return (
        turn.kind in (*OPEN_TO_OPINION, "favorite")
        and turn.mood != "negative"
        and turn.chance(*SERIOUS) < LEAST_PAIN
        and turn.is_in_doubt
        and bool(subject_words(turn.heard))
        and not turn.has(ABOUT_HELP)
    )


def _clarified(memory: Memory, answer: Answer, lines: list[Line]) -> list[Line]:
    """Someone who says "Shrek" is told that the answer is about "Shrek 2"."""
    topic = memory.focus.topic or ""
    if not memory.focus.assumed or answer.source not in ("reviews", "facts", "unknown"):
        return lines
    if topic in lines[0].text or topic in memory.said:
        return lines
    return [replace(lines[0], text=f"{phrase('assumed', name=topic)} {lines[0].text}"), *lines[1:]]


def _joined(answer: Answer, flourish: Line, *, closes: bool = False) -> list[Line]:
    """The flourish goes before the answer's closing question, or if it `closes`, in its place."""
    sentences = split_sentences(answer.text)
    if answer.source == "given" or not answer.text.endswith("?") or not sentences:
        return [part for part in (answer.line, flourish) if part.text]
    opening = answer.text.removesuffix(sentences[-1]).strip()
    parts = [replace(answer.line, text=opening), flourish]
    parts += [] if closes else [replace(answer.line, text=sentences[-1])]
    return [part for part in parts if part.text]
