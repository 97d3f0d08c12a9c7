"""From a story and a user's expressions to rated lines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest
from itertools import islice

from bonmot.critic.candidate import Candidate
from bonmot.critic.shortlist import Scored, shortlist
from bonmot.headline.bending.bends import Bend, Bender
from bonmot.headline.bending.changes import changed_stretch
from bonmot.headline.bending.expression import parsed
from bonmot.headline.bending.judge import load_judge
from bonmot.headline.bending.prompt import prompt
from bonmot.headline.bending.puns import is_pun
from bonmot.headline.bending.signs import PairSigns, StorySigns
from bonmot.headline.bent import nearest
from bonmot.headline.reading import Reading
from bonmot.neural.encoder import load_encoder

NEAREST_EXPRESSIONS = 6
# A second word is changed in this many lines, if they are sifted this high.
BENT_AGAIN, PROMISING = 1, 1.9
# The reader sees this many lines, and none that is sifted as hopeless.
READ, HOPELESS = 8, 1.72
# Rating points. Puns are broken more often than other lines, but also usable more often.
FOR_PUN = 0.25
# Under this rating, no line is better than a line.
LEAST = 2.3

Passes = Callable[[Candidate], bool]


@dataclass(frozen=True)
class Sifted:
    source: str
    bend: Bend
    rating: float

    @property
    def has_pun(self) -> bool:
        return any(is_pun(swap.gap.old, swap.new) for swap in self.bend.swaps)

    @cached_property
    def candidate(self) -> Candidate:
        swap = changed_stretch(self.source, self.bend.text)
        return Candidate(self.bend.text, "own", source=self.source, swap=swap)


class OwnExpressions:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = list(texts)
        self._vectors = load_encoder().embed(self._texts)

    def best(self, reading: Reading, passes: Passes, n: int, seed: int) -> list[Scored]:
        good = [line for line in self._rated(reading, passes, n) if line.score >= LEAST]
        if len(self._texts) > 1:
            return shortlist(good, n, seed=seed)
        # A shortlist has no source twice, but here there is only one.
        apart = {replace(line, candidate=replace(line.candidate, source="")): line for line in good}
        return [apart[line] for line in shortlist(list(apart), n, seed=seed)]

    def _rated(self, reading: Reading, passes: Passes, n: int) -> Iterator[Scored]:
        bender = Bender(reading)
        story = StorySigns(bender)
        near = nearest(self._texts, self._vectors @ bender.vector, NEAREST_EXPRESSIONS)
        made = [line for text in near for line in _sifted(text, bender, story)]
        ranked = sorted((line for line in made if line.rating > HOPELESS), key=lambda x: -x.rating)
        allowed = (line for line in ranked if passes(line.candidate))
        read = list(islice(allowed, max(READ, n) * min(len(near), 3)))
        prompts = [prompt(reading.story, line.source, line.bend.text) for line in read]
        ratings = load_judge().rate(prompts, [line.rating for line in read])
        scores = {
            (line.source, line.bend.swaps): round(min(5.0, rating + FOR_PUN * line.has_pun), 3)
            for line, rating in zip(read, ratings, strict=True)
        }
        for line in read:
            score = scores[line.source, line.bend.swaps]
            # A second swap that makes the line no better only takes it further from the slogan.
            if score >= scores.get((line.source, line.bend.swaps[:1]), 0):
                yield Scored(line.candidate, score)


def _sifted(text: str, bender: Bender, story: StorySigns) -> list[Sifted]:
    expression = parsed(text)
    signs = PairSigns(expression, story)

    def sift(bends: Iterable[Bend]) -> list[Sifted]:
        listed = list(bends)
        ratings = load_judge().sifter.rate([signs.of(bend) for bend in listed]).tolist()
        return [Sifted(text, *pair) for pair in zip(listed, ratings, strict=True)]

    once = sift(bender.once(expression))
    promising = (line for line in once if line.bend.swaps and line.rating > PROMISING)
    firsts = nlargest(BENT_AGAIN, promising, lambda line: line.rating)
    return [*once, *sift(bender.again(expression, (line.bend for line in firsts)))]
