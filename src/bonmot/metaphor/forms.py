"""A metaphor in the three forms of Zheng et al. (2020): literal, in one round and in two."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bonmot.knowledge.book.likeness import AGREEING_VERB, SUBJECT
from bonmot.language import inflect, lexicon
from bonmot.language.words import capitalized, stems
from bonmot.metaphor.topic import Topic

FORMS = ("literal", "one-round", "two-round")
_PLURAL_VERBS = {
    "is": "are", "isn't": "aren't", "was": "were", "wasn't": "weren't",
    "has": "have", "hasn't": "haven't", "does": "do", "doesn't": "don't",
}  # fmt: skip
_PLURAL_PRONOUNS = {"it": "them", "it's": "they're", "its": "their", "itself": "themselves"}
_QUALIFIERS = frozenset({"who", "that", "where", "full", "off", "breathing"})
_PRONOUN = re.compile(r"\b(it's|its|itself|it)\b")


@dataclass(frozen=True)
class Metaphor:
    topic: str
    vehicle: str
    words: tuple[str, ...]  # the connecting words, the main one first
    pos: str  # of the connection: adj, verb or noun
    reason: str
    literal: str
    one_round: str
    riddle: str
    score: float  # from 0 to 1
    mood: str = "0"
    method: str = "book"
    parts: tuple[str, ...] = field(default=(), repr=False)  # as they are rated

    @property
    def connection(self) -> str:
        return self.words[0]

    def text(self, form: str) -> str:
        """In one of `FORMS`."""
        both_rounds = f"{self.riddle} {self.answer}"
        return dict(zip(FORMS, (self.literal, self.one_round, both_rounds), strict=True))[form]

    @property
    def answer(self) -> str:
        return f"Because {self.reason}."


def _plural_verb(verb: str) -> str:
    if verb in _PLURAL_VERBS or not verb.endswith("s"):
        return _PLURAL_VERBS.get(verb, verb)
    bases = (base for base in sorted(stems(verb)) if inflect.conjugate(base, "VBZ") == verb)
    return next(bases, verb[:-1])


def agreeing(reason: str, is_plural: bool) -> str:
    """ "it {wilts} if you ignore it" becomes "they wilt if you ignore them"."""
    if not is_plural:
        return AGREEING_VERB.sub(r"\1", reason)
    reason = _PRONOUN.sub(lambda found: _PLURAL_PRONOUNS[found[0]], SUBJECT.sub("they", reason))
    return AGREEING_VERB.sub(lambda found: _plural_verb(found[1]), reason)


def said_of(topic: Topic, reason: str) -> str:
    """The reason with the topic's own pronouns. One person is "they"."""
    if topic.is_pronoun and reason.startswith("it's "):
        return f"{topic.phrase} {be(topic)} {reason.partition(' ')[2]}"
    return agreeing(reason, topic.is_plural or topic.is_human)


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def be(topic: Topic) -> str:
    return "am" if topic.phrase == "I" else "are" if topic.is_plural else "is"


def literal_sentence(topic: Topic, reason: str) -> str:
    """The reason, with the topic in place of its first "it"."""
    first = re.search(r"\bit('s)?\b", reason)
    if not first:
        return f"With {topic.phrase}, {said_of(topic, reason)}."
    named = f"{topic.phrase} {be(topic)}" if first[1] else topic.phrase
    # The verbs up to the next pronoun agree with the name, and the rest with that pronoun.
    rest = reason[first.end() :]
    cut = later.start() if (later := re.search(r"\bit('s)?\b", rest)) else len(rest)
    own = re.sub(r"\bits(elf)?\b", lambda found: said_of(topic, found[0]), rest[:cut])
    after = agreeing(own, topic.is_plural) + said_of(topic, rest[cut:])
    return capitalized(f"{said_of(topic, reason[: first.start()])}{named}{after}.")


def _takes_plural(vehicle: str) -> bool:
    """Not if a clause or a participle follows the noun: "a car stuck in mud"."""
    article, *parts = vehicle.split()
    if article not in ("a", "an") or _QUALIFIERS.intersection(parts):
        return False
    later = (tag for word in parts[1:-1] for _, tag in lexicon.analyses(word))
    return not {"VBN", "VBG"}.intersection(later)


def in_number(vehicle: str, topic: Topic) -> str:
    """Friends are like umbrellas, and not like an umbrella."""
    is_many = topic.is_plural and topic.phrase not in ("I", "you")
    is_many = is_many and inflect.head(topic.phrase) not in inflect.PLURAL_ONLY - {"people"}
    if is_many and _takes_plural(vehicle):
        return inflect.plural(inflect.without_article(vehicle))
    return vehicle


def comparison(topic: Topic, vehicle: str) -> str:
    return capitalized(f"{topic.phrase} {be(topic)} like {in_number(vehicle, topic)}")


def worded(
    topic: Topic,
    vehicle: str,
    words: tuple[str, ...],
    pos: str,
    reason: str,
    score: float,
    *,
    plainly: str = "",
    one_round: str = "",
) -> Metaphor:
    """`plainly` is the reason without the vehicle's own words, for the literal sentence."""
    like, why = comparison(topic, vehicle), said_of(topic, reason)
    return Metaphor(
        topic.phrase, vehicle, words, pos, why,
        literal=literal_sentence(topic, plainly or reason),
        one_round=one_round or f"{like}: {why}.",
        riddle=f"{like}. Do you know why?",
        score=round(min(1.0, max(0.0, score)), 3),
    )  # fmt: skip
