"""The trained scorer: the rating from 1 to 5 that a judge would give a line."""

import gzip
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json

from bonmot.critic.candidate import Candidate, Subject
from bonmot.critic.part_ratings import PartRatings
from bonmot.errors import SetupError, reading_shipped
from bonmot.home import DATA
from bonmot.neural.encoder import load_encoder

VERSION = 1
SHIPPED = DATA / "critic"
ADAPTER, WEIGHTS = "adapter.safetensors", "weights.json.gz"

Head = Sequence[Sequence[float]]  # two weights for each of the encoder's outputs, then two biases


def prompt(concept: str, property: str, line: str) -> str:
    return f"{concept}, {property}: {line}"


def read(adapter: Path, head: Head, prompts: Sequence[str]) -> NDArray[np.float32]:
    """For each line, the rating that its words suggest, and what they add to its parts' rating."""
    return np.asarray(load_encoder(adapter).pooled(prompts) @ np.array(head[:-1]) + head[-1])


class Scorer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        if not (folder / WEIGHTS).is_file():
            raise SetupError(
                f"{folder} does not hold a critic. Make one with `bonmot train critic`."
            )
        with reading_shipped(folder / WEIGHTS):
            # Twice as fast as `json` on so many keys, and every command waits for them.
            stored = from_json(
                gzip.decompress((folder / WEIGHTS).read_bytes()), cache_strings=False
            )
            if stored["version"] != VERSION:
                raise SetupError(f"The critic in {folder} is from a later Bonmot. Upgrade Bonmot.")
            self.parts = PartRatings(stored["mean"], stored["lifts"])
            self.head: Head = stored["head"]
            self._with_parts, self._without_parts = stored["with_parts"], stored["without_parts"]

    def rate(self, subject: Subject, candidates: Sequence[Candidate]) -> list[float]:
        if not candidates:
            return []
        prompts = [prompt(subject.concept, c.property, c.text) for c in candidates]
        readings = read(self.folder / ADAPTER, self.head, prompts).tolist()
        return [self._blend(r, subject, c) for r, c in zip(readings, candidates, strict=True)]

    def _blend(self, reading: list[float], subject: Subject, candidate: Candidate) -> float:
        by_parts = self.parts.rating(candidate.parts, subject, candidate.quality)
        weights = self._with_parts if candidate.parts else self._without_parts
        score = float(np.dot(weights, [*reading, by_parts, 1])) - candidate.doubt
        return round(min(5.0, max(1.0, score)), 3)


_open = cache(Scorer)


def load_scorer() -> Scorer:
    """The shipped critic, or the one that BONMOT_CRITIC names."""
    return _open(Path(os.environ.get("BONMOT_CRITIC") or SHIPPED).expanduser())
