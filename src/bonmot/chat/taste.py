"""The bot's stance on a topic, and the opinions that go with it.

A stance depends only on the reviews, so it is the same on every turn.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from statistics import fmean

from bonmot.chat.focus import Focus, Knowledge, kindred, subject_words
from bonmot.chat.memory import Memory
from bonmot.chat.phrases import lowered, phrase
from bonmot.chat.products import are_of_a_work
from bonmot.language.words import capitalized
from bonmot.opinion import Opinion, choose
from bonmot.opinion.reading import LEANINGS, sentence_classifier, terms
from bonmot.opinion.subjects import Subject
from bonmot.results import Line

LEAST_LIKED = {"love": 0.85, "like": 0.62, "mixed": 0.42, "dislike": 0.0}
VOICED = {
    "love": ("positive",),
    "like": ("positive",),
    "tactful": ("positive",),
    "mixed": ("mixed", "positive", "negative"),
    "dislike": ("negative",),
}
OPENERS = {"love": "Yes, ", "like": "Yes, ", "dislike": "No, "}
LEAST_QUALITY = 0.7
DAMNING = 0.8
LEAST_AGREEING = 0.4
LOOKED_AT = 200
DOUBT = 3  # a topic is ranked as if it also had this many middling reviews
# What people call the things in a column of this name.
CALLED = (
    {"film", "movie", "cartoon", "animation", "animated", "watch"},
    {"book", "novel", "read"},
)
_GRUDGING = r"(?i)\b(?:but(?! also)|(?:al)?though|albeit|despite|average|okay|forgettable)\b|, if "
_DENIED = re.compile(
    r"(?:\bnot|n't|\bnever) (?:too |at all )?"
    r"(?:obtrusive|intrusive|bad|noisy|bulky|heavy|hard|difficult)\b"
)
_ADMIRED = re.compile(r"\b(?:wonderful|delightful|glorious|delicious|charming)ly (\w+)")
_YES_NO = (
    r"^(?!wh|how)(?:\w+ )?(?:(?:do|did) you (?:like|enjoy|love|recommend)|would you recommend"
    r"|are you a fan|(?:is|was) (?:\w+ ){1,4}(?:good|worth)|should i (?:watch|see|buy|get|read))"
)


class Taste:
    def __init__(self, knowledge: Knowledge, *, positive: bool, strategy: str, seed: int) -> None:
        self._knowledge, self._reviews = knowledge, knowledge.reviews
        self._positive, self._strategy, self._seed = positive, strategy, seed
        praised = {o.topic for o in self._reviews.opinions if o.polarity == "positive"}
        self._praised = {t for t in knowledge.subjects if praised & {*knowledge.members(t)}}
        self._nouns = Counter(
            noun for o in self._reviews.opinions for noun in re.findall(r"[Tt]his (\w+)", o.source)
        )

    def stance(self, focus: Focus) -> str | None:
        """None where the reviews say nothing."""
        if focus.topic is not None:
            subject = self._knowledge.subjects.get(focus.topic)
            liked, praised = subject.liked if subject else None, focus.topic in self._praised
        else:
            found = choose(self._reviews, "short", context=focus.aspect) if focus else iter(())
            leanings = [LEANINGS[choice.opinion.polarity] for choice in islice(found, LOOKED_AT)]
            liked, praised = fmean(leanings) if leanings else None, 1.0 in leanings
        if liked is None:
            return None
        stance = next(name for name, least in LEAST_LIKED.items() if liked >= least)
        if self._positive and stance in ("mixed", "dislike"):
            return "tactful" if praised else "silent"
        return stance

    def opinion(
        self, memory: Memory, focus: Focus, polarities: tuple[str, ...] = ()
    ) -> Line | None:
        """The best one not yet said that agrees with the stance."""
        topics = [] if focus.topic is None else self._knowledge.members(focus.topic)
        # Asked about one side of a thing, even a plain remark on it is an answer.
        least = LEAST_QUALITY / 2 if focus.aspect else LEAST_QUALITY
        for polarity in polarities or VOICED.get(self.stance(focus) or "", ()):
            found = choose(
                self._reviews, self._strategy, topics=topics, context=focus.aspect,
                polarities=[polarity], seed=self._seed,
            )  # fmt: skip
            for choice in islice(found, LOOKED_AT):
                opinion = choice.opinion
                is_fresh = opinion.quality >= least and not memory.has_said(opinion)
                if is_fresh and self._bears_out(opinion):
                    return Line(opinion.text, opinion.quality, "opinion", choice.why)
        return None

    def may_quote(self, opinion: Opinion) -> bool:
        return not self._positive or (opinion.polarity == "positive" and self._bears_out(opinion))

    def _bears_out(self, opinion: Opinion) -> bool:
        """A mixed opinion must show both sides, and praise must have no sting in it."""
        is_grudging = re.search(_GRUDGING, opinion.text) is not None
        if opinion.polarity == "negative":
            # A low rating can tilt "the design is not obtrusive" into a complaint.
            return not _DENIED.search(opinion.text)
        if opinion.polarity != "positive":
            return is_grudging
        if is_grudging:
            return False
        bare = [word for word in opinion.adjectives if word not in _ADMIRED.findall(opinion.text)]
        answers = sentence_classifier().read(bare if self._positive else [])
        return all(answer["polarity"]["negative"] < DAMNING for answer in answers)

    def verdict(self, memory: Memory, stance: str) -> str:
        turn = memory.turn
        text = self.stated(memory, stance)
        if turn.has(r"have you (?:ever )?(?:seen|watched|read|tried|used)"):
            return phrase("secondhand", verdict=lowered(text))
        if stance in OPENERS and turn.has(_YES_NO):
            return OPENERS[stance] + lowered(text)
        return text

    def stated(self, memory: Memory, stance: str) -> str:
        """Two minds are not borne out by pure praise, so the words follow the reason to come."""
        reason = self.opinion(memory, Focus(memory.focus.topics)) if stance == "mixed" else None
        side = reason.why["polarity"] if reason else "mixed"
        return phrase(stance if side == "mixed" else f"mixed_{side}", memory.said)

    def on_aspect(self, memory: Memory, focus: Focus, polarities: tuple[str, ...]) -> Focus | None:
        """The focus under the word that a reviewer used for its aspect, if any spoke of it."""
        worded = (replace(focus, aspect=word) for word in kindred(focus.aspect) or [focus.aspect])
        return next((each for each in worded if self.opinion(memory, each, polarities)), None)

    def reaction(self, memory: Memory, stance: str) -> str:
        """To the user's own view of the topic."""
        if memory.turn.mood == "positive":
            occasions = {"love": "agree_liking", "like": "agree_liking", "dislike": "differ_liking"}
            return phrase(occasions.get(stance, "glad"), memory.said)
        occasions = dict.fromkeys(("love", "like"), "differ_disliking")
        occasions |= dict.fromkeys(("mixed", "dislike"), "agree_disliking")
        return phrase(occasions.get(stance, "pity"), memory.said)

    def favorite(self, memory: Memory, *, least: bool = False) -> Subject | None:
        """None where the question is about some other kind of thing, such as a favourite food."""
        subjects = [s for s in self._among(memory) if s.topic]
        if memory.turn.has("else|other|another"):
            subjects = [s for s in subjects if self._knowledge.name(s.topic) not in memory.said]
        if not least and len(memory.focus.topics) < 2:
            subjects = [s for s in subjects if s.liked >= LEAST_LIKED["like"]]

        def standing(subject: Subject) -> float:
            rank = (subject.liked * subject.reviews + 0.5 * DOUBT) / (subject.reviews + DOUBT)
            return -rank if least else rank + (subject.topic in self._praised)

        return max(subjects, key=standing, default=None)

    def _among(self, memory: Memory) -> list[Subject]:
        subjects = self._knowledge.subjects
        if len(memory.focus.topics) > 1:
            return [subjects[topic] for topic in memory.focus.topics if topic in subjects]
        column = {*terms(self._reviews.columns.get("topic column", ""))}
        for group in CALLED:
            if column & group:
                column |= group
        point = memory.turn.point.partition(" for ")[0]
        asked = {*memory.turn.heard.split(), *terms(memory.turn.heard)}
        other_kind = any(asked & group and not column & group for group in CALLED)
        wanted = {term for word in subject_words(point) for term in terms(word)}
        wanted -= column | {noun for noun, count in self._nouns.items() if count > 1} | {"avoid"}
        return [
            subject
            for subject in map(subjects.__getitem__, self._knowledge.products or subjects)
            if wanted <= self._described(subject)
            and (not other_kind or are_of_a_work(self._knowledge.opinions_on(subject.topic)))
        ]

    def _described(self, subject: Subject) -> set[str]:
        facts = self._knowledge.facts.by_topic.get(self._knowledge.facts_key(subject.topic), [])
        kinds = [fact.value for fact in facts if fact.attribute in ("genre", "kind", "category")]
        return {*terms(" ".join([subject.topic, subject.name, *kinds]))}


def after(answer: str, opinion: Line, name: str) -> Line:
    """A name that the answer has just given is not given again."""
    opening = capitalized(f"{name} ")
    singular = re.match(r"(?:is|has|\w+s|may|never)\b", opinion.text.removeprefix(opening))
    if name.lower() in answer.lower() and opinion.text.startswith(opening) and singular:
        return replace(opinion, text=f"It {opinion.text.removeprefix(opening)}")
    return opinion


def contradicts(sentence: str, stance: str) -> bool:
    """Whether a sentence passes a judgement that the stance would not."""
    [answer] = sentence_classifier().read([sentence])
    agreeing = sum(answer["polarity"][label] for label in (*VOICED.get(stance, ()), "none"))
    return agreeing < LEAST_AGREEING and not sentence.endswith("?")
