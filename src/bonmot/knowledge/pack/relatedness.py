"""Relatedness. Each row of ω sums to 1, so ω(a, b) is not ω(b, a)."""

import numpy as np
from numpy.typing import ArrayLike

from bonmot.knowledge.pack.words import Ranked, Word, Words
from bonmot.knowledge.storage import Floats, Ids


class Relatedness(Words):
    def related(self, word: Word, n: int = 50) -> Ranked:
        ids, weights = self.related_ids(word, n)
        return self._named(ids, weights)

    def related_ids(self, word: Word, n: int | None = None) -> tuple[Ids, Floats]:
        ids, weights = self.store.table("omega").ranked(self.index(word))
        return ids[:n], weights[:n]

    def omega(self, a: Word, b: Word) -> float:
        return float(self.omegas(self.index(a), self.index(b)))

    def omegas(self, a: ArrayLike, b: ArrayLike) -> Floats:
        """ω(a, b) for ids broadcast together: `omegas(ids[:, None], ids)` is a matrix."""
        return self.store.table("omega").values(a, b)

    def omega_row(self, word: Word) -> Floats:
        """ω(word, t) for every id t."""
        ids, values = self.store.table("omega").row(self.index(word))
        dense = np.zeros(len(self), np.float32)
        dense[ids] = values
        return dense
