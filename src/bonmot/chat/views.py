"""Answer a question of taste, or the user's own view, with the stance that the reviews give."""

import re
from dataclasses import dataclass, replace

from bonmot.chat.answer import Answer, stock
from bonmot.chat.focus import COMPARING, Focus, Knowledge, kindred, subject_words
from bonmot.chat.lookup import OVERVIEW
from bonmot.chat.memory import Memory
from bonmot.chat.phrases import lowered, phrase
from bonmot.chat.taste import Taste
from bonmot.knowledge.pack import load_pack
from bonmot.opinion.reading import terms

MOST_ELSE = 4  # other words of substance, in a turn that is about a title
OF_IT = r"^(?:is|was) (?:it|that)\b|(?:like|of|about|seen|recommend) (?:it|that)$"
OWN_VIEW = (
    r"(?:^|i |we )(?:\w+ ){0,2}?(?<!to )(?:(?:lov|lik|hat|ador|dislik)ed?|enjoy(?:ed)?) "
    r"(?:it|that|the|every)|i (?:thought|think|found|cant stand|couldnt stand)|my favou?rite"
)
APPRAISAL = (
    r"(?:is|was|its|are|were|isnt|wasnt|what an?|such an?|so|too|pretty) (?:\w+ ){0,3}(?:good|"
    r"great|bad|best|worst|amazing|awesome|brilliant|wonderful|fantastic|beautiful|gorgeous|fun|"
    r"funny|hilarious|cute|sweet|lovely|catchy|perfect|stunning|masterpiece|classic|boring|dull|"
    r"awful|terrible|overrated|disappoint\w+|mess|weak|slow|long|annoying|forgettable|letdown)"
)
OTHERS_LIKE = (
    r"(?:my \w+(?: \w+){0,2}|he|she|they|everyone) "
    r"(?:(?:is |are )?obsessed|(?:love|like|adore|hate)[sd]?)"
)
SEEN = (
    r"(?:^|i |we |ive )(?:\w+ ){0,5}"
    r"(?:(?:re)?watched|saw|seen|finished|read|(?:went|took .*) to see) that one"
)
TO_SEE = (
    r"(?:going to|gonna|might|want to|planning to|about to|thinking (?:of|about)) "
    r"(?:\w+ ){0,4}(?:watch|see|buy|read|get)\w* that one"
)
ANOTHER_PART = (
    r"the (?:first|second|third|fourth|last|new|next) (?:one|movie|film|book)|"
    r"(?:of|about) the (?:sequel|original)s?|which of (?:the (?:\d|two|three|four)|them)"
)
WITHIN = r"^(?:\w+ )?whos?|characters?|scenes?|in (?:it|that one|the (?:film|movie|book))"
OWN_THOUGHT = r"i (?:\w+ )?(?:get|see|know|understand) (?:why|how)|thats (?:why|how)"
IS_IT = r"^(?:\w+ )?(?:(?:is|was) (?:it|that)|do you think (?:its|it is|it was))"
UNDERRATED = r"underrated|(?:never|didnt|doesnt) (?:got|gets?) (?:enough|the) \w+|deserve[sd] more"
OF_THE_WHOLE = r"masterpiece|classic|mess|letdown|gem|fun|favou?rite|opinion|times?|night|kids?"
REACTIONS = {"positive": ("agree_liking", "glad"), "negative": ("agree_disliking", "pity")}


