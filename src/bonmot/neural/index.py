"""Find the nearest in meaning among fixed texts, whose vectors are worked out once and kept."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bonmot.home import install_once, reading_model
from bonmot.neural.encoder import load_encoder

Vectors = NDArray[np.float32]


def sentence_vectors(texts: Sequence[str]) -> Vectors:
    return load_encoder().embed(texts)


class Index:
    def __init__(
        self,
        texts: Sequence[str],
        embed: Callable[[Sequence[str]], Vectors] = sentence_vectors,
        source: str = "",
    ) -> None:
        """`source` names where another `embed` gets its vectors, to keep them apart on disk."""

        def fill(folder: Path) -> None:
            np.save(folder / "vectors.npy", embed(texts))

        self._embed = embed
        checksum = zlib.crc32("\n".join([source, *texts]).encode())
        folder = install_once(f"index-{checksum:08x}", fill)
        with reading_model(folder):
            self._vectors = np.load(folder / "vectors.npy")

    def cosines(self, text: str) -> Vectors:
        return np.asarray(self._vectors @ self._embed([text])[0])
