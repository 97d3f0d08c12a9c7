"""Choose who gives the plain answer: the facts, the reviews, a stock sentence or a model."""

import re

from bonmot.chat.answer import MOST_LISTED, Answer, stock
from bonmot.chat.focus import POINTS_BACK, Knowledge
from bonmot.chat.lookup import factual, unknown
from bonmot.chat.memory import Memory
from bonmot.chat.phrases import phrase
from bonmot.chat.shop import Shop
from bonmot.chat.taste import Taste, contradicts
from bonmot.chat.views import Views
from bonmot.chat.voice import PERSONA, Voice, split_sentences
from bonmot.metaphor.forms import listed

CHEERING = (
    r"(?:That's|That sounds|What)(?: like)?(?: an?)? (?:good|great|lovely|wonderful|fun|nice)"
)
LEAVING = r"bye|goodbye|night|go|going|later|see (?:you|ya)|off|take care"


class Answers:
    def __init__(self, knowledge: Knowledge, taste: Taste, voice: Voice, positive: bool) -> None:
        self.knowledge, self.taste, self.voice, self.positive = knowledge, taste, voice, positive
        self.views = Views(knowledge, taste, positive)
        self.shop = Shop(knowledge, taste, bool(voice.llm)) if knowledge.sells else None

    def to(self, memory: Memory) -> Answer | None:
        """None where the turn is for a model to answer."""
        return (
            self._careful(memory)
            or self._which(memory)
            or factual(memory, self.knowledge)
            or (self.shop.question(memory) if self.shop else None)
            or self.views.to(memory)
            or self._admission(memory)
            or self._courtesy(memory)
        )

    def _careful(self, memory: Memory) -> Answer | None:
        """A small model is not trusted with someone who is upset."""
        turn, occasion = memory.turn, ""
        if turn.wants_plain:
            occasion = "plain_from_now"
        elif self.voice.llm:
            return None
        elif turn.kind in ("grief", "distress"):
            occasion = turn.kind
        elif turn.kind == "complaint" and self.shop and turn.has("my (?:last|old|previous)"):
            occasion = "shop_burned"
        elif turn.kind == "complaint":
            at_bot = turn.has("you|youre|bot|answer|asked|shut up") and not turn.has(
                "my|sent|charged"
            )
            occasion = "rebuked" if at_bot else "complaint"
        elif turn.kind == "foreign":
            occasion = "not_english"
        return stock(memory, occasion) if occasion else None

    def _which(self, memory: Memory) -> Answer | None:
        if not memory.focus.unclear or memory.turn.kind not in ("taste", "fact", "drawback"):
            return None
        names = [self.knowledge.name(topic) for topic in memory.focus.topics[:MOST_LISTED]]
        return stock(memory, "which", names=listed(names, "or"))

    def _admission(self, memory: Memory) -> Answer | None:
        turn, topic, known = memory.turn, memory.focus.topic, self.knowledge
        if turn.kind == "action" and turn.is_request and not self.voice.llm:
            return stock(memory, "action")
        if turn.kind != "fact" or (self.voice.llm and not topic and not known.facts.by_topic):
            return None
        return unknown(memory, known)

    def _courtesy(self, memory: Memory) -> Answer | None:
        """These need no model, unless they are to be said in a persona's voice."""
        turn = memory.turn
        if self.voice.llm:
            return None
        is_parting = turn.kind in ("bye", "thanks") and not turn.has("get|buy|order")
        if self.shop and not is_parting and (answer := self.shop.remark(memory)):
            return answer
        if self.voice.persona != PERSONA:
            return None
        if turn.kind == "bye" or (turn.kind == "thanks" and turn.has("bye|goodbye|night")):
            return stock(memory, "bye") if turn.has(LEAVING) else None
        if turn.kind == "thanks" and turn.has("thanks?|cheers|appreciated?"):
            return stock(memory, "welcome")
        pleased = turn.kind == "ack" and turn.mood == "positive" and memory.last_figure
        return stock(memory, "rings_true") if pleased else None

    def talk(self, memory: Memory) -> Answer:
        focus, stance = memory.focus, self.taste.stance(memory.focus)
        background = ["Never run down what is on offer, or invent praise."] * self.positive
        if focus.topic:
            name = self.knowledge.name(focus.topic)
            facts = self.knowledge.facts.by_topic.get(self.knowledge.facts_key(focus.topic), [])
            background += [fact.sentence(name) for fact in facts[:20]]
            background += [f"Your view of {name}: {phrase(stance)}"] if stance else []
        at_length = memory.turn.kind == "task"
        # The local model answers a whole thought better without the turns before it.
        is_whole = memory.turn.kind == "muse" and not memory.turn.has(
            f"^(?:\\w+ )?(?:{POINTS_BACK})"
        )
        messages = memory.messages[-1:] if is_whole and not self.voice.llm else memory.messages
        text = self.voice.reply(messages, " ".join(background), at_length=at_length)
        if not self.voice.llm and not at_length:
            sentences = [s for s in split_sentences(text) if len(s) < 20 or s not in memory.said]
            if memory.turn.mood == "negative":
                sentences = [sentence for sentence in sentences if not re.match(CHEERING, sentence)]
            text = " ".join(s for s in sentences if not (stance and contradicts(s, stance)))
        return Answer(text, "model", focus) if text else stock(memory, "listening")
