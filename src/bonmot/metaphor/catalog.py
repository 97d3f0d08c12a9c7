"""The book's topics, found by name, in an utterance, or as the nearest to an unlisted one."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from bonmot.knowledge.book import Book, TopicEntry, load_book
from bonmot.knowledge.pack import load_pack
from bonmot.knowledge.storage import Floats
from bonmot.language import inflect, lexicon
from bonmot.language.words import FUNCTION_WORDS, key
from bonmot.metaphor.checks import describes_target
from bonmot.metaphor.terms import Term, find_term
from bonmot.metaphor.topic import DETERMINER, Topic, read_topic
from bonmot.neural.index import Index

LONGEST_NAME = 4
MOST_WORDS_READ = 200
CUE_WEIGHT = 0.8
ASIDE_WEIGHT = 0.6
NEIGHBORS = 5
# Below this cosine a listed topic says nothing of an unlisted one.
LEAST_LIKENESS = 0.35
SHARPNESS = 12
SHORTLIST = 60
CHECKED = 1.15
ABSTRACT = 0.55
_UNCOUNTED = ("feeling", "idea", "grave", "chore", "activity")
VECTOR_SHARE = 0.4
SAME_CLASS, KIND_OF = 0.08, 0.15
# Words that name a topic less often than they do other work: "last time", "a great way".
_IDLE = frozenset(
    """time people life day today night home work help change hope morning world name idea mind
    question problem word story age place power light kind future past truth fun""".split()  # noqa: SIM905
)
# A word after one of these is a verb: "I love", "to change".
_BEFORE_VERB = frozenset(
    """i you we they to i'd i'll don't didn't can't can could would will really just please
    also not do""".split()  # noqa: SIM905
)
# "Waiting rooms" do not wait.
_USED_FOR = frozenset({"rooms", "machines", "shoes", "lessons", "apps", "games", "pools", "lists"})
_SINGULAR = frozenset(
    {"statistics", "the opera", "pilates", "mac and cheese", "Dungeons and Dragons", "Alzheimer's"}
)
_AFTER_TOPIC = frozenset(
    {"is", "are", "was", "were", "feels", "seems", "goes", "flies", "speeds", "passes", "slows"}
)
# "Stranger than", "running late", "moving forward".
_AFTER_OTHER_SENSE = frozenset({"than", "late", "low", "behind", "errands", "forward"})
_SUBJECTS = frozenset({"he", "she", "it", "who"})
# What stands before a word that only says when, or that something else is compared to.
_WHEN = re.compile(r"\b(?:last|next|this|all|every|each|whole|other|one|at the|on|since|until)$")
_COMPARED = re.compile(
    r"(?:\b(?:is|are|was|were|it's|its|i'm|feels?|felt|feeling|looks?|seems?|been|bit|just|more)"
    r"(?: \w+ly)? like(?! (?:i|i'm|my|we|it|the)\b)|\bthan|\bas \w+ as"
    r"|\w being an?|\b(?:is|are|was|been) (?:total|pure|absolute|complete|sheer|utter)"
    r"|(?<!there)(?<!this)(?<!it) (?:is|are|was|become|into)(?: \w+ly| such)? an?)(?: \w+){0,3}$"
)
_ASIDE = re.compile(
    r"\b(?:in|on|at|with|before|after|during|from|near|by|to the|over)"
    r"(?: (?:the|an?|my|our|his|her|this))?$"
)
_BEFORE_TOPIC = frozenset({"about", "in", "love", "hate", "like", "enjoy", "is"})


@dataclass(frozen=True)
class Mention:
    topic: str
    said: str
    weight: float
    kind: str


@dataclass(frozen=True)
class Profile:
    """A topic, and how surely it has each connection, from 0 to 1."""

    topic: Topic
    kind: str
    connections: dict[str, float]
    entry: TopicEntry | None = None
    like: tuple[str, ...] = ()  # the listed topics that speak for an unlisted one


def _bare(name: str) -> str:
    """A possessive stays: "writer's block" is not a block."""
    typed = key(name)
    return typed if typed.partition(" ")[0].endswith("'s") else DETERMINER.sub("", typed, count=1)


def name_key(name: str) -> str:
    """What "the Exams" and "my exam" share."""
    typed = _bare(name)
    return inflect.singular(typed) if typed else ""


def _strengths(entry: TopicEntry) -> dict[str, float]:
    return {name: max(0.5, 1 - 0.05 * at) for at, name in enumerate(entry.connections)}


class Catalog:
    def __init__(self, book: Book) -> None:
        self.names = {name_key(name): (name, e) for e in book.topics for name in e.names}
        # "Memory" and "memories" share a key, so a name as it is written comes first.
        self._written = {_bare(name): (name, e) for e in book.topics for name in e.names}
        self._connections = book.connections
        self.cues = {name_key(cue): entry for entry in book.topics for cue in entry.cues}

    @cached_property
    def _exemplars(self) -> tuple[list[TopicEntry], list[Term], Floats, Index]:
        named = {**self.cues, **{typed: entry for typed, (_, entry) in self.names.items()}}
        texts = [self.names[typed][0] if typed in self.names else typed for typed in named]
        terms = list(map(find_term, texts))
        return list(named.values()), terms, np.array([t.vector for t in terms]), Index(texts)

    def _nearest(self, topic: Topic) -> list[tuple[float, TopicEntry]]:
        """Word vectors know what kind of thing a word is, and MiniLM knows new words."""
        entries, terms, vectors, index = self._exemplars
        term, pack = topic.term, topic.term.pack
        likeness = index.cosines(inflect.without_article(topic.phrase))
        if term.vector.any():
            likeness = (1 - VECTOR_SHARE) * likeness + VECTOR_SHARE * vectors @ term.vector
        above, own_class = pack.ancestors(term.head)[:4], pack.noun_class(term.head)
        found: dict[TopicEntry, float] = {}
        for at in np.argsort(-likeness)[:SHORTLIST]:
            entry, other = entries[at], terms[at]
            near = float(likeness[at]) + KIND_OF * (len(other.ids) == 1 and other.head in above)
            near += SAME_CLASS * (
                own_class is not None and own_class == pack.noun_class(other.head)
            )
            # A person is like people, whatever their trade is about.
            near -= KIND_OF * (topic.is_human != (entry.kind == "person"))
            found[entry] = max(found.get(entry, 0), min(near, 0.9))
        ranked = sorted(found, key=lambda entry: -found[entry])[:NEIGHBORS]
        return [(found[entry], entry) for entry in ranked if found[entry] >= LEAST_LIKENESS]

    def profile(self, text: str) -> Profile:
        """A topic that cannot be read is an InputError."""
        if found := self._written.get(_bare(text)) or self.names.get(name_key(text)):
            name, entry = found
            is_own = re.match(r"(my|our|your|his|her|their|this|these|\S+'s) ", key(text))
            phrase = read_topic(text, is_particular=False).phrase if is_own else name
            topic = Topic(find_term(phrase), phrase, _is_plural(phrase), None)
            topic = replace(topic, is_person=entry.kind == "person")
            return Profile(topic, entry.kind, _strengths(entry), entry)
        return self._unlisted(text)

    def _unlisted(self, text: str) -> Profile:
        """It borrows the connections that its nearest listed topics agree on."""
        topic = read_topic(text, is_particular=False)
        near = self._nearest(topic)
        # "Finals" are exams, and "jazz music" is music, but "karaoke night" is not night.
        head = name_key(inflect.head(key(text)))
        head_name, kin = self.names.get(head, ("", self.cues.get(head)))
        if kin := self.cues.get(name_key(text)) or (None if head in _IDLE else kin):
            near = [(0.9, kin), *((min(n, 0.7), e) for n, e in near if e != kin)]
        is_abstract = topic.term.pack.abstractness(topic.term.head) > ABSTRACT
        is_uncounted = is_abstract and any(e.kind in _UNCOUNTED for _, e in near[:1])
        is_deed = key(text).split()[0].endswith("ing") and " " in key(text)
        if (is_uncounted or is_deed or head_name == head) and not DETERMINER.match(key(text)):
            topic = replace(topic, phrase=re.sub(r"^an? ", "", topic.phrase))
        topic = replace(topic, is_plural=topic.is_plural and _is_plural(topic.phrase))
        if not near:
            return Profile(topic, "", {})
        votes: defaultdict[str, float] = defaultdict(float)
        for likeness, entry in near:
            for name, strength in _strengths(entry).items():
                votes[name] += strength * float(np.exp(SHARPNESS * (likeness - near[0][0])))
        if not near[0][1].connections:
            return Profile(topic, "grave", {})
        # The paper's first check on an adjective tells which of them are its own.
        for name in votes:
            if any(describes_target(w, topic.term) for w in self._connections[name].adjectives[:3]):
                votes[name] *= CHECKED
        scale = (0.4 + 0.5 * near[0][0]) / max(votes.values())
        connections = {name: vote * scale for name, vote in votes.items()}
        kind = "grave" if any(e.kind == "grave" for _, e in near[:2]) else near[0][1].kind
        return Profile(topic, kind, connections, like=tuple(e.names[0] for _, e in near[:3]))

    def mentions(self, utterance: str) -> list[Mention]:
        said = key(utterance[: 20 * MOST_WORDS_READ]).split()[:MOST_WORDS_READ]
        found: dict[TopicEntry, Mention] = {}
        at = 0
        while at < len(said):
            length = 1
            for end in range(min(len(said), at + LONGEST_NAME), at, -1):
                phrase = " ".join(said[at:end])
                typed = inflect.singular(phrase.removesuffix("'s"))
                named = self._written.get(phrase) or self.names.get(typed)
                name, entry = named or ("", self.cues.get(typed))
                if entry:
                    weight = _weight(said, at, end, entry) * (1 if name else CUE_WEIGHT)
                    weight *= _standing(said, at, end, entry)
                    if weight > (found[entry].weight if entry in found else 0):
                        topic = name or entry.names[0]
                        found[entry] = Mention(topic, phrase, round(weight, 2), entry.kind)
                    length = end - at
                    break
            at += length
        return sorted(found.values(), key=lambda mention: -mention.weight)


def _is_plural(phrase: str) -> bool:
    """ "Learning languages" is one thing, and "running shoes" are several."""
    first, *rest = phrase.lower().split()
    is_deed = bool(rest) and any(tag == "VBG" for _, tag in lexicon.analyses(first))
    is_deed = is_deed and rest[-1] not in _USED_FOR
    is_name = phrase.istitle() and lexicon.is_name(rest[-1] if rest else first)
    is_one = first in ("a", "an") or (is_name and not phrase.endswith("days")) or is_deed
    return not is_one and phrase not in _SINGULAR and inflect.is_plural(phrase.lower())


def _weight(said: list[str], start: int, end: int, entry: TopicEntry) -> float:
    word, before, after = said[start], "".join(said[:start][-1:]), "".join(said[end : end + 1])
    if end - start > 1 or entry.kind == "grave":
        return 1.0
    is_named = after in _AFTER_TOPIC or (before in _BEFORE_TOPIC and not after) or len(said) == 1
    is_verb = before in _BEFORE_VERB or (not before and after in ("it", "you", "that", "the"))
    if is_verb and not is_named and entry.kind not in ("activity", "chore", "place"):
        return 0.0 if "verb" in load_pack().pos(word) else 0.7
    if word in _IDLE:
        return 0.9 if is_named else 0.5 if before in ("at", "my", "about") else 0.2
    # A rarer word says more of what the talk is about.
    return float(np.clip(1.45 - 0.12 * lexicon.zipf(word) + 0.1 * is_named, 0.6, 1))


def _standing(said: list[str], start: int, end: int, entry: TopicEntry) -> float:
    """Nothing for a verb, a date or the far side of a comparison; less for a noun in passing."""
    if entry.kind == "grave":
        return 1.0
    before, after = " ".join(said[max(0, start - 8) : start]), "".join(said[end : end + 1])
    is_verb = before.rpartition(" ")[2] in _SUBJECTS or before.endswith(("than i", "i just"))
    is_date = entry.kind == "time" and _WHEN.search(before) and after not in _AFTER_TOPIC
    if is_verb or is_date or after in _AFTER_OTHER_SENSE or _COMPARED.search(before):
        return 0.0
    # "A student loan" is no student, and "my sister's wedding" is no sister.
    owns = said[end - 1].endswith("'s") and start > 0
    is_noun = bool(after) and {tag for _, tag in lexicon.analyses(after)} & {"NN", "NNS"}
    modifies = is_noun and after not in FUNCTION_WORDS and load_pack().pos(after)[:1] == ("noun",)
    return ASIDE_WEIGHT if owns or modifies or _ASIDE.search(before) else 1.0


@lru_cache(4)
def catalog_of(book: Book) -> Catalog:
    return Catalog(book)


def topics_in(utterance: str, book: Book | None = None) -> list[Mention]:
    """The book's topics that the utterance names or hints at, the likeliest first."""
    return catalog_of(book or load_book()).mentions(utterance)
