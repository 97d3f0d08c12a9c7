"""Results as Markdown."""

import os
import platform
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.jobs import TIMES, Job
from benchmarks.timing import Timing

LEGEND = """\
Cold is from the start of a new process to its last answer. For HTTP that process is the server,
so it includes building the routes and a first slogan. Warm is a running process on input that it
has not seen. A command always starts cold, so it has a warm time only where a second run on the
same input finds work done. Memory is the peak of the largest process. A ratio is the baseline's
time over Bonmot's, and is **bold** where it misses the goal. A time marked ≈ is
scaled from a sample."""


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""

    def __str__(self) -> str:
        lines = [f"| {' | '.join(map(str, row))} |" for row in (self.header, *self.rows)]
        lines.insert(1, f"|{'---|' * len(self.header)}")
        return "\n\n".join(filter(None, (self.note, "\n".join(lines))))


def machine() -> str:
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = f"{os.cpu_count()} cores of {found[1] if found else platform.machine()}"
    threads = os.environ.get("OMP_NUM_THREADS")
    held = f", with OMP_NUM_THREADS={threads}" if threads else ""
    return f"Measured on {cores}, in Python {platform.python_version()}{held}."


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.5 else f"{value:.{0 if value >= 9.95 else 1}f}"


def duration(seconds: float | None, scaled: bool = False) -> str:
    if seconds is None:
        return ""
    text = f"{figure(seconds)} s" if seconds >= 0.9995 else f"{figure(1000 * seconds)} ms"
    return f"≈ {text}" if scaled else text


def job_table(
    job: Job, ours: Mapping[str, Sequence[Timing]], theirs: Sequence[Timing] | None
) -> Table:
    def cells(timing: Timing) -> list[str]:
        times = (duration(seconds, timing.scaled) for seconds in (timing.cold, timing.warm))
        return [*times, f"{timing.megabytes:,.0f}"]

    def ratio(own: float | None, other: float) -> str:
        if own is None:
            return ""
        # Rounded down, so that a miss never prints as the goal.
        text = figure(other / own // 0.1 * 0.1) if other / own < 9.95 else f"{other // own:,.0f}"
        return text if other / own >= job.baseline.goal else f"**{text}**"

    rows = []
    for at, size in enumerate(job.sizes):
        for way, timings in ours.items():
            own = timings[at]
            rows.append([size, way, *cells(own)])
            if theirs:
                # A script has no warm start, so a second command is set against its cold one.
                warm = theirs[at].cold if way == "Command" else theirs[at].warm
                rows[-1] += [ratio(own.cold, theirs[at].cold), ratio(own.warm, warm)]
        if theirs:
            rows.append([size, "Baseline", *cells(theirs[at]), "", ""])
    header = ["Input", "Through", "Cold", "Warm", "MB"]
    if not job.baseline:
        return Table(header, rows)
    note = f"Against {job.baseline.name}. The goal is a ratio of {job.baseline.goal:g}."
    if job.baseline.share < 1:
        note += f" The baseline is timed on {job.baseline.share:.0%} of {job.sizes[0]}."
    elif job.baseline.warm_calls < TIMES:
        note += f" Its warm time is from {job.baseline.warm_calls} of the {job.sizes[1]}."
    return Table([*header, "Ratio, cold", "Ratio, warm"], rows, note)
