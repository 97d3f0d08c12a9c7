"""The pack: compiled word statistics. docs/pack.md says how each is made.

Words are lower-case lemmas, commonest first. Methods take a word or its id, and the vectorised
ones take arrays of ids. An unknown word has id -1 and gives zero or nothing, so test `word in
pack` to tell "unknown" from "nothing found".
"""

import os
from functools import cache
from pathlib import Path

from bonmot.home import DATA
from bonmot.knowledge.pack.images import Images
from bonmot.knowledge.pack.relatedness import Relatedness
from bonmot.knowledge.pack.surface import DISCOUNT, END, START, Surface
from bonmot.knowledge.pack.syntax import Syntax
from bonmot.knowledge.pack.wordnet import Links
from bonmot.knowledge.pack.words import CLASSES, OPEN_CLASSES, Flag, Ranked, Word

__all__ = [
    "CLASSES", "DISCOUNT", "END", "OPEN_CLASSES", "SHIPPED", "START",
    "Flag", "Pack", "Ranked", "Word", "load_pack", "pack_folder",
]  # fmt: skip

SHIPPED = DATA / "pack"


class Pack(Relatedness, Images, Syntax, Surface, Links):
    """Every part of the pack in a folder, over one list of words."""


def pack_folder() -> Path:
    return _folder(os.environ.get("BONMOT_PACK"))


def load_pack() -> Pack:
    """The shipped pack, or the one that BONMOT_PACK names."""
    return _open(pack_folder())


@cache  # some callers ask for the pack once a word
def _folder(named: str | None) -> Path:
    return Path(named or SHIPPED).expanduser()


_open = cache(Pack)
