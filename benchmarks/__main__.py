"""Time Bonmot's jobs beside their baselines, and print the results as Markdown."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from pkgutil import resolve_name
from time import perf_counter

from benchmarks import report
from benchmarks.comparing import compare
from benchmarks.inputs import Inputs, Lacking
from benchmarks.jobs import JOBS
from benchmarks.processes import Failed
from bonmot.errors import BonmotError
from bonmot.neural.no_torch import leave_out_torch

# Figures that are not a job's cold and warm times.
OTHERS = {
    "build": "building:build",
    "search": "searching:search",
    "chat-share": "chatting:chat_share",
    "server": "serving:server",
}
NAMES = [*JOBS, *OTHERS]


def section(name: str, inputs: Inputs) -> str:
    leave_out_torch()
    if name in JOBS:
        tables: Iterator[report.Table] = compare(JOBS[name](inputs), inputs.quick)
    else:
        tables = resolve_name(f"benchmarks.{OTHERS[name]}")(inputs)
    return "\n\n".join([f"### {name}", *map(str, tables)]) + "\n"


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("jobs", nargs="*", metavar="JOB", help=f"by default, all of: {', '.join(NAMES)}")
    add("--news", type=Path, help="a table of 220 or more stories: title, description")
    add("--reviews", type=Path, help="a table of 3,500 or more reviews")
    add("--text-column", default=Inputs.text_column, help="the column that holds the reviews")
    add("--topic", default=Inputs.topic, help="a word that the reviews use, to find opinions on")
    add("--corpus", type=Path, help="a text file of 600,000 or more words")
    add("--out", type=Path, help="a folder to save each job's tables in, as soon as it ends")
    add("--quick", action="store_true", help="tiny inputs, only to see that everything runs")
    asked = parser.parse_args()
    if unknown := [name for name in asked.jobs if name not in NAMES]:
        parser.error(f"{unknown[0]} is not one of: {', '.join(NAMES)}")
    return asked


def main() -> int:
    asked = vars(options())
    names, out = asked.pop("jobs") or NAMES, asked.pop("out")
    trial = "\n\n**These are from --quick, and mean nothing.**" if asked["quick"] else ""
    print(f"{report.machine()}\n{report.LEGEND}{trial}\n", flush=True)
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            start = perf_counter()
            try:
                # A process of its own, since on Linux a child's peak memory starts at its parent's.
                with ProcessPoolExecutor(1, get_context("fork")) as process:
                    text = process.submit(section, name, Inputs(Path(folder), **asked)).result()
            except (Lacking, Failed, BonmotError) as error:
                print(f"{name} was not timed. {error}", file=sys.stderr)
                failures += 1
                continue
            print(text, flush=True)
            print(f"{name} took {perf_counter() - start:.0f} s.", file=sys.stderr)
            if out:
                out.mkdir(parents=True, exist_ok=True)
                (out / f"{name}.md").write_text(text, "utf-8")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
