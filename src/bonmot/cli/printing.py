"""Print results as a table, JSON lines or CSV. Notices go to standard error."""

import csv
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence

from bonmot.cli.options import Format
from bonmot.results import Line, Result
from bonmot.tables import spreadsheet_text

WIDEST_LINE = 60


def print_json(results: Iterable[Result], columns: Sequence[str], batch: bool) -> None:
    for result in results:
        print(json.dumps(result.to_dict(), ensure_ascii=False), flush=True)


def print_csv(results: Iterable[Result], columns: Sequence[str], batch: bool) -> None:
    own = ["rank", "text", "score", "method", "why", "skipped", "chars"]
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(
        [spreadsheet_text(f"input {name}" if name in own else name) for name in columns] + own
    )
    for result in results:
        notices(result.notes)
        given = [spreadsheet_text(result.input.get(name, "")) for name in columns]
        for rank, line in enumerate(result, 1):
            cells = [
                rank,
                spreadsheet_text(line.text),
                line.score,
                line.method,
                spreadsheet_text(reason(line)),
                "",
                len(line.text),
            ]
            writer.writerow(given + cells)
        if not result.lines:
            writer.writerow([*given, *[""] * 5, spreadsheet_text(result.skipped or ""), ""])
        sys.stdout.flush()


def print_table(results: Iterable[Result], columns: Sequence[str], batch: bool) -> None:
    for result in results:
        if batch:
            given = " | ".join(str(cell) for cell in result.input.values() if cell)
            print(f"\n{_printable(textwrap.shorten(given, 100))}")
        notices([_understood(result), *result.notes])
        _print_lines(result)


def print_stories(results: Iterable[Result]) -> None:
    """Each story's own title and link, over its headlines."""
    for at, result in enumerate(results):
        given = result.input
        title = given.get("title") or given.get("headline") or given.get("feed") or "(no title)"
        heading = filter(None, (title, given.get("link") or given.get("url")))
        print("\n" * bool(at) + "\n".join(map(_printable, heading)))
        _print_lines(result)


def _print_lines(result: Result) -> None:
    if result.skipped:
        print(_printable(f"Skipped: {result.skipped}"), flush=True)
    width = min(WIDEST_LINE, max((len(line.text) for line in result), default=0))
    for rank, line in enumerate(result, 1):
        row = f"{rank:2}. {line.text:{width}}  {line.score:.2f}  "
        print(_printable(row) + _beside(_printable(reason(line)), len(row)), flush=True)


def _beside(why: str, indent: int) -> str:
    fits = not sys.stdout.isatty() or indent + len(why) <= shutil.get_terminal_size().columns
    return why if fits else f"\n      {why}"


def reason(line: Line) -> str:
    """The part of `why` that is worth a glance."""
    why = line.why
    told = [why.get("verdict") or why.get("metaphor") or why.get("reason") or ""]
    if why.get("near"):
        told.append(f"near {why['near']}")
    return "; ".join(filter(None, told))


def _understood(result: Result) -> str:
    """Only where more was read into the input than was typed."""
    found, given = result.understood, result.input
    if not (
        given.get("about")
        or "like" in found
        or ("properties" in found and not given.get("property"))
    ):
        return ""
    shown = (
        f"{name}: {value if isinstance(value, str) else ', '.join(value)}"
        for name, value in found.items()
    )
    return f"Read as {'; '.join(shown)}"


def notices(notes: Iterable[str]) -> None:
    for note in filter(None, notes):
        print(_printable(note), file=sys.stderr)


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


PRINTERS: dict[Format, Callable[[Iterable[Result], Sequence[str], bool], None]] = {
    Format.TABLE: print_table,
    Format.JSON: print_json,
    Format.CSV: print_csv,
}
