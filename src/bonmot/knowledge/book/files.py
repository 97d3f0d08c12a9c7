"""Find and read the files of a book folder."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import rtoml

from bonmot.errors import InputError, reading_shipped
from bonmot.home import DATA
from bonmot.language.words import fold, tidy
from bonmot.tables import read_table, read_text

SHIPPED = DATA / "book"
SECTIONS = {
    "frames": (".tsv", ".csv"),
    "products": (".toml",),
    "adjectives": (".tsv", ".csv"),
    "images": (".tsv", ".csv"),
    "expressions": (".tsv", ".csv"),
    "connections": (".tsv", ".csv"),
    "vehicles": (".tsv", ".csv"),
    "topics": (".tsv", ".csv"),
    "emblems": (".tsv", ".csv"),
}
# Their values are the book's own terms, which a spreadsheet likes to capitalise.
KEYWORD_COLUMNS = frozenset(
    {"quality", "qualities", "needs", "traits", "tone", "class", "kind", "shape", "fame", "aspect"}
)


def section_files(folder: Path, section: str) -> list[Path]:
    """A section is one file, such as frames.tsv, or a folder of them."""
    found = [*folder.glob(f"{section}.*"), *(folder / section).glob("[!.~]*")]
    return sorted(path for path in found if path.suffix.lower() in SECTIONS[section])


def book_files(folder: Path) -> list[Path]:
    files = [path for section in SECTIONS for path in section_files(folder, section)]
    if not files:
        raise InputError(
            f"{folder} is not a book folder. It should hold frames.tsv, products.toml, "
            "topics.tsv or another of the book's tables."
        )
    return files


def read_rows(path: Path, columns: Sequence[str]) -> list[dict[str, str]]:
    if not path.is_relative_to(SHIPPED):
        return [_as_meant(row) for row in read_table(path, columns)]
    # The shipped files are plain, and working out the form of each would slow every start.
    with reading_shipped(path):
        header, *rows = (line.split("\t") for line in path.read_text("utf-8").splitlines() if line)
        return [dict(zip(header, row, strict=True)) for row in rows]


def read_products(path: Path) -> dict[str, dict[str, str]]:
    if path.is_relative_to(SHIPPED):
        with reading_shipped(path):
            return rtoml.load(path)
    try:
        text = "\n".join(read_text(path).replace("\xa0", " ").splitlines())
        tables: dict[str, Any] = rtoml.loads(text)
    except rtoml.TomlParsingError as error:
        raise InputError(f"{path} is not valid TOML: {str(error).splitlines()[0]}.") from error
    for name, table in tables.items():
        if not isinstance(table, dict) or not all(isinstance(cell, str) for cell in table.values()):
            raise InputError(
                f'"{name}" in {path} must be a table of text, as in unit = "sip, cup".'
            )
    return {tidy(name): _as_meant(table) for name, table in tables.items()}


def _as_meant(row: Mapping[str, str]) -> dict[str, str]:
    return {
        name: re.sub(r"\.0?$", "", fold(tidy(cell))) if name in KEYWORD_COLUMNS else tidy(cell)
        for name, cell in row.items()
    }
