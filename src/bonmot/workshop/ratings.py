"""The rating cell of a table of lines."""

from collections.abc import Mapping
from pathlib import Path

from bonmot.errors import InputError


def rating_in(row: Mapping[str, str], path: Path) -> int:
    """From 1 to 5, or 0 for a line that is not rated yet."""
    cell = row["rating"].removesuffix(".0")
    if cell not in ("", "1", "2", "3", "4", "5"):
        raise InputError(f'"{row["line"]}" in {path} is rated "{row["rating"]}", not 1 to 5.')
    return int(cell or 0)
