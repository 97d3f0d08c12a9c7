"""The words that a concept, a property and a vehicle bring to the search."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bonmot.knowledge.book import Image
from bonmot.knowledge.pack import Flag, Pack, load_pack
from bonmot.language import inflect
from bonmot.metaphor.terms import find_term
from bonmot.slogan.brief import Brief
from bonmot.slogan.qualities import Quality
from bonmot.slogan.render import Filler
from bonmot.slogan.skeletons.roles import COUNTED_ROLES, has_role, role_votes, virtues

# The paper's two settings.
K = 150
LEAST_ABSTRACTNESS = 0.5

LEAST_ZIPF = 3.3
# A quality must be this near the property (a cosine) to stand in for it.
NEAR_PROPERTY = 0.45
# How far each kind of word can be trusted to read well, from 0 to 1.
RELATED_TRUST = 0.3
UNEXPLAINED = 0.75  # a factor, for a vehicle's virtue with no vehicle beside it
LOST_PER_PLACE = 0.08  # down one of the book's lists
LOST_PER_LENT_GRADE = 0.15  # for a word lent by another product, graded from 3 down to 0


@dataclass(frozen=True)
class Word:
    text: str
    about: str  # "concept", "property", "vehicle", or "" for none of them
    trust: float
    vouched: bool = True  # the book or the slogan vouches for it, so the corpus need not
    countable: bool | None = None


def related_words(pack: Pack, text: str, abstract_only: bool = False) -> list[str]:
    """Of the K words most related to the text, those that are fit for a slogan."""
    term = find_term(text)
    ties = sum((pack.omega_row(at) for at in term.ids), np.zeros(len(pack)))
    ids = np.flatnonzero(ties)
    ids = ids[np.argsort(-ties[ids], kind="stable")[:K]]
    fit = (pack.zipfs[ids] >= LEAST_ZIPF) & ~pack.flag_mask(Flag.OFFENSIVE | Flag.GROUP)[ids]
    if abstract_only:
        fit &= pack.abstractnesses[ids] >= LEAST_ABSTRACTNESS
    return [pack.words[at] for at in ids[fit]]


@dataclass(frozen=True)
class Supply:
    brief: Brief
    quality: Quality
    vehicle: Image | None
    fillers: Mapping[str, list[Filler]]  # the product's, by role
    required: tuple[str, ...] = ()

    @property
    def vehicle_name(self) -> str:
        return inflect.without_article(self.vehicle.name) if self.vehicle else ""

    @cached_property
    def related(self) -> list[Word]:
        """The paper's related words, before any grammar is applied."""
        pack = load_pack()
        sides = {
            "concept": related_words(pack, self.brief.offer.concept),
            "vehicle": related_words(pack, self.vehicle_name, abstract_only=True),
        }
        return [
            Word(word, about, RELATED_TRUST, vouched=False)
            for about, found in sides.items()
            for word in found
        ]

    @cached_property
    def _by_role(self) -> dict[str, list[Word]]:
        found: dict[str, list[Word]] = defaultdict(list)
        for role, word in (*self._of_product(), *self._of_quality(), *self._of_vehicle()):
            found[role].append(word)
        book = self.brief.book
        for word in self.related:
            if word.text in book.adjectives or word.text in virtues(book):
                if self._is_near_property(word.text):
                    found["virtue" if word.text in virtues(book) else "quality"].append(word)
            elif word.about == "concept":
                for role in role_votes(book).get(word.text, ()):
                    if role not in ("thing", "image", "act") and has_role(word.text, role, book):
                        found[role].append(word)
        return found

    def with_role(self, role: str, beside_vehicle: bool) -> list[Word]:
        """A vehicle's "hand" or "pounce" means nothing in a line that does not name it."""
        found = self._by_role[role]
        if role == "brand":
            return found or [Word(word.text, "concept", word.trust) for word in self._wares]
        if role == "virtue" and not beside_vehicle:
            return [
                replace(word, trust=word.trust * UNEXPLAINED) if word.about == "vehicle" else word
                for word in found
                if word.text in virtues(self.brief.book)
            ]
        return found

    @cached_property
    def _wares(self) -> list[Word]:
        return [Word(filler.text, "concept", 0.8) for filler in self.fillers.get("wares", [])[:1]]

    def _of_product(self) -> Iterator[tuple[str, Word]]:
        fits = self.brief.offer.fits
        for role, fillers in self.fillers.items():
            for place, filler in enumerate(fillers):
                lost = LOST_PER_PLACE * place + LOST_PER_LENT_GRADE * (3 - fits.get(filler.text, 3))
                usually = role in COUNTED_ROLES or None
                counted = {"thing": filler.countable, "wares": False}.get(role, usually)
                word = Word(filler.text, "concept", max(1 - lost, RELATED_TRUST), True, counted)
                yield ("thing" if role == "wares" else role), word

    def _of_quality(self) -> Iterator[tuple[str, Word]]:
        yield "quality", Word(self.quality.word, "property", 1.0)
        if self.quality.noun:
            yield "virtue", Word(self.quality.noun, "property", 1.0, countable=False)
        book = self.brief.book
        yield from self._adjectives((w for w in self.required if w in book.adjectives), "", 0.8)
        for word in self.required:
            if word in virtues(book):
                yield "virtue", Word(word, "", 0.8, countable=False)
        usual = self.brief.offer.product.qualities
        yield from self._adjectives(filter(self._is_near_property, usual), "property", 0.7)
        yield from self._adjectives(usual, "", 0.6)

    def _of_vehicle(self) -> Iterator[tuple[str, Word]]:
        if not (image := self.vehicle):
            return
        yield "image", Word(image.name, "vehicle", 1.0, True, image.name.startswith(("a ", "an ")))
        for role in ("virtue", "act"):
            for place, word in enumerate(image.roles.get(role, ())):
                is_apt = role == "act" or self._is_near_property(word)
                trust = (0.9 if is_apt else 0.65) - LOST_PER_PLACE * place
                yield role, Word(word, "vehicle", trust, countable=False)
        yield from self._adjectives(
            filter(self._is_near_property, image.properties), "vehicle", 0.6
        )

    def _adjectives(
        self, listed: Iterable[str], about: str, trust: float
    ) -> Iterator[tuple[str, Word]]:
        for word in listed:
            yield "quality", Word(word, about, trust)
            entry = self.brief.book.adjectives.get(word)
            if entry and entry.noun:
                yield "virtue", Word(entry.noun, about, trust, countable=False)

    def _is_near_property(self, word: str) -> bool:
        pack, quality = load_pack(), self.quality
        names = filter(None, (quality.word, quality.noun))
        is_near = max(pack.similarity(word, name) for name in names) >= NEAR_PROPERTY
        entry = self.brief.book.adjectives.get(word)
        if entry:  # vectors put opposites side by side, so the book must agree
            return bool(set(entry.qualities(self.brief.subject.traits)) & set(quality.senses))
        return is_near and word not in pack.antonyms(quality.noun or quality.word)
