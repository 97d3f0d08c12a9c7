"""The ways to read a file as rows of cells, before it is known which row is the header."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, time
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from bonmot.errors import InputError
from bonmot.tables.text import MAX_FILE_BYTES, decoded

WORKBOOK = b"PK\x03\x04"
# A workbook's XML is several times the size of the text in it.
MOST_UNZIPPED = 4 * MAX_FILE_BYTES
MOST_COLUMNS = 2000
HEADER_WITHIN_ROWS = 30
DELIMITERS = ",\t;|"

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")

NumberedRows = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class Grid:
    """One way to read a file as cells: a delimiter, a worksheet, or its JSON objects."""

    opening: list[list[str]]
    rows: Callable[[int], NumberedRows]  # takes the header's width


def grids_in(path: Path | str, raw: bytes, most_rows: int) -> list[Grid]:
    if raw.startswith(WORKBOOK):
        return _worksheets(path, raw)
    text = decoded(path, raw)
    if re.match(r'(?:(?:#|//).*\n)?\s*(?:\[\s*)?\{\s*["}]', text):
        return [_json_grid(path, text, most_rows)]
    return [
        Grid(_opening_rows(text, delimiter), partial(_delimited_rows, path, text, delimiter))
        for delimiter in DELIMITERS
        if delimiter in text or delimiter == ","
    ]


def check_width(path: Path | str, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"{path} has {columns:,} columns; the limit is {MOST_COLUMNS:,}.")


def _lines(text: str, start: int = 0) -> Iterator[str]:
    """Unlike StringIO and splitlines, this makes no copy of a large file."""
    return (found[0] for found in _LINE.finditer(text, start))


def _opening_rows(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(_lines(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
    return list(islice(reader, HEADER_WITHIN_ROWS))


def _delimited_rows(path: Path | str, text: str, delimiter: str, width: int) -> NumberedRows:
    for number, (line, row) in enumerate(_split(path, text, delimiter, width), 1):
        if any(cell.strip() for cell in row[width:]):
            raise InputError(
                f"Line {line} of {path} has more cells than the header. "
                f"Put quotation marks around any text that holds {delimiter!r}."
            )
        yield number, row


def _split(path: Path | str, text: str, delimiter: str, width: int) -> NumberedRows:
    """Each row, with the line that it starts on."""
    cells = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    if delimiter == "\t" and _is_unquoted(text, width):
        cells = partial(cells, quoting=csv.QUOTE_NONE)
    start = skipped = 0
    while True:
        # Unless it is strict, the reader lets a stray quotation mark swallow the rows after it.
        reader, read = cells(_lines(text, start), strict=True), 0
        try:
            for row in reader:
                yield skipped + read + 1, row
                read = reader.line_num
            return
        except csv.Error as error:
            bad = next(islice(_LINE.finditer(text, start), read, None))
            start, skipped = bad.end(), skipped + read + 1
            after = next(filter(str.strip, _lines(text, start)), "")
            if not (alone := _alone(bad[0], after, delimiter, width)):
                raise InputError(
                    f"Line {skipped} of {path} cannot be read ({error}). "
                    "Look for a quotation mark that is not closed."
                ) from error
            yield skipped, alone


def _alone(line: str, after: str, delimiter: str, width: int) -> list[str] | None:
    """A line with a stray quotation mark, if it is plain that the row ends with the line."""
    try:
        row, following = (next(csv.reader([text], delimiter=delimiter)) for text in (line, after))
    except csv.Error:
        return None
    is_closed = line.count('"') % 2 == 0
    is_whole = len(row) == width or delimiter not in row[-1]
    return row if is_whole and (is_closed or len(following) == width > 1) else None


def _is_unquoted(text: str, width: int) -> bool:
    """Databases export TSV with a row to a line, where a quotation mark is only a character."""
    return (
        width > 1
        and '"' in text
        and re.search(r'(?:^|[\t\n]) *"(?!(?:[^"\t\n]|"")*+"(?:[\t\r\n]|$))', text) is not None
        and all(line.count("\t") == width - 1 for line in _lines(text) if line.strip())
    )


def _json_grid(path: Path | str, text: str, most_rows: int) -> Grid:
    """JSON Lines, or one array of objects. A nested key is read as "outer.inner"."""
    is_array = re.match(r"\s*\[", text)
    records: dict[int, dict[str, str]] = {}
    lines = enumerate([text] if is_array else _lines(text), 1)
    # One row past the limit is enough for the file to be refused.
    for number, line in islice((each for each in lines if each[1].strip()), most_rows + 1):
        try:
            found = json.loads(line)
            for at, record in enumerate(found[: most_rows + 1] if is_array else [found], number):
                records[at] = dict(_flattened(record))
        except (ValueError, AttributeError, RecursionError) as error:
            raise InputError(
                f"Line {number + getattr(error, 'lineno', 1) - 1 if is_array else number} of "
                f"{path} is not a JSON object. JSON Lines has one whole object on each line."
            ) from error
    header = list(dict.fromkeys(name for record in records.values() for name in record))
    check_width(path, len(header))

    def rows(width: int) -> NumberedRows:
        yield 0, header
        for number, record in records.items():
            yield number, [record.get(name, "") for name in header]

    return Grid([header], rows)


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, _cell(value)


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def _worksheets(path: Path | str, raw: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    def rows(sheet: Any, width: int = 0) -> NumberedRows:
        sheet.reset_dimensions()  # some exporters state a wrong size
        with _reading_workbook(path):
            for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
                yield number, [*map(_cell, row)]

    # They are about styles and extensions, which are not read.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _reading_workbook(path):
        parts = zipfile.ZipFile(io.BytesIO(raw)).infolist()
        if sum(part.file_size for part in parts) > MOST_UNZIPPED:
            raise InputError(
                f"{path} unpacks to over the limit of {MOST_UNZIPPED / 1e6:g} MB. Split it up."
            )
        sheets = load_workbook(io.BytesIO(raw), read_only=True, data_only=True).worksheets
    return [
        Grid([row for _, row in islice(rows(sheet), HEADER_WITHIN_ROWS)], partial(rows, sheet))
        for sheet in sheets
    ]


@contextmanager
def _reading_workbook(path: Path | str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl passes on whatever its ZIP and XML readers raise
        raise InputError(
            f"{path} is not a text file or an xlsx workbook. Save it as CSV or xlsx."
        ) from error
