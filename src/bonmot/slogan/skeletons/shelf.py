"""Skeletons on disk: the shipped ones, which need no parser, and those of a user's slogans."""

import json
from collections.abc import Iterable
from dataclasses import astuple
from functools import cache
from pathlib import Path

from bonmot.errors import reading_shipped
from bonmot.home import DATA
from bonmot.knowledge.skeleton import Link, Skeleton, Slot

SLOGANS = DATA / "skeletons" / "slogans.txt"
SHIPPED = DATA / "skeletons" / "skeletons.jsonl"


def pattern(skeleton: Skeleton) -> str:
    """As in "{virtue:NN} in every {unit:NN}.". A slot with no role is the paper's ***."""
    return "".join(
        f"{{{piece.role or '***'}:{piece.tag}}}" if isinstance(piece, Slot) else str(piece)
        for piece in skeleton.pieces
    )


def write_skeletons(skeletons: Iterable[Skeleton], path: Path) -> None:
    rows = ([astuple(p) if isinstance(p, Slot) else p for p in each.pieces] for each in skeletons)
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")


def read_skeletons(path: Path) -> list[Skeleton]:
    with reading_shipped(path):
        rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        return [Skeleton(tuple(p if isinstance(p, str) else _slot(*p) for p in r)) for r in rows]


def _slot(name: str, tag: str, role: str | None, links: list[tuple[str, str, bool, bool]]) -> Slot:
    return Slot(name, tag, role, tuple(Link(*link) for link in links))


@cache
def shipped_skeletons() -> list[Skeleton]:
    return read_skeletons(SHIPPED)
