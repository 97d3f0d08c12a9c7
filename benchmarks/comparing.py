"""Time one job through each of its interfaces, and then its baseline on the same inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks import processes
from benchmarks.jobs import BASELINES, TIMES, Baseline, Job
from benchmarks.processes import Call
from benchmarks.report import Table, job_table
from benchmarks.timing import Opener, Timing, many_calls, one_call, scaled, steps

Sizes = tuple[Timing, Timing]  # for the usual input, and for the large one


def compare(job: Job, quick: bool) -> Iterator[Table]:
    whole = job = replace(job, starts=1) if quick else job
    if quick:
        job = replace(job, calls=job.calls[:2])
    _fetch_models(job)
    ours: dict[str, Sizes] = {}
    if job.python:
        ours["Python"] = _in_sessions(partial(processes.python, job.python), job)
    if job.command:
        ours["Command"] = _as_commands(whole)
    if job.http:
        ours["HTTP"] = _in_sessions(partial(processes.http, job.http), job)
    yield job_table(job, ours, job.baseline and _baseline(job, job.baseline))


def _fetch_models(job: Job) -> None:
    """Untimed, so that no download, conversion or read from disk is counted."""
    if job.python:
        # The second call may be the first to need a model.
        steps(partial(processes.python, job.python), job.calls[: max(2, job.starts)])
    else:
        steps(partial(processes.python, "bonmot:slogans"), [{"concept": "car"}])
    if job.baseline and job.baseline.needs_preparing:
        module = job.baseline.function.partition(":")[0]
        steps(partial(processes.python, f"{BASELINES}.{module}:prepare", ()), [{}])


def _in_sessions(start: Opener, job: Job) -> Sizes:
    runs = [steps(start, job.calls), *(steps(start, [call]) for call in job.calls[1 : job.starts])]
    usual = one_call(runs)
    return usual, one_call([steps(start, job.large)]) if job.large else many_calls(runs[0], TIMES)


def _as_commands(job: Job) -> Sizes:
    usual = [_command(job, [call]) for call in job.calls[: job.starts]]
    warm = median(timing.warm for timing in usual) if job.remembers else None
    typical = Timing(median(t.cold for t in usual), warm, max(t.megabytes for t in usual))
    return typical, _command(job, job.large[:1] or job.calls[:TIMES])


def _command(job: Job, calls: Sequence[Call]) -> Timing:
    command = job.command(calls)
    with processes.new_home() as home:
        run = partial(processes.command, command.words, home, command.typed)
        cold, megabytes = run()
        return Timing(cold, run()[0] if job.remembers else None, megabytes)


def _baseline(job: Job, baseline: Baseline) -> Sizes:
    start = partial(processes.python, f"{BASELINES}.{baseline.function}", baseline.unneeded)
    calls = [baseline.given(call) for call in job.calls[: max(job.starts, baseline.warm_calls + 1)]]
    # Part of a large input would be no better a sample than part of a usual one.
    large = [baseline.given(call) for call in job.large] if baseline.share == 1 else []
    usual, many = _in_sessions(start, replace(job, calls=calls, large=large))
    if baseline.share == 1:
        return usual, many
    return scaled(usual, 1 / baseline.share), scaled(usual, TIMES / baseline.share)
