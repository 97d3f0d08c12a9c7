"""Boosted trees over a bend's quick measures. They choose the few lines that are worth reading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Signs = Mapping[str, float]


def as_matrix(signs: Sequence[Signs], names: Sequence[str]) -> NDArray[np.float32]:
    columns = {name: at for at, name in enumerate(names)}
    matrix = np.zeros((len(signs), len(names) + 1), np.float32)  # the last is for unknown signs
    for row, found in zip(matrix, signs, strict=True):
        row[[columns.get(name, -1) for name in found]] = list(found.values())
    return matrix[:, :-1]


@dataclass(frozen=True)
class Sifter:
    """The nodes of all trees lie in one array. A leaf leads to itself."""

    names: Sequence[str]
    roots: NDArray[np.intp]
    asks: NDArray[np.intp]
    limits: NDArray[np.float32]
    leads: NDArray[np.intp]  # for each node, the next one at or under its limit, and over it
    values: NDArray[np.float32]

    def rate(self, signs: Sequence[Signs]) -> NDArray[np.float32]:
        matrix, rows = as_matrix(signs, self.names), np.arange(len(signs))[:, None]
        nodes = np.tile(self.roots, (len(signs), 1))
        while True:
            is_over = matrix[rows, self.asks[nodes]] > self.limits[nodes]
            following = self.leads[nodes, is_over.astype(np.intp)]
            if np.array_equal(following, nodes):
                return np.asarray(self.values[nodes].sum(axis=1))
            nodes = following
