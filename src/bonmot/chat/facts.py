"""Answer a factual question from rows of topic, attribute and value."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import rtoml

from bonmot.errors import OptionError, reading_shipped
from bonmot.home import DATA
from bonmot.language.inflect import is_plural
from bonmot.language.words import capitalized, tidy
from bonmot.metaphor.forms import listed
from bonmot.neural.index import sentence_vectors
from bonmot.opinion.reading import terms
from bonmot.tables import plain_heading, read_table

COLUMNS = ("topic", "attribute", "value")
FAMILIES = DATA / "chat" / "attributes.toml"
CLOSE = 0.5  # MiniLM cosine of a question and an attribute that it does not name
MOST_COMPARED = 50

_FILLER = re.compile(
    r"\b(?:the|an?|film|movie|book|please|again|exactly|actually|anyway|then|though|and|so|ok|okay"
    r"|by the way|(?:can|could) you tell me|do you know|tell me|any idea|i wonder)\b"
)


@dataclass(frozen=True)
class Family:
    """The names and questions that mean one attribute."""

    names: list[str]
    asks: str
    says: str = ""


@dataclass(frozen=True)
class Fact:
    topic: str
    attribute: str
    value: str

    def sentence(self, name: str) -> str:
        value, family = self.value.rstrip("."), _family_of(self.attribute)
        if value.lower() in ("yes", "no", "true", "false"):
            answer = "yes" if value.lower() in ("yes", "true") else "no"
            return f"{capitalized(self.attribute)}: {answer}, for {name}."
        # A bare number has its unit in the attribute, or nowhere, and a template would garble it.
        if family and family.says and (not value.isdigit() or "{when}" in family.says):
            when = f"{'on' if re.search(r'(?<![0-9])[0-9]{1,2}(?![0-9])', value) else 'in'} {value}"
            return capitalized(family.says.format(name=name, value=value, when=when))
        verb = "are" if is_plural(self.attribute) else "is"
        return f"The {self.attribute} for {name} {verb} {value}."


@cache
def _families() -> list[Family]:
    with reading_shipped(FAMILIES):
        return [Family(**table) for table in rtoml.loads(FAMILIES.read_text("utf-8")).values()]


def _family_of(attribute: str) -> Family | None:
    return next((family for family in _families() if attribute in family.names), None)


class Facts:
    """Wholly in memory and read-only: the file may be deleted, and threads may share it."""

    def __init__(self, rows: Iterable[Sequence[str]] = ()) -> None:
        values: dict[tuple[str, str], list[str]] = defaultdict(list)
        spellings: dict[str, str] = {}
        for topic, attribute, value in ((*map(tidy, row),) for row in rows):
            if topic and attribute and value:
                topic = spellings.setdefault(topic.casefold(), topic)
                values[topic, plain_heading(attribute)].append(value)
        self.by_topic: dict[str, list[Fact]] = {}
        self._by_value: dict[str, list[Fact]] = defaultdict(list)
        for (topic, attribute), found in values.items():
            fact = Fact(topic, attribute, listed(list(dict.fromkeys(found))))
            self.by_topic.setdefault(topic, []).append(fact)
            for value in found:
                self._by_value[" ".join(terms(value))].append(fact)
        self._holders = Counter(attribute for _, attribute in values)
        self.attribute_terms = {term for name in self._holders for term in terms(name)}
        self.sole_holders = [t for t, own in self.by_topic.items() if any(map(self.is_sole, own))]

    def is_sole(self, fact: Fact) -> bool:
        """Whether no other topic has its attribute."""
        return self._holders[fact.attribute] == 1

    def answer(self, topic: str, question: str, *, loosely: bool) -> list[Fact]:
        """`question` has no topic's name in it. `loosely` lets the meaning stand in for words."""
        facts = self.by_topic.get(topic, [])
        bare = " ".join(_FILLER.sub(" ", question).split())
        asked = set(terms(question))
        families = [family for family in _families() if re.search(family.asks, bare)]
        if not families and re.search(r"how much (?:is|are|for)\b", bare):
            asked |= {"price", "cost"}  # "how much are tickets" is the "ticket price"
        named = [fact for fact in facts if set() < set(terms(fact.attribute)) <= asked]
        # "Battery life" outranks "life", and "delivery cost" the plain "cost".
        named = [f for f in named if not any(_is_within(f, other) for other in named)]
        meant = [fact for fact in facts if _family_of(fact.attribute) in families]
        own = [f for f in named if not _family_of(f.attribute) or f in meant or len(asked) <= 2]
        if own or meant or not loosely:
            return own or meant[:2]
        partly = [fact for fact in facts if asked & set(terms(f"{fact.attribute} {fact.value}"))]
        if len(partly) == 1 and len(asked) <= 2:
            return partly
        if families or not asked or not 0 < len(facts) <= MOST_COMPARED:
            return []
        vectors = sentence_vectors([bare, *(fact.attribute for fact in facts)])
        cosines = vectors[1:] @ vectors[0]
        return [facts[int(cosines.argmax())]] if cosines.max() >= CLOSE else []

    def with_value(self, text: str) -> list[Fact]:
        """The facts whose value the text names, as in "what did Ana Reyes direct"."""
        said = terms(text)
        spans = (" ".join(said[at : at + size]) for size in (3, 2, 1) for at in range(len(said)))
        return next((self._by_value[span] for span in spans if span in self._by_value), [])


def _is_within(fact: Fact, other: Fact) -> bool:
    return set(terms(fact.attribute)) < set(terms(other.attribute))


def load_facts(path: Path | str) -> Facts:
    facts = Facts([row[name] for name in COLUMNS] for row in read_table(path, COLUMNS))
    if not facts.by_topic:
        raise OptionError(f"{path} has no row with a topic, an attribute and a value.")
    for fact in (fact for own in facts.by_topic.values() for fact in own):
        family = _family_of(fact.attribute)
        if family and "{when}" in family.says and re.fullmatch(r"\d{5}", fact.value):
            raise OptionError(
                f"The {fact.attribute} of {fact.topic} in {path} is {fact.value}, a spreadsheet's "
                "number for a date. Format that cell as a date and save again."
            )
    return facts
