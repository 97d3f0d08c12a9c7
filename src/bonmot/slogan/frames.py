"""Fill the book's frames for a brief, likeliest lines first.

A frame's spaces hold a few words each, so the search is best-first and needs no evolution. Part
ratings order the fillings without any being written out.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from heapq import heapify, heappop, heappush
from itertools import count, product
from math import inf
from typing import NamedTuple

from bonmot.critic.candidate import Candidate
from bonmot.critic.part_ratings import PartRatings
from bonmot.knowledge.book import Book, Frame, image_key
from bonmot.knowledge.book.entries import ANY
from bonmot.knowledge.book.frame_syntax import parse_frame
from bonmot.knowledge.book.roles import NAME_ROLES, SECTORS, TWIST_ROLES, meets
from bonmot.knowledge.skeleton import Slot
from bonmot.language.words import all_stems
from bonmot.slogan.brief import Brief
from bonmot.slogan.fillers import Fillers, image_fillers, quality_filler
from bonmot.slogan.qualities import Quality
from bonmot.slogan.render import Filler, fitting, render
from bonmot.slogan.vehicles import images_for

# Rating points for what a judge of one line cannot see: whether a rival could get the same line.
FAVOR = {"sector": 0.08, "twist": 0.08, "trait": 0.03, "anyone": -0.05, "name-only": -0.15}
# About the most that a word gains from suiting one frame in particular.
IN_FRAME = 0.2
# A user's own frame has no ratings, and would otherwise count as an average one.
OWN_FRAME = 0.7
SOLEMN_TONES = ("plain", "warm", "premium")

Spaces = dict[str, list[tuple[float, Filler]]]


class _Case(NamedTuple):
    """A frame that suits the brief, before any word is put in it."""

    frame: Frame
    notes: tuple[str, ...]
    base: float
    hope: float  # the merit of its best case
    favor: float
    common: bool


class Filling(NamedTuple):
    merit: float
    frame: Frame
    quality: Quality
    fillers: tuple[Filler, ...]
    notes: tuple[str, ...]
    image: str
    favor: float
    common: bool

    @property
    def is_twist(self) -> bool:
        return _reach(self.frame) == "twist"

    def candidate(self) -> Candidate | None:
        """None where the words would repeat each other or the frame's own."""
        skeleton = self.frame.skeleton
        seen = _stems(skeleton.fixed_text)
        for filler in self.fillers:
            if seen & _stems(filler.text):
                return None
            seen |= _stems(filler.text)
        chosen = list(zip(skeleton.slots, self.fillers, strict=True))
        twist = next((pair for pair in chosen if pair[0].role in TWIST_ROLES), None)
        conveyed = twist and set(twist[1].conveys) & set(self.quality.senses)
        return Candidate(
            text=render(skeleton, {slot.name: filler for slot, filler in chosen}),
            method="twist" if twist else "frame",
            property=self.quality.word,
            quality=self.quality.main,
            # A saying printed alone has no frame to repeat.
            frame="" if self.frame.text == "{saying}." else self.frame.text,
            image="" if twist and self.frame.image == "an idiom" else self.image,
            words=tuple((slot.role or "", filler.text) for slot, filler in chosen),
            source=twist[1].source or twist[1].text if twist else "",
            swap=twist[1].swap if twist else None,
            parts=(
                *self.notes,
                *(part for filler in self.fillers for part in filler.parts),
                *([CONVEYED] if conveyed else []),
            ),
            favor=self.favor + sum(filler.favor for filler in self.fillers),
            common=self.common,
        )


CONVEYED = "n:conveys"
_stems = lru_cache(20_000)(all_stems)


