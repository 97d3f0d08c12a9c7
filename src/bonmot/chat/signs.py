"""A second opinion on self-harm: the nearest of some known signs, and of their harmless likes."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bonmot.home import DATA
from bonmot.neural.index import Index
from bonmot.tables import read_table


@cache
def _known() -> tuple[NDArray[np.bool_], Index]:
    rows = read_table(DATA / "chat" / "signs.tsv", ("text", "sign"))
    texts = [row["text"].replace("'", "") for row in rows]
    return np.array([row["sign"] == "yes" for row in rows]), Index(texts)


def nearest_sign(parts: Sequence[str]) -> tuple[float, bool]:
    """Its cosine with any part of a turn, and whether nothing harmless is nearer to that part."""
    is_sign, index = _known()
    found = (index.cosines(part) for part in parts)
    return max((float(row[is_sign].max()), bool(is_sign[row.argmax()])) for row in found)
