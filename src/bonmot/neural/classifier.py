"""MiniLM with an adapter and a linear head for each question that it was taught to answer."""

import json
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from bonmot.errors import SetupError, reading_shipped
from bonmot.neural.encoder import load_encoder

VERSION = 1
ADAPTER = "adapter.safetensors"
HEADS = "heads.json"

Odds = dict[str, float]


class Classifier:
    def __init__(self, folder: Path) -> None:
        with reading_shipped(folder / HEADS):
            saved = (folder / HEADS).read_bytes()
            stored = json.loads(saved)
            if stored["version"] != VERSION:
                raise SetupError(f"{folder} is from another version of Bonmot. Train it again.")
            self._heads = {
                question: (list(head), np.array(list(head.values()), np.float32))
                for question, head in stored["heads"].items()
            }
        self.checksum = zlib.crc32(saved)
        self._adapter = folder / ADAPTER

    def read(self, texts: Sequence[str]) -> list[dict[str, Odds]]:
        """For each text and question, the probability of each label."""
        if not texts:
            return []
        vectors = load_encoder(self._adapter).pooled(texts)
        answers: list[dict[str, Odds]] = [{} for _ in texts]
        for question, (labels, weights) in self._heads.items():
            logits = vectors @ weights[:, :-1].T + weights[:, -1]
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            odds /= odds.sum(axis=1, keepdims=True)
            for answer, row in zip(answers, odds.tolist(), strict=True):
                answer[question] = dict(zip(labels, row, strict=True))
        return answers


def likeliest(odds: Odds) -> str:
    return max(odds, key=odds.__getitem__)


@cache
def load_classifier(folder: Path) -> Classifier:
    return Classifier(folder)