class Fillings:
    """For one quality, the fillings of every frame that suits the brief, best first.

    A frame is filled only when its best case reaches the front. They can be iterated again.
    """

    def __init__(
        self,
        brief: Brief,
        quality: Quality,
        fillers: Fillers,
        ratings: PartRatings,
        methods: Sequence[str],
    ) -> None:
        self.brief, self.quality, self.ratings = brief, quality, ratings
        # With only a guess at what the product is, the frames for any product are the safe ones.
        self._is_sure = brief.offer.sureness > 1
        others = [quality_filler(other) for other in brief.qualities if other != quality]
        self._words = self._spaces(
            {**fillers, "quality": [quality_filler(quality)], "quality2": others}
        )
        self._images = [
            (
                choice.image.name,
                self._words | self._spaces(image_fillers(choice.image, choice.notes)),
            )
            for choice in images_for(brief, quality)
        ]
        self._cases = list(self._suited(methods))
        self._filled: dict[str, list[Filling]] = {}

    def __iter__(self) -> Iterator[Filling]:
        return self._best_first(self._cases)

    def particular(self) -> Iterator[Filling]:
        """Only those whose frame would not suit an unrelated product as well."""
        return self._best_first(case for case in self._cases if not case.common)

    def _best_first(self, cases: Iterable[_Case]) -> Iterator[Filling]:
        order = count()
        waiting: list[tuple[float, int, _Case | Filling]] = [
            (-case.hope, next(order), case) for case in cases
        ]
        heapify(waiting)
        while waiting:
            front = heappop(waiting)[2]
            if isinstance(front, Filling):
                yield front
                continue
            if front.frame.text not in self._filled:
                self._filled[front.frame.text] = list(self._of(front))
            for filling in self._filled[front.frame.text]:
                heappush(waiting, (-filling.merit, next(order), filling))

    def _spaces(self, fillers: Fillers) -> Spaces:
        return {
            name: [(self._worth(f), f) for f in found] for name, found in fillers.items() if found
        }

    def _worth(self, filler: Filler) -> float:
        conveyed = [CONVEYED] if set(filler.conveys) & set(self.quality.senses) else []
        parts = [*filler.parts, *conveyed]
        return self.ratings.lift(parts, "", self.brief.subject, self.quality.main) + filler.favor

    def _suited(self, methods: Sequence[str]) -> Iterator[_Case]:
        own = _own_frames(self.brief.book)
        best: dict[str, float] = {}
        for spaces in (self._words, *(spaces for _, spaces in self._images)):
            for name, space in spaces.items():
                best[name] = max(best.get(name, -inf), *(worth + IN_FRAME for worth, _ in space))
        for frame, notes in self._frames():
            reach, names = _shape(frame.text, frame.needs)
            if ("twist" if reach == "twist" else "frame") in methods and best.keys() >= {*names}:
                favor = FAVOR[reach] * self._is_sure + OWN_FRAME * (frame.text in own)
                base = self.ratings.rating(notes, self.brief.subject, self.quality.main) + favor
                hope = base + sum(map(best.__getitem__, names))
                common = self._is_sure and _suits_any(frame.needs)
                yield _Case(frame, notes, base, hope, favor, common)

    def _frames(self) -> Iterator[tuple[Frame, tuple[str, ...]]]:
        brief = self.brief
        vehicle = brief.vehicle and image_key(brief.vehicle.name)
        derived = "" if brief.offer.listed else f"-derived{brief.offer.sureness}"
        seen = set()
        for distance, sense in (*enumerate(self.quality.senses), (0, ANY)):
            for frame in brief.book.frames_for(sense):
                if (
                    meets(frame.needs, brief.subject.traits)
                    and self._suits_the_mood(frame)
                    and (not vehicle or frame.image == ANY or image_key(frame.image) == vehicle)
                    and frame.text not in seen
                ):
                    seen.add(frame.text)
                    fit = self._fit(frame, sense, distance)
                    yield frame, (f"f:{frame.id}", f"n:{fit}", f"n:{_reach(frame)}{derived}")

    def _suits_the_mood(self, frame: Frame) -> bool:
        """The bereaved get no joke or pun, unless the user asks for a tone."""
        if self.brief.tone:
            return frame.tone == self.brief.tone
        return not self.brief.subject.solemn or (
            frame.tone in SOLEMN_TONES and _reach(frame) != "twist"
        )

    def _fit(self, frame: Frame, sense: str, distance: int) -> str:
        if sense == ANY:
            return "any-quality"
        named = "same" if sense == self.quality.word else self.quality.match
        return f"{named}{distance}-{'first' if frame.qualities[0] == sense else 'also'}"

    def _of(self, case: _Case) -> Iterator[Filling]:
        frame, notes, base, _, favor, common = case
        slots = [
            (_space_name(slot), fitting(frame.skeleton, slot)) for slot in frame.skeleton.slots
        ]
        for image, spaces in self._images if frame.image == ANY else [(frame.image, self._words)]:
            options = (
                [
                    (worth + self.ratings.lift_in(filler.parts, notes[0]), filler)
                    for worth, filler in spaces.get(name, ())
                    if fits(filler)
                ]
                for name, fits in slots
            )
            for choice in product(*options):
                worths, chosen = zip(*choice, strict=True)
                yield Filling(
                    base + sum(worths), frame, self.quality, chosen, notes, image, favor, common
                )


@lru_cache(2)
def _own_frames(book: Book) -> frozenset[str]:
    return frozenset(frame.text for frame in Book(book.folders[1:]).frames)


@cache
def _suits_any(needs: str) -> bool:
    return any(meets(needs, frozenset({kind})) for kind in ("goods", "service"))


def _space_name(slot: Slot) -> str:
    return slot.name if slot.role == "quality" else slot.role or ""


def _reach(frame: Frame) -> str:
    return _shape(frame.text, frame.needs)[0]


@lru_cache(30_000)
def _shape(text: str, needs: str) -> tuple[str, tuple[str, ...]]:
    """How few products a frame's lines could be for, and the spaces that it draws on."""
    names = tuple(map(_space_name, parse_frame(text).slots))
    if TWIST_ROLES.intersection(names):
        return "twist", names
    if SECTORS.intersection(needs.replace("|", " ").split()):
        return "sector", names
    if needs:
        return "trait", names
    return "name-only" if {*names} <= {*NAME_ROLES, "quality", "quality2"} else "anyone", names
