"""`bonmot serve` against the Python calls, under a crowd, and under overload."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from typing import Any

import bonmot
from benchmarks import processes
from benchmarks.calls import example_chat
from benchmarks.inputs import BRIEFS, COMPARISONS, LINES, Inputs
from benchmarks.processes import Call, Server
from benchmarks.report import Table, duration
from bonmot.api.remote.uploads import example_reviews
from bonmot.headline.feeds import read_stories

CLIENTS, STEPS, REPEATS = 20, 8, 3
TURNS = ["do you like paper comets", "who directed the lantern thief", "what's your favorite"]

Request = tuple[str, Call]


def server(inputs: Inputs) -> Iterator[Table]:
    each = inputs.size(8, 1)
    with processes.server() as running:
        yield _overhead(running, _requests(each, seed=0), each)
        mix = [request for seed in (1, 2) for request in _requests(each, seed)]
        rows = [
            *_crowd(running, mix, inputs.size(1000, 40)),
            _overload(running, inputs.size(300, 4)),
        ]
        yield Table(["Test", "Result"], rows)


def _requests(each: int, seed: int) -> list[Request]:
    """So many for each job. The chat turns are ones that need no language model."""
    stories, made = read_stories("example"), []
    for at in range(each):
        (concept, quality), (topic, vehicle) = BRIEFS[at], COMPARISONS[at]
        brief = {"concept": concept, "property": quality}
        turn = {"role": "user", "content": TURNS[at % len(TURNS)]}
        made += [
            ("slogans", {**brief, "seed": seed}),
            ("headlines", {"story": stories[at % len(stories)].title, "seed": seed}),
            ("score", {**brief, "line": LINES[at]}),
            ("metaphors", {"topic": topic, "seed": seed}),
            ("interpret", {"tenor": topic, "vehicle": vehicle}),
            ("related", {"word": topic}),
            ("opinions", {"reviews": "example", "seed": seed + at}),
            ("chat", {"messages": [turn], "reviews": "example", "facts": "example"}),
        ]
    return made


def _alone(running: Server, request: Request) -> tuple[int, Any]:
    with running.connect() as line:
        return processes.post(line, *request)


def _seconds(act: Callable[..., Any], *given: Any) -> float:
    start = perf_counter()
    act(*given)
    return perf_counter() - start


def _in_python(job: str, asked: Call) -> Any:
    if job == "chat":
        return example_chat().reply(asked["messages"])
    loaded = {"reviews": example_reviews()} if job == "opinions" else {}
    return getattr(bonmot, job)(**asked | loaded)


def _overhead(running: Server, mix: list[Request], each: int) -> Table:
    for request in mix:
        _in_python(*request)
    totals: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    with running.connect() as line:
        for request in mix:
            processes.answer(line, *request)
            pairs = [
                (_seconds(_in_python, *request), _seconds(processes.answer, line, *request))
                for _ in range(REPEATS)
            ]
            for side, times in enumerate(zip(*pairs, strict=True)):
                totals[request[0]][side] += min(times) / each
    totals["One of each"] = [sum(side) for side in zip(*totals.values(), strict=True)]
    return Table(
        ["Job", "Python, ms", "HTTP, ms", "Added"],
        [
            [job, f"{1000 * direct:.1f}", f"{1000 * served:.1f}", f"{served / direct - 1:.0%}"]
            for job, (direct, served) in totals.items()
        ],
        f"Each time is the best of {REPEATS} repeats, so the caches are warm on both sides.",
    )


def _crowd(running: Server, mix: list[Request], count: int) -> list[list[str]]:
    serial = [_alone(running, request) for request in mix]
    order = random.Random(0).choices(range(len(mix)), k=count)
    statuses: Counter[int] = Counter()
    unequal, memory, start = 0, [processes.megabytes(running.pid, "VmRSS")], perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        for step in range(STEPS):
            asked = order[step::STEPS]
            answers = clients.map(lambda at: _alone(running, mix[at]), asked)
            for at, answer in zip(asked, answers, strict=True):
                statuses[answer[0]] += 1
                unequal += answer != serial[at]
            memory.append(processes.megabytes(running.pid, "VmRSS"))
    counted = ", ".join(f"{times:,} with status {status}" for status, times in statuses.items())
    return [
        [
            f"{CLIENTS} clients, {count:,} requests over eight jobs",
            f"{counted} in {duration(perf_counter() - start)}; {unequal} unlike a serial run",
        ],
        ["Resident MB, before and along the way", ", ".join(f"{size:.0f}" for size in memory)],
    ]


def _overload(running: Server, count: int) -> list[str]:
    def timed(seed: int) -> tuple[int, float]:
        start = perf_counter()
        status, _ = _alone(running, ("slogans", {"concept": "car", "seed": seed}))
        return status, perf_counter() - start

    by_status = defaultdict(list)
    with ThreadPoolExecutor(count) as clients:
        for status, seconds in clients.map(timed, range(count)):
            by_status[status].append(seconds)
    found = (
        f"{len(times)} with status {status} within {duration(max(times))}"
        for status, times in sorted(by_status.items())
    )
    return [f"{count} slogan requests at once", "; ".join(found)]
