"""Run a job on one input, or on each row of a batch."""

import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from bonmot.cli.options import Format
from bonmot.cli.printing import PRINTERS
from bonmot.cli.process import resumable
from bonmot.cli.resuming import OutputFile, output_file
from bonmot.cli.workers import Row, served
from bonmot.errors import InputError, OptionError
from bonmot.neural.no_torch import leave_out_torch
from bonmot.results import Result
from bonmot.tables import read_table

MOST_ROWS = 100_000

Job = Callable[..., Result]
Inputs = Mapping[str, str | None]


@dataclass(frozen=True)
class Bulk:
    file: Path | None = None
    scheduler: str | None = None
    workers: int | None = None


def run(
    job: Job,
    inputs: Inputs,
    batch: Path | None,
    output: Format,
    *,
    needs_one_of: Sequence[str],
    bulk: Bulk = Bulk(),
) -> None:
    """`inputs` are the job's batch columns as typed. In a batch, they fill the empty cells."""
    leave_out_torch()
    if batch is not None:
        run_rows(job, inputs, _rows(batch, inputs, needs_one_of), output, bulk)
    elif bulk != Bulk():
        raise OptionError("--output, --scheduler and --workers go with --batch FILE.")
    else:
        result = job(**{name: value or "" for name, value in inputs.items()})
        PRINTERS[output]([result], [*result.input], False)


def run_rows(job: Job, inputs: Inputs, rows: Sequence[Row], output: Format, bulk: Bulk) -> None:
    if not bulk.file:
        _print_rows(job, inputs, rows, output, bulk, None)
        return
    asked = repr((getattr(job, "keywords", {}), inputs, rows, output))
    with resumable(), output_file(bulk.file, hashlib.sha256(asked.encode()).hexdigest()) as file:
        _print_rows(job, inputs, rows, output, bulk, file)


def _print_rows(
    job: Job,
    inputs: Inputs,
    rows: Sequence[Row],
    output: Format,
    bulk: Bulk,
    file: OutputFile | None,
) -> None:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    done = file.rows_done if file else 0

    def print_all(results: Iterable[Result]) -> None:
        PRINTERS[output](results, columns, True)

    each = served(partial(_serve, job, inputs), rows[done:], bulk.scheduler, bulk.workers)
    with closing(each):
        # A bad option shows on the first row, before anything is written.
        results: Iterable[Result] = chain(list(islice(each, 1)), each)
        if sys.stderr.isatty() and (file or not sys.stdout.isatty()):
            results = _with_progress(results, done, len(rows))
        if file:
            # Without the byte-order mark, Excel misreads accents.
            file.write(print_all, results, "utf-8-sig" if output == Format.CSV else "utf-8")
            print(f"{len(rows):,} rows are in {file.path}.", file=sys.stderr)
        else:
            print_all(results)


def _rows(batch: Path, inputs: Inputs, needs_one_of: Sequence[str]) -> list[Row]:
    rows = read_table(batch, any_of=needs_one_of, optional=list(inputs), most_rows=MOST_ROWS)
    if not rows:
        raise InputError(f"{batch} has a header but no rows.")
    return rows


def _serve(job: Job, inputs: Inputs, row: Row) -> Result:
    try:
        result = job(**{name: row.get(name) or value or "" for name, value in inputs.items()})
    except OptionError:
        raise
    except InputError as error:
        return Result(row, skipped=str(error))
    return replace(result, input=row)


def _with_progress(results: Iterable[Result], done: int, total: int) -> Iterator[Result]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False) as progress:
        yield from progress.track(results, total, completed=done, description="Writing")
