"""Find a table's header, and give its rows by heading."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bonmot.errors import InputError
from bonmot.tables.grids import check_width, grids_in
from bonmot.tables.text import read_bytes

MOST_ROWS = 1_000_000
MOST_BLANK_ROWS = 2**20  # a whole worksheet
LONGEST_HEADING = 60


@dataclass(frozen=True)
class Table:
    rows: list[dict[str, str]]
    numbers: list[int]  # each row's number in a spreadsheet, or its line in JSON Lines


def table_files(paths: Iterable[Path]) -> list[Path]:
    """Each file, and the CSV and TSV files in each folder."""
    return [
        f for path in paths for f in (sorted(path.glob("*.[ct]sv")) if path.is_dir() else [path])
    ]


def read_table(
    path: Path | str,
    required: Sequence[str] = (),
    *,
    any_of: Sequence[str] = (),
    optional: Sequence[str] = (),
    most_rows: int = MOST_ROWS,
) -> list[dict[str, str]]:
    """The rows under the first header that has all of `required` and one of `any_of`.

    Named columns match in any case or spacing and come back under the name asked for.
    Other columns keep their own heading.
    """
    raw = read_bytes(path)
    return parse_table(
        path, raw, required, any_of=any_of, optional=optional, most_rows=most_rows
    ).rows


def parse_table(
    path: Path | str,
    raw: bytes,
    required: Sequence[str] = (),
    *,
    any_of: Sequence[str] = (),
    optional: Sequence[str] = (),
    most_rows: int = MOST_ROWS,
) -> Table:
    """`read_table` for bytes already read, with row numbers. `path` is only for messages."""
    grids = grids_in(path, raw, most_rows)
    wanted = {plain_heading(name): name for name in (*required, *any_of, *optional)}
    clue = plain_heading(required[0]).split()[0] if required else ""  # rules most rows out quickly
    headers = [
        (_likelihood(header, wanted.values(), grid.opening[at + 1 :]), -at, grid, header)
        for grid in grids
        for at, row in enumerate(grid.opening)
        if len(row) >= len(required)
        and clue in "".join(row).casefold()
        and any(header := [wanted.get(plain_heading(cell), cell.strip()) for cell in row])
        and set(required) <= set(header)
        and (not any_of or set(any_of) & set(header))
    ]
    if not headers:
        needs = ", ".join([*required, *([" or ".join(any_of)] if any_of else [])])
        first = next((",".join(row) for grid in grids for row in grid.opening if any(row)), "")
        found = f'It starts with "{first.strip()[:80]}".' if first.strip() else "It is empty."
        raise InputError(f"{path} needs a header row{f' with: {needs}' if needs else ''}. {found}")
    _, before, grid, header = max(headers, key=lambda found: found[:2])
    width = len(header)
    while not header[-1]:  # a spreadsheet exports every column that was ever formatted
        header.pop()
    check_width(path, len(header))
    if twice := [name for name, count in Counter(header).items() if name and count > 1]:
        raise InputError(f'{path} has two columns named "{twice[0]}". Rename or remove one.')
    table = Table([], [])
    for number, row in islice(grid.rows(width), 1 - before, None):
        cells = [cell.strip() for cell in row]
        if any(cells):
            table.numbers.append(number)
            table.rows.append(_record(header, cells))
        if len(table.rows) > most_rows or number > most_rows + MOST_BLANK_ROWS:
            raise InputError(f"{path} is over the limit of {most_rows:,} rows. Split it up.")
    return table


def spreadsheet_text(cell: object) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = ", ".join(cell) if isinstance(cell, list | tuple) else str(cell)
    is_formula = re.match(r"\s*[=+@-]|[\t\r]", text) and not re.fullmatch(r"[+-]?[\d.,]+", text)
    return f"'{text}" if is_formula else text


def plain_heading(heading: str) -> str:
    return re.sub(r"[\W_]+", " ", heading).strip().casefold()


def _likelihood(
    header: list[str], wanted: Iterable[str], below: list[list[str]]
) -> tuple[int, bool, int]:
    """Known names count most. Without any, a header is a row of labels as wide as the rest."""
    if known := len(set(header) & set(wanted)):
        return known, True, len(header)
    labels = all(len(cell) <= LONGEST_HEADING for cell in header)
    even = all(len(row) == len(header) for row in below[:-1] if any(row))
    return 0, labels and even, sum(bool(re.match(r"[^\W\d]", cell)) for cell in header)


def _record(header: list[str], cells: list[str]) -> dict[str, str]:
    if len(cells) == len(header) and all(header):
        return dict(zip(header, cells, strict=True))
    cells += [""] * (len(header) - len(cells))
    header = header + [""] * (len(cells) - len(header))
    return {
        heading or f"column {n}": cell
        for n, (heading, cell) in enumerate(zip(header, cells, strict=True), 1)
        if heading or cell
    }
