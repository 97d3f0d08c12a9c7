"""Which reviewed or documented thing a turn is about, by name or through "it"."""

import re
from dataclasses import dataclass
from functools import cached_property

from bonmot.chat.analysis import Turn, analyse, as_heard
from bonmot.chat.facts import Facts
from bonmot.chat.products import RANGE, has_own_name, is_of_goods, pooled, variants
from bonmot.language import lexicon
from bonmot.language.words import FUNCTION_WORDS
from bonmot.opinion import Opinion, Reviews
from bonmot.opinion.reading import terms
from bonmot.opinion.subjects import UNNAMED
from bonmot.opinion.titles import Titles, plain_words

# Words of asking and liking, which name no subject.
ASKING = frozenset(
    """like love enjoy hate think thought feel opinion take view good bad great best worst better
    worth watch watching seen see saw watched buy buying get recommend fan really tell say know make
    made honest honestly reckon thing part favorite whats hows dont didnt isnt im ive youve youre
    ok okay well please hey hi yes yeah oh actually overall much lot money time tried try read else
    film movie book product item liked loved enjoyed hated thoughts people reviews anything kind
    prefer pick choose suggest recommendation recommendations tonight something give got top name
    way anyway least go wrong ones lately mean id bit""".split()  # noqa: SIM905
)
ASPECTS = frozenset(
    """story plot ending animation music song soundtrack acting cast character joke humor visual
    sound price design quality battery screen setup food service room writing""".split()  # noqa: SIM905
)
# A reviewer may have another word for the side of a thing that is asked about.
KINDRED = (
    ("songs", "music", "soundtrack", "score", "tunes"),
    ("animation", "visuals", "artwork", "art"),
    ("story", "plot", "storytelling", "script", "writing"),
    ("jokes", "humor", "gags", "comedy", "laughs"),
    ("cast", "acting", "performances", "voices"),
    ("characters",),
    ("ending", "finale"),
    ("sound", "audio"),
    ("screen", "display"),
)
COMPARING = r"than|compared?|compares|versus|vs|as good as"
FOLLOWING = ("ack", "more", "giveup", "guess", "thanks", "greet")
DISCUSSING = ("taste", "fact", "view", "chat", "drawback", "task", "complaint", "action")
POINTS_BACK = r"it|its|that|this|them|they|the (?:film|movie|book|product)"

WHICH_OF = r"which (?:one |of )|^(?:\w+ )?which (?:would|do|is|should)"
OF_THE_GOODS = (
    r"it|this(?! (?:morning|week\w*|year|evening))|these|they|them|^(?:is|are|does|do|will) the"
    r"|(?:worried|concerned) about|(?:something|one) (?:for|that|to)"
)
OF_THE_BOT = r"^(?:\w+ )?(?:do you (?:like|enjoy|love)|are you|have you) (?!the|it|this)\w+"

_OBJECT = re.compile(r"\b(?:watched|saw|seen|read|bought|like|love|loved|about) (the )?(\w+)")


@dataclass(frozen=True)
class Focus:
    topics: tuple[str, ...] = ()  # more than one, where the name is unclear or several are named
    aspect: str = ""  # "sound quality"; with no topic, it is sought in all the reviews
    named: bool = False
    unclear: bool = False
    assumed: bool = False  # only the opening of a sequel's name was said

    @property
    def topic(self) -> str | None:
        return self.topics[0] if self.topics else None

    def __bool__(self) -> bool:
        return bool(self.topics or self.aspect)