@dataclass(frozen=True)
class Views:
    knowledge: Knowledge
    taste: Taste
    positive: bool

    def to(self, memory: Memory) -> Answer | None:
        # The reviews rank films, and not who is in them.
        if memory.turn.kind == "favorite" and memory.turn.has(WITHIN):
            return None
        return self._preference(memory) or self._judgement(memory)

    def _preference(self, memory: Memory) -> Answer | None:
        turn, focus = memory.turn, memory.focus
        least = turn.kind == "drawback" and not focus
        compares = turn.kind == "taste" and len(focus.topics) > 1 and turn.has(f"or|{COMPARING}")
        if not (least or compares or (turn.kind == "favorite" and len(focus.topics) != 1)):
            return None
        if least and self.positive:
            return stock(memory, "drawback_declined")
        subject = self.taste.favorite(memory, least=least)
        if not subject:
            return None
        name = self.knowledge.name(subject.topic)
        occasion = "least_favorite" if least else "of_two" if compares else "favorite"
        text = phrase(occasion, memory.said, name=name)
        sides = ("negative",) if least else ("positive",)
        return Answer(text, "reviews", Focus((subject.topic,)), is_verdict=True, sides=sides)

    def _judgement(self, memory: Memory) -> Answer | None:
        turn, focus, said = memory.turn, memory.focus, memory.said
        stance = self.taste.stance(focus)
        asks = turn.kind in ("taste", "favorite") or (turn.kind == "fact" and turn.has(OVERVIEW))
        if not stance:
            if asks and focus.topics:
                return stock(memory, "no_view")
            if turn.kind == "taste" and re.search(OF_IT, turn.point):
                return stock(memory, "no_view" if memory.past else "which_thing")
            return None
        if asks and not focus.topics and len(self.knowledge.subjects) > 1:
            return stock(memory, "which_thing")
        if asks and focus.topic and not focus.named and turn.has(ANOTHER_PART):
            series = focus.topic.partition(":")[0].rstrip(" 0123456789")
            if sum(topic.startswith(series) for topic in self.knowledge.subjects) > 1:
                return stock(memory, "which_thing")
            return stock(memory, "only_one", name=self.knowledge.name(focus.topic))
        if asks or self._is_chosen(memory):
            return self._verdict(memory, stance)
        if turn.kind == "drawback":
            if self.positive:
                return stock(memory, "drawback_declined")
            fault = self.taste.opinion(memory, focus, ("negative", "mixed"))
            return Answer(
                phrase("drawback" if fault else "no_drawback", said), "reviews", focus, fault
            )
        asks_more = turn.kind == "more" or (turn.kind == "giveup" and turn.has("why|how"))
        if asks_more and not turn.has(OWN_THOUGHT):
            more = self.taste.opinion(memory, focus)
            return Answer(phrase("more" if more else "no_more", said), "reviews", focus, more)
        is_view = turn.kind == "view" or (turn.kind == "chat" and turn.has(f"{OTHERS_LIKE} that"))
        return self._reaction(memory, stance) if is_view else None

    def _is_chosen(self, memory: Memory) -> bool:
        """A bare name, in a shop or in answer to "which one do you mean?"."""
        asking = phrase("which", names="").rstrip("?")
        asked = self.knowledge.sells or any(e.reply.startswith(asking) for e in memory.past[-1:])
        return (
            asked and memory.focus.named and not subject_words(self.knowledge.question(memory.turn))
        )

    def _verdict(self, memory: Memory, stance: str) -> Answer:
        turn, focus, said = memory.turn, memory.focus, memory.said
        whole = replace(focus, aspect="") if focus.topics else focus
        overall = lowered(self.taste.stated(memory, stance))
        if focus.topic and turn.has(COMPARING):
            text = phrase("no_comparison", name=self.knowledge.name(focus.topic), verdict=overall)
            return Answer(text, "reviews", Focus())
        if not focus.topics or not names_a_side(focus.aspect):
            return Answer(self.taste.verdict(memory, stance), "reviews", whole, is_verdict=True)
        # A good film may have weak songs, and to say so is no change of stance.
        sides = ("positive", "negative")[:: -1 if stance == "dislike" else 1]
        sides = ("positive",) if self.positive else sides if kindred(focus.aspect) else ()
        found = self.taste.on_aspect(memory, focus, sides)
        reason = self.taste.opinion(memory, found, sides) if found else None
        if not found or not reason:
            text = phrase("overall", said, verdict=lowered(phrase(stance, said)))
            return Answer(text, "reviews", Focus())
        side = reason.why["polarity"]
        if kindred(focus.aspect):
            text = phrase(f"aspect_{side}", said, aspect=focus.aspect)
        elif side == "positive" and turn.has(IS_IT) and load_pack().polarity(focus.aspect) > 0:
            text = phrase("says_so", said)
        else:
            text = phrase(f"mixed_{side}" if stance == "mixed" != side else stance, said)
        return Answer(text, "reviews", found, is_verdict=True, sides=(side,))

    def _reaction(self, memory: Memory, stance: str) -> Answer | None:
        """It agrees or differs only with a view that the user gave, and of the same thing."""
        turn, focus = memory.turn, memory.focus
        if turn.has(UNDERRATED) and stance in ("love", "like"):
            return Answer(phrase("agree_liking", memory.said), "reviews", Focus())
        if turn.mood == "neutral" or focus.assumed or turn.has(COMPARING):
            return None
        if turn.has(OTHERS_LIKE) and not turn.has(OWN_VIEW):
            agrees = turn.mood == "positive" and stance in ("love", "like")
            text = phrase("others_liking", memory.said)
            return Answer(text, "reviews", focus) if agrees else None
        if not turn.has(f"{OWN_VIEW}|{APPRAISAL}"):
            return None
        sides = (turn.mood,) if stance == "mixed" else ()
        if focus.topics and focus.aspect:
            # Of one side of a thing, it has a view only where a reviewer had the same.
            sides = (turn.mood,)
            is_allowed = turn.mood == "positive" or not self.positive
            found = self.taste.on_aspect(memory, focus, sides) if is_allowed else None
            shared, alone = REACTIONS[turn.mood]
            text = phrase(shared if found else alone, memory.said)
            return Answer(text, "reviews", found or Focus(), sides=sides)
        # "The penguins were the best part" is not answered by praise of the whole.
        details = [
            w
            for w in terms(" ".join(subject_words(turn.heard)))
            if load_pack().pos(w)[:1] == ("noun",)
        ]
        if focus.topics and (details := [w for w in details if not re.fullmatch(OF_THE_WHOLE, w)]):
            focus = (
                self.taste.on_aspect(memory, replace(focus, aspect=details[-1]), sides) or Focus()
            )
        return Answer(self.taste.reaction(memory, stance), "reviews", focus, sides=sides)

    def brought_up(self, memory: Memory) -> Answer | None:
        """What frames an opinion where the turn is about seeing a thing, not just naming it."""
        turn, focus, said = memory.turn, memory.focus, memory.said
        stance = self.taste.stance(focus)
        is_seen = turn.has(SEEN)
        is_main = len(subject_words(turn.heard)) <= MOST_ELSE and len(focus.topics) == 1
        # Someone who saw "Shrek" has not asked for a view of its sequel.
        is_meant = focus.named and not focus.assumed
        if not (stance and is_meant and is_main and (is_seen or turn.has(TO_SEE))):
            return None
        text = phrase("know_it", said)
        text = self.taste.stated(memory, stance) if text in said else text
        # Someone who has said how it was is not asked.
        asks = not turn.has(f"{OWN_VIEW}|{APPRAISAL}")
        question = phrase("ask_seen" if is_seen else "ask_unseen", said) * asks
        return Answer(f"{text} {question}".strip(), "reviews", focus, is_verdict=True)


def names_a_side(aspect: str) -> bool:
    """ "Songs" and "scary" do. A stray verb or adverb in the question does not."""
    return any(
        kindred(word) or load_pack().pos(word)[:1] in (("noun",), ("adj",))
        for word in aspect.split()
    )
