"""Answer a factual question from the facts, or say that they do not have it."""

from dataclasses import replace

from bonmot.chat.answer import MOST_LISTED, Answer, stock
from bonmot.chat.facts import Fact
from bonmot.chat.focus import POINTS_BACK, Focus, Knowledge, subject_words
from bonmot.chat.memory import Memory
from bonmot.chat.phrases import phrase
from bonmot.metaphor.forms import listed

OVERVIEW = r"tell me (?:more )?about|(?:know|tell me) about"
JUDGING = r"like|love|enjoy|think|opinion|good|worth|recommend|feel|thoughts|make of|take on"
ASKS = r"^(?:\w+ )?(?:who|whos|what|whats|when|where|which|how|is|are|does|do|can|was|did|tell)"


def factual(memory: Memory, known: Knowledge) -> Answer | None:
    turn, focus = memory.turn, memory.focus
    is_fact = turn.kind == "fact"
    may_ask = turn.kind in ("taste", "task", "action", "bot", "more") and turn.has(ASKS)
    if not (is_fact or (may_ask and not turn.has(JUDGING))):
        return None
    question = known.question(turn)
    found: list[Fact] = []
    for topic in focus.topics[:MOST_LISTED]:
        own = known.facts.answer(known.facts_key(topic), question, loosely=is_fact)
        if not own and is_fact and turn.has(OVERVIEW):
            own = known.facts.by_topic.get(known.facts_key(topic), [])[: MOST_LISTED - 1]
        found += [replace(fact, topic=topic) for fact in own]
    if not found and not focus.named and not turn.has(POINTS_BACK):
        found, focus = _unnamed(memory, question, known), Focus()
    sentences = [
        fact.sentence("it" if at and fact.topic == found[at - 1].topic else known.name(fact.topic))
        for at, fact in enumerate(found)
    ]
    return Answer(" ".join(sentences), "facts", focus) if found else None


def _unnamed(memory: Memory, question: str, known: Knowledge) -> list[Fact]:
    """Asked by value, or of "you", where only one topic has the attribute: a shop's hours."""
    facts = known.facts
    if memory.turn.has("^(?:which|what)") and (by_value := facts.with_value(question)):
        return by_value[:MOST_LISTED]
    own = subject_words(question)
    if not memory.turn.has("you|your") and not all(map(known.is_known, own)):
        return []
    found = [
        f for topic in facts.sole_holders for f in facts.answer(topic, question, loosely=False)
    ]
    return [fact for fact in found if facts.is_sole(fact)][:2]


def unknown(memory: Memory, known: Knowledge) -> Answer:
    topic = memory.focus.topic
    if not topic:
        return stock(memory, "unknown")
    text = phrase("unknown_about", memory.said, name=known.name(topic))
    if facts := known.facts.by_topic.get(known.facts_key(topic)):
        attributes = listed([fact.attribute for fact in facts[:MOST_LISTED]])
        text += f" {phrase('known_instead', memory.said, attributes=attributes)}"
    return Answer(text, "unknown", memory.focus)
