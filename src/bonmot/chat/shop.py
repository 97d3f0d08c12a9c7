"""Where the reviews are of goods, the user is a shopper: answer from them, or say that it cannot.

A small model would make up what a product does and costs, so it is asked nothing about one.
"""

import re
from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise

from bonmot.chat.analysis import Turn
from bonmot.chat.answer import MOST_LISTED, Answer, stock
from bonmot.chat.focus import ASPECTS, COMPARING, Focus, Knowledge, kindred, subject_words
from bonmot.chat.memory import Memory
from bonmot.chat.phrases import phrase
from bonmot.chat.products import RANGE
from bonmot.chat.taste import Taste
from bonmot.knowledge.pack import load_pack
from bonmot.metaphor.forms import listed
from bonmot.neural.index import sentence_vectors
from bonmot.opinion import Opinion
from bonmot.opinion.reading import terms
from bonmot.results import Line

MOST_READ = 60
TERSE = 3  # words
# Cosines of the question and a sentence that has one of its words.
LEAST_ON_ASPECT, LEAST_COSINE, DIRECT = 0.25, 0.4, 0.55
QUALITY_WEIGHT = 0.15
SAME_POINT = 0.6  # the cosine of two sentences
DISSENT = 0.25  # the share of reviewers on the other side that is worth a mention

ASKS = (
    r"^(?:\w+ ){0,2}(?:whats?|hows?|which|where|when|why|any|(?:is|are|does|do|can|could|will|would"
    r"|has|should|did) (?:it|its|this|that|they|these|the|there|i|we|you|my|people))"
    r"|^(?:does|is|will) \w+|^i (?:heard|read) (?:it|that)"
    r"|(?:does|will|can|would) (?:it|he|she|they)|(?:worried|concerned|wondering) (?:about|if)"
    r"|i (?:need|want) (?:it|one|something) (?:to|that|for)|looking for (?:one|something)"
)
_HOW_ARE_YOU = r"how are (?:you|things)|hows it going|whats up"
_SMALL_TALK = r"i|im|my|hi|hey|thanks|sorry|day|morning|evening|weather"
# Only the seller knows these, and a reviewer's word on them may be years old.
_FOR_THE_SELLER = (
    r"how much (?:is|are|does|do|for)(?! (?:\w+ )+(?:weigh|hold))|whats the (?:price|cost)|costs?|"
    r"discounts?|coupon|on sale|ship\w*|deliver\w*|postage|returns?|refunds?|warranty|guarantee|"
    r"in stock|(?:what|which|other) (?:colou?rs?|sizes?)|pay (?:by|with|in)|cheaper|cheapest|"
    r"(?:have it|comes?) in (?!handy)\w+"
)
# Words that make a question sound particular when it is not.
_VAGUE = frozenset(
    """work works use using able need want wondering worried concerned enough thing things kind
    tbh lol hmm also actually come comes manage cope decent nice find looking heard""".split()  # noqa: SIM905
)
# A shopper's words, and a reviewer's for the same thing.
_REWORDED = {
    r"(?:would|could|can|will) (?:\w+ ){1,3}(?:manage|cope|figure it out|be able to use it)"
    r"|(?:hard|difficult|complicated) to use": "is it easy to use",
    r"worth (?:it|the \w+)|good value": "is it worth the money and good value for the price",
}
# In the order that they are tried.
_REMARKS = {
    "shop_buying": r"(?:ill|i will|going to|gonna|might|just) (?:buy|order|ordered|take (?:it|one)"
    r"|get (?:it|one))|sold",
    "shop_browsing": r"just (?:browsing|looking)|looking (?:around|for|to buy)|a look"
    r"|im after",
    "shop_gift": r"gift|present for|(?:birthday|christmas) present|(?:its|this is) for my",
    "shop_hoping": r"(?:would|will|might) (?:love|like|enjoy) (?:it|this|that|one)",
}


