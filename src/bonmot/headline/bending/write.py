"""From a story and a user's expressions to rated lines."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from bonmot.critic.candidate import Candidate
from bonmot.critic.shortlist import Scored, shortlist
from bonmot.headline.bending.bends import Bend, bends
from bonmot.headline.bending.expression import parsed
from bonmot.headline.bending.judge import load_judge
from bonmot.headline.bending.pieces import pieces_of
from bonmot.headline.bending.prompt import prompt
from bonmot.headline.bending.signs import AFFINITY, PairSigns, Signs, StorySigns, text_vector
from bonmot.headline.bent import nearest
from bonmot.headline.reading import Reading
from bonmot.neural.encoder import load_encoder

NEAREST_EXPRESSIONS = 12
# The reader is the slow part: it sees this many lines, and none that is sifted as hopeless.
READ, HOPELESS = 8, 1.65
# Under this rating, no line is better than a line.
LEAST = 2.65
# The rated lines were of slogans and stories that were already close, so the judge has not
# learned how much that matters. Set by hand, in rating points.
PER_AFFINITY = 7.0

Passes = Callable[[Candidate], bool]


def signed_bends(texts: Sequence[str], story: StorySigns) -> Iterator[tuple[str, Bend, Signs]]:
    pieces = pieces_of(story.reading)
    for expression in map(parsed, texts):
        signs = PairSigns(expression, story)
        for bend in bends(expression, pieces, story.reading):
            yield expression.text, bend, signs.of(bend)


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
        cosines = self._vectors @ text_vector(reading.story.text)
        near = list(nearest(self._texts, cosines, NEAREST_EXPRESSIONS))
        sources, made, signs = zip(*signed_bends(near, StorySigns(reading)), strict=True)
        judge = load_judge()
        sifted = judge.sifter.rate(signs)
        ranked = ((_candidate(sources[at], made[at]), at) for at in np.argsort(-sifted).tolist())
        hopeful = (pair for pair in ranked if sifted[pair[1]] > HOPELESS and passes(pair[0]))
        read = dict(islice(hopeful, max(READ, n) * min(len(near), 3)))
        prompts = [prompt(reading.story, line.source, line.text) for line in read]
        ratings = judge.rate(prompts, sifted[list(read.values())].tolist())
        for (line, at), rating in zip(read.items(), ratings, strict=True):
            yield Scored(line, round(min(5.0, rating + PER_AFFINITY * signs[at][AFFINITY]), 3))


def _candidate(source: str, bend: Bend) -> Candidate:
    swap = (bend.old, bend.new) if bend.new else None
    return Candidate(bend.text, "own", source=source, swap=swap)
