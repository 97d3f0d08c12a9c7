"""The book's topics, found by name or as the nearest to an unlisted one."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from bonmot.knowledge.book import Book, TopicEntry
from bonmot.knowledge.storage import Floats
from bonmot.language import inflect, lexicon
from bonmot.language.words import key
from bonmot.metaphor.checks import describes_target
from bonmot.metaphor.terms import Term, find_term
from bonmot.metaphor.topic import DETERMINER, Topic, read_topic
from bonmot.neural.index import Index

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
IDLE = frozenset(
    """time people life day today night home work help change hope morning world name idea mind
    question problem word story age place power light kind future past truth fun""".split()  # noqa: SIM905
)
# "Waiting rooms" do not wait.
_USED_FOR = frozenset({"rooms", "machines", "shoes", "lessons", "apps", "games", "pools", "lists"})
_SINGULAR = frozenset(
    {"statistics", "the opera", "pilates", "mac and cheese", "Dungeons and Dragons", "Alzheimer's"}
)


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
        self.written = {_bare(name): (name, e) for e in book.topics for name in e.names}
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
        if found := self.written.get(_bare(text)) or self.names.get(name_key(text)):
            name, entry = found
            is_own = re.match(r"(my|our|your|his|her|their|this|these|\S+'s) ", key(text))
            phrase = read_topic(text, is_particular=False).phrase if is_own else name
            topic = Topic(find_term(phrase), phrase, is_plural(phrase), None)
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
        if kin := self.cues.get(name_key(text)) or (None if head in IDLE else kin):
            near = [(0.9, kin), *((min(n, 0.7), e) for n, e in near if e != kin)]
        is_abstract = topic.term.pack.abstractness(topic.term.head) > ABSTRACT
        is_uncounted = is_abstract and any(e.kind in _UNCOUNTED for _, e in near[:1])
        is_deed = key(text).split()[0].endswith("ing") and " " in key(text)
        if (is_uncounted or is_deed or head_name == head) and not DETERMINER.match(key(text)):
            topic = replace(topic, phrase=re.sub(r"^an? ", "", topic.phrase))
        topic = replace(topic, is_plural=topic.is_plural and is_plural(topic.phrase))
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


def is_plural(phrase: str) -> bool:
    """ "Learning languages" is one thing, and "running shoes" are several."""
    first, *rest = phrase.lower().split()
    is_deed = bool(rest) and any(tag == "VBG" for _, tag in lexicon.analyses(first))
    is_deed = is_deed and rest[-1] not in _USED_FOR
    is_name = phrase.istitle() and lexicon.is_name(rest[-1] if rest else first)
    is_one = first in ("a", "an") or (is_name and not phrase.endswith("days")) or is_deed
    return not is_one and phrase not in _SINGULAR and inflect.is_plural(phrase.lower())


@lru_cache(4)
def catalog_of(book: Book) -> Catalog:
    return Catalog(book)