@dataclass(frozen=True)
class Shop:
    knowledge: Knowledge
    taste: Taste
    has_endpoint: bool  # the user's own model, which may be trusted with what is left

    def question(self, memory: Memory) -> Answer | None:
        """On one point. A general "is it any good?" is left for a verdict."""
        turn, focus = memory.turn, memory.focus
        if turn.kind in ("bot", "favorite", "bye") or turn.has(_HOW_ARE_YOU):
            return None
        if not turn.has(ASKS):
            return self._terse(memory)
        if turn.has(_FOR_THE_SELLER):
            return None if self.has_endpoint else stock(memory, "shop_seller")
        if len(focus.topics) > 1:
            own, *others = ({*terms(topic)} for topic in focus.topics)
            return self._from_reviews(memory, focus, turn.heard, set().union(*others) - own)
        if not focus.topics:
            return None
        asked = self._asked(turn)
        if not (wanted := self._wanted(asked)):
            return self._which(memory)
        answer = None if turn.has(COMPARING) else self._from_reviews(memory, focus, asked, wanted)
        if answer:
            return answer
        if self.has_endpoint or turn.kind == "drawback":
            return None
        return stock(memory, "shop_no_comparison" if turn.has(COMPARING) else "shop_unknown")

    def remark(self, memory: Memory) -> Answer | None:
        """The rest of what a shopper says about the goods, and the talk of the counter."""
        turn = memory.turn
        for occasion, pattern in _REMARKS.items():
            if turn.has(pattern):
                return stock(memory, occasion)
        if turn.has(_HOW_ARE_YOU) or (turn.kind == "greet" and not turn.has(ASKS)):
            return stock(memory, "shop_greeting", names=self._names("or"))
        if turn.kind == "bot" and turn.has("real|human|person|bot|robot|ai|who are you"):
            return stock(memory, "shop_bot")
        if turn.kind == "ack" or memory.focus.topics:
            return stock(memory, "shop_unknown" if turn.has(ASKS) else "shop_more")
        return None

    def _terse(self, memory: Memory) -> Answer | None:
        """ "Good bass?" is a question, though no word of it asks."""
        said = memory.turn.heard
        wanted = self._wanted(said)
        has_noun = any(load_pack().pos(term)[:1] == ("noun",) for term in wanted)
        if len(said.split()) > TERSE or not has_noun or memory.turn.has(_SMALL_TALK):
            return None
        answer = self._from_reviews(memory, memory.product or Focus((RANGE,)), said, wanted)
        is_of_goods = not self.has_endpoint and all(map(self.knowledge.is_known, wanted))
        return answer or (stock(memory, "shop_unknown") if is_of_goods else None)

    def _which(self, memory: Memory) -> Answer | None:
        """Asked once. Someone who does not say is then told about the whole range."""
        asking = stock(memory, "which", names=self._names("or"))
        is_unclear = memory.focus.topic == RANGE and len(self.knowledge.products) > 1
        return asking if is_unclear and asking.text not in memory.said else None

    def _names(self, joint: str) -> str:
        names = [self.knowledge.name(topic) for topic in self.knowledge.products] or ["this one"]
        return listed(names[:MOST_LISTED] + ["another"] * (len(names) > MOST_LISTED), joint)

    def _asked(self, turn: Turn) -> str:
        """The sentence that asks, without the product's name or the reason for asking."""
        for pattern, question in _REWORDED.items():
            if turn.has(pattern):
                return question
        asked = " ".join(self.knowledge.titles.mentioned(turn.text, instead="it")[1])
        return (
            re.sub(r"(?<=\w) (?:im|because|cos|as i|since) .*", "", asked, count=1)
            if re.match(ASKS, asked)
            else asked
        )

    def _wanted(self, asked: str) -> set[str]:
        own = [word for word in subject_words(asked) if word not in _VAGUE]
        own += [word for word in ("money", "price") if word in asked.split()]
        # "Set up" is "setup" to half of the reviewers.
        joined = [a + b for a, b in pairwise(asked.split()) if a in own and b in ("up", "back")]
        return {*terms(" ".join([*own, *joined, *(kin for word in own for kin in kindred(word))]))}

    def _from_reviews(
        self, memory: Memory, focus: Focus, asked: str, wanted: set[str]
    ) -> Answer | None:
        """The sentence nearest to the question, and whether other reviewers bear it out."""
        opinions = self.knowledge.opinions_on(focus.topic or None)
        worded = (opinion for opinion in opinions if not wanted.isdisjoint(opinion.terms))
        likely = nlargest(MOST_READ, worded, lambda o: (len(wanted & {*o.terms}), o.quality))
        question, *vectors = sentence_vectors([asked, *map(self._nameless, likely)])
        # Whatever is said of the battery bears on a question about the battery.
        least = LEAST_ON_ASPECT if wanted & ASPECTS else LEAST_COSINE
        near = [(o, v) for o, v in zip(likely, vectors, strict=True) if v @ question >= least]
        fresh = [(o, v) for o, v in near if self.taste.may_quote(o) and not memory.has_said(o)]
        if not fresh:
            return None
        best, vector = max(fresh, key=lambda f: f[1] @ question + QUALITY_WEIGHT * f[0].quality)
        others = [o.polarity for o, v in near if o.row != best.row and v @ vector >= SAME_POINT]
        agreeing = others.count(best.polarity)
        if vector @ question < DIRECT:
            occasion = "shop_near"
        elif len(others) - agreeing > DISSENT * (len(others) + 1):
            occasion = "shop_split"
        else:
            occasion = "shop_several" if agreeing else "shop_one"
        why = {"row": best.row, "topic": best.topic, "source": best.source}
        line = Line(best.text, best.quality, "opinion", {**why, "polarity": best.polarity})
        return Answer(phrase(occasion, memory.said), "reviews", focus, line)

    def _nameless(self, opinion: Opinion) -> str:
        name = self.knowledge.subjects[opinion.topic].name
        return re.sub(f"(?i){re.escape(name)}", "it", opinion.text)
