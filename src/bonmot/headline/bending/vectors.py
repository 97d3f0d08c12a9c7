"""MiniLM's vectors for short texts, kept because the same words come up for story after story."""

from functools import lru_cache

import numpy as np

from bonmot.neural.encoder import load_encoder
from bonmot.neural.index import Vectors


@lru_cache(10_000)
def text_vector(text: str) -> Vectors:
    return np.asarray(load_encoder().embed([text])[0])
