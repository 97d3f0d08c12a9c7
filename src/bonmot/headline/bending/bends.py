"""Every way in which an expression can be changed for a story."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from bonmot.headline.bending.expression import Expression, Gap
from bonmot.headline.bending.pieces import pieces_of
from bonmot.headline.bending.puns import Pun, is_heard_as, puns_for
from bonmot.headline.bending.suggester import Chances, evoking, load_suggester, swapping
from bonmot.headline.bending.vectors import text_vector
from bonmot.headline.events import events
from bonmot.headline.guard import IMPERSONAL, is_barred
from bonmot.headline.reading import Reading
from bonmot.knowledge.pack import load_pack
from bonmot.language.inflect import head, plural, singular
from bonmot.language.words import FUNCTION_WORDS, all_stems, has_phrase, words
from bonmot.twist.by_syntax import opened, replaced

# How many of each kind are tried in a gap.
PUNS, HEARD, OWN, SUGGESTED, PHRASES, NAMES, SECOND = 4, 2, 3, 6, 2, 1, 3
# A word's log chance in the gap is added to this times its log chance for the story alone.
EVOKES = 0.3
# So many of the words that a story brings to mind are tried for their sound.
EVOKED = 40
# A listed pun's aptness is its cues' cosine with the story, and this for a cue that the story has.
CUED, LEAST_APT = 0.15, 0.2

# A way to make a swap, its words from the best down, and how many of them to take.
Offer = tuple[str, Iterable[str], int]


@dataclass(frozen=True)
class Swap:
    way: str
    gap: Gap
    new: str
    chance: float  # the suggester's, as a log


@dataclass(frozen=True)
class Bend:
    text: str
    swaps: tuple[Swap, ...] = ()


class Bender:
    """Bends expressions to one story."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self._pieces = reading, pieces_of(reading)
        self._suggester = load_suggester()
        (self.evoked,) = self._suggester.chances([evoking(reading.story)])
        self.vector = text_vector(reading.story.text)
        self._in_mind = self._suggester.best(self.evoked.logits, EVOKED)
        self._said = words(reading.story.text)
        self._people = {name.short for name in reading.names if name.label not in IMPERSONAL}

    def once(self, expression: Expression) -> list[Bend]:
        """The expression as it is, and with each swap that is worth trying."""
        plain = Bend(expression.text)
        small = [gap for gap in expression.small_words if self._puns(gap) or self._heard(gap)]
        gaps = [*expression.gaps, *small]
        made = [plain]
        for gap, chances in zip(gaps, self._chances([(plain, gap) for gap in gaps]), strict=True):
            made += self._swapped(expression, plain, gap, chances, self._offers(gap, chances))
        return _distinct(made)

    def again(self, expression: Expression, firsts: Iterable[Bend]) -> list[Bend]:
        """A second word changed, so that the rest of the line suits the first."""
        if not expression.can_lose_two:
            return []
        open_gaps = [
            (first, gap)
            for first in firsts
            for gap in expression.gaps
            if " " not in gap.old and gap.old not in first.swaps[0].gap.old.split()
        ]
        made: list[Bend] = []
        for (first, gap), chances in zip(open_gaps, self._chances(open_gaps), strict=True):
            offers = [("pun", self._puns(gap), 1), ("word", self._likely(chances), SECOND)]
            made += self._swapped(expression, first, gap, chances, offers)
        return _distinct(made)

    def _chances(self, gaps: Iterable[tuple[Bend, Gap]]) -> list[Chances]:
        story = self.reading.story
        return self._suggester.chances([swapping(story, line.text, gap.old) for line, gap in gaps])

    def _offers(self, gap: Gap, chances: Chances) -> Iterator[Offer]:
        yield "pun", self._puns(gap), PUNS
        yield "sound", sorted(self._heard(gap), key=chances.of, reverse=True), HEARD
        if not gap.slot:
            return
        yield "own", sorted(self._forms(gap), key=chances.of, reverse=True), OWN
        yield "word", self._likely(chances), SUGGESTED // len(gap.old.split())
        if gap.slot.pos == "noun":
            phrases = [form for k in self._pieces.phrases for form in (k.written, k.lemma)]
            yield "phrase", sorted(phrases, key=chances.of, reverse=True), PHRASES
            yield "name", sorted(self._pieces.names, key=chances.of, reverse=True), NAMES

    def _likely(self, chances: Chances) -> list[str]:
        return self._suggester.best(chances.logits + EVOKES * self.evoked.logits, 4 * SUGGESTED)

    def cues_in_story(self, pun: Pun) -> list[str]:
        return [cue for cue in (pun.new, *pun.cues) if has_phrase(self._said, words(cue))]

    def aptness(self, pun: Pun) -> float:
        cued = min(2, len(self.cues_in_story(pun)))
        return float(self.vector @ text_vector(pun.about)) + CUED * cued

    def _puns(self, gap: Gap) -> list[str]:
        """A name must be the story's own."""
        text = self.reading.story.text
        usable = (pun for pun in puns_for(gap) if pun.new.islower() or pun.new in text)
        apt = {pun.new: self.aptness(pun) for pun in usable}
        return sorted((new for new in apt if apt[new] >= LEAST_APT), key=lambda new: -apt[new])

    def _heard(self, gap: Gap) -> list[str]:
        """The story's own words and names that sound like the old one: "Ready when EU are"."""
        own = dict.fromkeys([*self._forms(gap), *self._pieces.names, *self._in_mind])
        return [new for new in own if " " not in gap.old and is_heard_as(gap.old, new)]

    def _forms(self, gap: Gap) -> list[str]:
        forms = []
        for word in self._pieces.words:
            forms += [word.written, word.lemma, *[plural(word.lemma)] * (word.pos == "noun")]
            if gap.slot and gap.slot.pos == word.pos:
                forms.append(gap.slot.inflected(word.lemma))
        return [form for form in dict.fromkeys(forms) if " " not in form]

    def _swapped(
        self,
        expression: Expression,
        line: Bend,
        gap: Gap,
        chances: Chances,
        offers: Iterable[Offer],
    ) -> Iterator[Bend]:
        # "The best lager" has nothing to gain from a story's "best".
        said = (expression.stems | all_stems(line.text)) - FUNCTION_WORDS
        for way, offered, most in offers:
            fresh = (new for new in offered if not all_stems(new) & said and not is_barred(new))
            for new in islice((new for new in fresh if not self._slights(gap, new)), most):
                text = _cased(replaced(line.text, gap.old, new), expression)
                if all(name in text for name in expression.names):
                    yield Bend(text, (*line.swaps, Swap(way, gap, new, chances.of(new))))

    def _slights(self, gap: Gap, new: str) -> bool:
        """By making a thing of someone ("Waitress lickin' good"), or a boast of their bad day."""
        is_named = new in self._people
        is_noun = not gap.slot or gap.slot.pos == "noun"
        if not is_named and not (is_noun and _is_human(singular(head(new)))):
            return False
        if events()[self.reading.event].mood == "-":
            return True
        is_pun_on_name = is_named and is_heard_as(gap.old, new)
        return gap.slot is not None and not _is_human(gap.slot.lemma) and not is_pun_on_name


def _is_human(noun: str) -> bool:
    return load_pack().noun_class(noun) == "noun.person"


def _cased(line: str, expression: Expression) -> str:
    if expression.text.isupper():
        return line.upper()
    if len(said := expression.text.split()) > 1 and not any(word[0].islower() for word in said):
        return " ".join(map(opened, line.split()))
    return line if expression.text.islower() else opened(line)


def _distinct(bends: Iterable[Bend]) -> list[Bend]:
    """Each line once, by the first way that makes it."""
    found: dict[str, Bend] = {}
    for bend in bends:
        found.setdefault(bend.text.lower(), bend)
    return list(found.values())
