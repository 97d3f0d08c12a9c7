"""Each job: its inputs, how each interface is given them, and its baseline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from benchmarks import inputs as given
from benchmarks.inputs import Inputs, named
from benchmarks.processes import TORCH, Call, answer

TIMES = 10  # the large input, in usual ones
BEAMS = 40  # what `--method t5` searches with for five lines
CHAT_MODEL = "SmolLM2-1.7B-Instruct"
BASELINES = "benchmarks.baselines"

Request = Callable[[HTTPConnection, Call], object]


@dataclass(frozen=True)
class Command:
    words: Sequence[Any]
    typed: str = ""  # on standard input


@dataclass(frozen=True)
class Baseline:
    name: str
    function: str  # as "module:name", under benchmarks.baselines
    given: Callable[[Call], Call] = dict  # its arguments for one of the job's calls
    goal: float = 2
    warm_calls: int = TIMES
    share: float = 1  # of each call's input that it is given
    unneeded: Sequence[str] = TORCH
    needs_preparing: bool = False


@dataclass(frozen=True)
class Job:
    """The large input is the first ten `calls` or, where there are `large` ones, one of those."""

    sizes: tuple[str, str]
    calls: Sequence[Call]  # each of the usual size, and new to a process that made the others
    python: str = ""  # as "module:name"
    command: Callable[[Sequence[Call]], Command] | None = None
    http: Request | None = None
    baseline: Baseline | None = None
    large: Sequence[Call] = field(default_factory=list)
    starts: int = 3  # cold ones, of which the median is taken
    remembers: bool = False  # a command keeps something that makes its second run quicker


def _posted(route: str) -> Request:
    return lambda line, call: answer(line, route, call)


def _typed(inputs: Inputs, name: str, *arguments: str, **fixed: Any) -> Callable:
    """One call is typed out, and several are a batch. `fixed` are options for them all."""

    def command(calls: Sequence[Call]) -> Command:
        rows = [{key: value for key, value in call.items() if key not in fixed} for call in calls]
        words, options = ["--batch", inputs.table(rows)], fixed
        if len(calls) == 1:
            words, options = [rows[0].pop(key) for key in arguments], rows[0] | fixed
        flags = [("-n" if key == "n" else f"--{key}", value) for key, value in options.items()]
        return Command([name, *words, *(word for flag in flags for word in flag)])

    return command


def _chat_model(function: str, **options: Any) -> Baseline:
    return Baseline(CHAT_MODEL, f"chat_model:{function}", needs_preparing=True, **options)


def _briefs(**fixed: Any) -> list[Call]:
    return [brief | fixed for brief in named(("concept", "property"), given.BRIEFS)]


def slogan(inputs: Inputs) -> Job:
    return Job(
        ("1 brief", "10 briefs"),
        _briefs(),
        "bonmot:slogans",
        _typed(inputs, "slogan", "concept", "property"),
        _posted("slogans"),
        _chat_model("slogans", goal=10, warm_calls=3),
    )


def about(inputs: Inputs) -> Job:
    return Job(
        ("1 description", "10 descriptions"),
        [{"about": text} for text in given.DESCRIPTIONS],
        "bonmot:slogans",
        _typed(inputs, "slogan"),
        _posted("slogans"),
        _chat_model("slogans", goal=10, warm_calls=2),
        starts=1,
    )


def _transformers(beams: int, warm_calls: int) -> Baseline:
    def arguments(call: Call) -> Call:
        return {"about": call["about"], "beams": beams}

    name = f"`transformers`, {beams} beams, unranked"
    return Baseline(name, "t5:search", arguments, 2, warm_calls, unneeded=(), needs_preparing=True)


def t5(inputs: Inputs) -> Job:
    fixed = {"method": "t5", "n": 5}
    return Job(
        ("1 description", "10 descriptions"),
        [{"about": text, **fixed} for text in given.DESCRIPTIONS],
        "bonmot:slogans",
        _typed(inputs, "slogan", **fixed),
        lambda line, call: answer(line, "slogans", call | {"method": ["t5"]}),
        _transformers(BEAMS, TIMES),
        starts=1,
    )


def five_beams(inputs: Inputs) -> Job:
    return Job(
        ("1 description", "10 descriptions"),
        [{"about": text} for text in given.DESCRIPTIONS],
        "benchmarks.calls:five_beams",
        baseline=_transformers(5, TIMES),
        starts=1,
    )


def skeleton(inputs: Inputs) -> Job:
    return Job(
        ("1 brief", "10 briefs"),
        _briefs(method="skeleton"),
        "bonmot:slogans",
        _typed(inputs, "slogan", "concept", "property", method="skeleton"),
        lambda line, call: answer(line, "slogans", call | {"method": ["skeleton"]}),
        Baseline("the same job, searching with DEAP", "deap:slogans", warm_calls=2),
        starts=1,
    )


def headline(inputs: Inputs, **fixed: str) -> Job:
    size = inputs.size(20, 2)
    sample = max(1, size // 4)
    stories = inputs.stories(size * (TIMES + 1))
    feeds = [stories[at : at + size] for at in range(0, len(stories), size)]
    feed_in = {inputs.table(feed): feed for feed in feeds}

    def command(calls: Sequence[Call]) -> Command:
        table = inputs.table([story for call in calls for story in feed_in[call["feed"]]])
        return Command(["headline", table, *(f"--{key}={value}" for key, value in fixed.items())])

    def request(line: HTTPConnection, call: Call) -> None:
        listed = {key: [value] for key, value in fixed.items()}
        answer(line, "headlines", {"stories": feed_in[call["feed"]], **listed})

    return Job(
        (f"{size} stories", f"{size * TIMES} stories"),
        [{"feed": path, **fixed} for path in feed_in],
        "bonmot:headlines",
        command,
        request,
        _chat_model(
            "headlines",
            given=lambda call: {"stories": feed_in[call["feed"]][:sample], **fixed},
            warm_calls=1,
            share=sample / size,
        ),
        starts=1,
    )


def expression(inputs: Inputs) -> Job:
    return headline(inputs, expression="Good coffee for slow mornings")


def metaphor(inputs: Inputs) -> Job:
    return Job(
        ("1 topic", "10 topics"),
        [{"topic": topic, "n": 5} for topic in given.TOPICS],
        "bonmot:metaphors",
        _typed(inputs, "metaphor", "topic", n=5),
        _posted("metaphors"),
        _chat_model("metaphors", given=lambda call: {"topic": call["topic"]}, warm_calls=1),
        starts=2,
    )


def interpret(inputs: Inputs) -> Job:
    return Job(
        ("1 pair", "10 pairs"),
        named(("tenor", "vehicle"), given.COMPARISONS),
        "bonmot:interpret",
        _typed(inputs, "interpret", "tenor", "vehicle"),
        _posted("interpret"),
        starts=1,
    )


def related(inputs: Inputs) -> Job:
    return Job(
        ("1 word", "10 words"),
        [{"word": word} for word, _ in given.COMPARISONS],
        "bonmot:related",
        _typed(inputs, "related", "word"),
        _posted("related"),
        starts=1,
    )


def score(inputs: Inputs) -> Job:
    return Job(
        ("1 line", "10 lines"),
        [{"line": line, **brief} for line, brief in zip(given.LINES, _briefs(), strict=True)],
        "bonmot:score",
        _typed(inputs, "score", "line"),
        _posted("score"),
        starts=1,
    )


def opinion(inputs: Inputs) -> Job:
    """Every call has a file that has not been indexed."""
    size = inputs.size(350, 20)

    def call(reviews: int, seed: int) -> Call:
        path = inputs.table(inputs.review_rows(reviews, seed))
        return {"reviews": path, "text_column": inputs.text_column, "topic": inputs.topic}

    def command(calls: Sequence[Call]) -> Command:
        options = ["--text-column", inputs.text_column, "--topic", inputs.topic]
        return Command(["opinion", calls[0]["reviews"], *options])

    def request(line: HTTPConnection, call: Call) -> None:
        raw = Path(call["reviews"]).read_bytes()
        upload = answer(line, "uploads/reviews", raw, text_column=inputs.text_column)
        answer(line, "opinions", {"reviews": upload["id"], "topic": inputs.topic})

    return Job(
        (f"{size} reviews", f"{size * TIMES:,} reviews"),
        [call(size, seed) for seed in range(4)],
        "bonmot:opinions",
        command,
        request,
        Baseline("spaCy and scikit-learn", "opinions:opinions", unneeded=()),
        large=[call(size * TIMES, seed) for seed in range(2)],
        starts=2,
        remembers=True,
    )


def chat(inputs: Inputs) -> Job:
    turns = [turn for conversation in given.CONVERSATIONS for turn in conversation]

    @cache
    def history_on(line: HTTPConnection) -> list[Call]:
        return []

    def request(line: HTTPConnection, call: Call) -> None:
        history = history_on(line)
        history.append({"role": "user", "content": call["turn"]})
        reply = answer(
            line, "chat", {"messages": history, "reviews": "example", "facts": "example"}
        )
        said = " ".join(part["text"] for part in reply["lines"])
        history.append({"role": "assistant", "content": said})

    return Job(
        ("1 turn", "10 turns"),
        [{"turn": turn} for turn in turns[: TIMES + 1]],
        "benchmarks.calls:say",
        lambda calls: Command(["chat", "--example"], "\n".join(call["turn"] for call in calls)),
        request,
        starts=1,
    )


def bulk(inputs: Inputs) -> Job:
    size, sample = inputs.size(100, 6), inputs.size(4, 2)
    few, many = given.book_briefs(size), given.book_briefs(size * TIMES)
    return Job(
        (f"{size} briefs", f"{size * TIMES:,} briefs"),
        [{"briefs": few}, {"briefs": many[:size]}],
        command=lambda calls: Command(["slogan", "--batch", inputs.table(calls[0]["briefs"])]),
        baseline=_chat_model(
            "many_slogans",
            given=lambda call: {"briefs": call["briefs"][:sample]},
            goal=10,
            warm_calls=1,
            share=sample / size,
        ),
        large=[{"briefs": many}],
        starts=1,
    )


JOBS: dict[str, Callable[[Inputs], Job]] = {
    job.__name__.replace("_", "-"): job
    for job in (
        slogan, about, t5, five_beams, skeleton, headline, expression, metaphor, interpret, related,
        score, opinion, chat, bulk,
    )
}  # fmt: skip
