"""Cold and warm times, and peak memory, taken the same way for every job and baseline."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from statistics import fmean, median
from time import perf_counter

from benchmarks.processes import Call, Session, megabytes

Opener = Callable[[], AbstractContextManager[Session]]


@dataclass(frozen=True)
class Timing:
    cold: float
    warm: float | None
    megabytes: float
    scaled: bool = False  # part of it is worked out from a sample


@dataclass(frozen=True)
class Step:
    seconds: float
    since_start: float
    megabytes: float


def steps(start: Opener, calls: Sequence[Call]) -> list[Step]:
    """Each call in turn, in one new process."""
    began = perf_counter()
    with start() as session:
        return [
            Step(session.call(call), perf_counter() - began, megabytes(session.pid))
            for call in calls
        ]


def one_call(runs: Sequence[Sequence[Step]]) -> Timing:
    """Cold is each run's first call, from the start of its process. Warm is the later ones."""
    firsts = [run[0] for run in runs]
    return Timing(
        median(step.since_start for step in firsts),
        median(step.seconds for run in runs for step in run[1:]),
        max(step.megabytes for step in firsts),
    )


def many_calls(run: Sequence[Step], count: int) -> Timing:
    """Cold is the first `count` calls, and warm the `count` that follow the first."""
    each = fmean(step.seconds for step in run[1 : count + 1])
    made = min(count, len(run))
    last = run[made - 1]
    return Timing(
        last.since_start + each * (count - made), each * count, last.megabytes, len(run) <= count
    )


def scaled(timing: Timing, times: float) -> Timing:
    """For an input `times` the size of the one that was timed. Starting is counted once."""
    if times == 1:
        return timing
    warm = timing.warm * times
    return Timing(timing.cold - timing.warm + warm, warm, timing.megabytes, scaled=True)