class Knowledge:
    """The reviews and the facts, under one list of topics."""

    def __init__(self, reviews: Reviews | None, facts: Facts | None) -> None:
        self.reviews = reviews or Reviews([], {}, {}, {})
        self.facts = facts or Facts()
        reviewed = self.reviews.titles
        self._in_facts = {(reviewed.whole(t) or t): t for t in self.facts.by_topic}
        priced = {
            topic
            for topic, own in self._in_facts.items()
            if any(fact.attribute in ("price", "cost") for fact in self.facts.by_topic[own])
        }
        self.sells = is_of_goods(self.reviews)
        self.subjects = dict(self.reviews.subjects)
        self._members = variants(self.reviews) if self.sells else {}
        named = [*self._members]
        if self.sells and len(self.subjects) > 1:
            self._members[RANGE] = [*self.subjects]
        for topic, members in self._members.items():
            self.subjects[topic] = pooled(topic, [self.reviews.subjects[m] for m in members])
        own = (topic for topic, s in self.subjects.items() if topic and has_own_name(s))
        self.products = sorted(own, key=lambda topic: -self.subjects[topic].reviews)
        goods = {*reviewed.goods, *named, *priced}
        self.titles = Titles([*named, *reviewed.topics, *self._in_facts], goods)

    def members(self, topic: str) -> list[str]:
        """The file's topics that make up a product. Any other topic is its own."""
        return self._members.get(topic, [topic])

    def opinions_on(self, topic: str | None) -> list[Opinion]:
        if topic is None:
            return self.reviews.opinions
        return [opinion for member in self.members(topic) for opinion in self.reviews.on(member)]

    def facts_key(self, topic: str) -> str:
        return self._in_facts.get(topic, "")

    def name(self, topic: str) -> str:
        subject = self.subjects.get(topic)
        if not subject or not topic:
            return topic or UNNAMED
        return subject.name if has_own_name(subject) else f"the {topic}"

    def turn(self, text: str) -> Turn:
        """Titles are read as "that one", so that the name of a film sets no mood."""
        mentions, rest = self.titles.mentioned(text, instead="that one")
        return analyse(text, " ".join(rest) if mentions else None)

    @cached_property
    def _reviewed_terms(self) -> frozenset[str]:
        return frozenset(term for opinion in self.reviews.opinions for term in opinion.terms)

    def is_known(self, word: str) -> bool:
        known = (self._reviewed_terms, self.facts.attribute_terms, ASPECTS)
        return all(any(term in group for group in known) for term in terms(word))

    def focus(self, turn: Turn, before: Focus) -> Focus:
        mentions, rest = self.titles.mentioned(turn.text)
        own = [word for word in subject_words(rest) if word in plain_words(turn.point)]
        aspect = " ".join(own) if turn.kind == "taste" else ""
        if turn.kind in ("taste", "view") and not turn.has(COMPARING):
            aspect = next((word for word in own if kindred(word)), aspect)
        if mentions:
            mentions = [self._without_variants(found) for found in mentions]
            chosen = [[before.topic] if before.topic in found else found for found in mentions]
            topics = tuple(dict.fromkeys(topic for found in chosen for topic in found if topic))
            if before.topic and turn.has(f"(?:it|that) .*(?:{COMPARING})"):
                topics = tuple(dict.fromkeys((before.topic, *topics)))
            unclear = len(chosen[0]) > 1
            assumed = len(topics) == 1 and (topics[0] != before.topic or before.assumed)
            assumed = assumed and self.titles.is_shortened(topics[0], turn.text)
            return Focus(topics, aspect, named=True, unclear=unclear, assumed=assumed)
        if self.sells:
            return self._in_shop(turn, before, aspect)
        if turn.kind == "favorite" and before.topics and turn.has(WHICH_OF):
            return Focus(before.topics)
        if not before and len(self.reviews.subjects.keys() | self._in_facts.keys()) == 1:
            sole = Focus((*(self.reviews.subjects or self._in_facts),))
            before = sole if turn.kind in ("taste", "fact", "drawback") else before
        aspect = aspect if before.topics else aspect or before.aspect
        carried = Focus(before.topics[:1], aspect, assumed=before.assumed)
        if turn.kind in FOLLOWING or (not own and turn.kind in DISCUSSING):
            return carried if before else Focus()
        if turn.kind not in DISCUSSING or self._names_another(turn):
            return Focus()
        if turn.has(POINTS_BACK):
            return carried if before else Focus()
        # "The music" is a part of something, but "music" is a subject of its own.
        is_part = turn.has("the") or turn.kind == "fact" or not all(map(lexicon.is_listed, own))
        if is_part and all(map(self.is_known, own)):
            return carried
        asks_detail = turn.kind == "fact" and len(own) == 1 and turn.has(f"the {own[0]}$")
        return carried if before and (asks_detail or turn.kind == "drawback") else Focus()

    def _without_variants(self, topics: list[str]) -> list[str]:
        """ "The mini" is the Kindle Mini, and no choice between that and the black or white one."""
        within = {member for topic in topics for member in self.members(topic) if member != topic}
        return [topic for topic in topics if topic not in within]

    def _in_shop(self, turn: Turn, before: Focus, aspect: str) -> Focus:
        """There, "it" needs no introduction, and most questions are about the goods."""
        is_personal = turn.kind in ("bot", "favorite") or turn.has(OF_THE_BOT)
        is_asked = turn.kind in (*FOLLOWING, "taste", "fact", "drawback") and not is_personal
        if not (is_asked or turn.has(OF_THE_GOODS)):
            return Focus()
        sole = self.products if len(self.products) == 1 else self.reviews.subjects
        return Focus(before.topics[:1] or ((*sole,) if len(sole) == 1 else (RANGE,)), aspect)

    def _names_another(self, turn: Turn) -> bool:
        """As in "I watched Jaws and loved it"."""
        return any(
            subject_words((word,))
            and not (self.is_known(word) and (the or not lexicon.is_listed(word)))
            for the, word in _OBJECT.findall(turn.heard)
        )

    def introduced(self, reply: str) -> Focus:
        """The topic that the bot itself brought up, when asked for a favourite."""
        mentions, _ = self.titles.mentioned(reply)
        return Focus((mentions[0][0],)) if mentions else Focus()

    def question(self, turn: Turn) -> str:
        """What is asked, without any topic's name."""
        said = as_heard(" ".join(self.titles.mentioned(turn.text)[1]))
        return said[max(0, said.find(" ".join(turn.point.split()[:2]))) :]


def kindred(aspect: str) -> tuple[str, ...]:
    """The words for one side of a thing, its own first. Empty if it is none of the usual ones."""
    group = next((g for g in KINDRED if {aspect, f"{aspect}s", aspect[:-1]} & {*g}), None)
    return (aspect, *group) if group else ()


def subject_words(said: tuple[str, ...] | str) -> list[str]:
    said = plain_words(said) if isinstance(said, str) else said
    return [word for word in said if word not in FUNCTION_WORDS and word not in ASKING]
