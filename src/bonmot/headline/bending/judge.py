"""Rate bent lines in two steps: the sifter sees them all, and RoBERTa reads the best."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from bonmot.errors import SetupError, reading_shipped
from bonmot.headline.bending.sifter import Sifter
from bonmot.headline.classifier import Floats
from bonmot.headline.events import FOLDER
from bonmot.neural.encoder import load_larger

VERSION = 2
# The last six of its layers would cost a third more time, and serve only to fill blanks.
MODEL, LAYERS = "FacebookAI/roberta-large", 18
ADAPTER, WEIGHTS = "reader.safetensors", "weights.npz"
SIFTER_ARRAYS = ("roots", "asks", "limits", "leads", "values")


def read(adapter: Path, head: Floats, prompts: Sequence[str]) -> Floats:
    vectors = load_larger(MODEL, adapter, LAYERS).pooled(prompts)
    return np.asarray(vectors @ head[:-1] + head[-1])


class Judge:
    def __init__(self, folder: Path) -> None:
        with reading_shipped(folder / WEIGHTS):
            stored = dict(np.load(folder / WEIGHTS))
        if stored["version"] != VERSION:
            raise SetupError(f"{folder} does not match this Bonmot. Install Bonmot again.")
        self.sifter = Sifter(stored["names"].tolist(), *(stored[name] for name in SIFTER_ARRAYS))
        self._adapter, self._head, self._blend = folder / ADAPTER, stored["head"], stored["blend"]

    def rate(self, prompts: Sequence[str], sifted: Sequence[float]) -> list[float]:
        """From 1 to 5."""
        if not prompts:
            return []
        opinions = [read(self._adapter, self._head, prompts), sifted, np.ones(len(prompts))]
        return [round(score, 3) for score in (self._blend @ opinions).clip(1, 5).tolist()]


@cache
def load_judge() -> Judge:
    return Judge(FOLDER / "bending")
