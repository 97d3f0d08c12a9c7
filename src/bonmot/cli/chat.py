"""`bonmot chat`."""

import csv
import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

import bonmot
from bonmot.cli.extras import needs_extra
from bonmot.cli.opinion import EXAMPLE_REVIEWS, Example, Ranking, Strategy, TextColumn, TopicColumn
from bonmot.cli.options import Format, Output, Seed
from bonmot.cli.printing import PRINTERS
from bonmot.errors import InputError, OptionError
from bonmot.neural.no_torch import leave_out_torch
from bonmot.results import Result

MODEL, TRIAL = "Other talk", "The experiment"


def chat(
    reviews: Annotated[Path | None, Option(help="Reviews to draw opinions from.")] = None,
    facts: Annotated[Path | None, Option(help="A table of topic, attribute and value.")] = None,
    example: Example = False,
    stance: Annotated[
        str, Option(help="honest, or positive: never run a reviewed thing down.")
    ] = "honest",
    strategy: Ranking = Strategy.DIVERSE,
    form: Annotated[
        str, Option(help="Of metaphors: mixed, one-round, two-round or literal.")
    ] = "mixed",
    plain: Annotated[bool, Option("--plain", help="Add no flourishes.")] = False,
    crisis_reply: Annotated[str, Option(help="Your own fixed reply to signs of self-harm.")] = "",
    audio: Annotated[
        list[Path] | None, Option(help="A recording to take as a turn. Repeatable.")
    ] = None,
    text_column: TextColumn = "",
    topic_column: TopicColumn = "",
    persona: Annotated[str, Option(help='"You are Pip, ..."', rich_help_panel=MODEL)] = "",
    model: Annotated[
        str, Option(help="Another SmolLM2-Instruct: a hub name or a folder.", rich_help_panel=MODEL)
    ] = "",
    llm: Annotated[str, Option(help="An OpenAI-compatible URL.", rich_help_panel=MODEL)] = "",
    llm_model: Annotated[str, Option(help="The model's name there.", rich_help_panel=MODEL)] = "",
    log: Annotated[
        Path | None,
        Option(help="Pick metaphors' forms at random, and log follow-ups.", rich_help_panel=TRIAL),
    ] = None,
    report: Annotated[
        Path | None, Option(help="Print a log's follow-up rates.", rich_help_panel=TRIAL)
    ] = None,
    n: Annotated[int, Option("-n", min=1, help="1 gives the answer alone, like --plain.")] = 3,
    seed: Seed = 0,
    output: Output = Format.TABLE,
) -> None:
    """Talk to a bot with opinions and metaphors. Piped input is one turn a line."""
    leave_out_torch()
    if report:
        _print_rates(report, output)
        return
    if example:
        reviews = reviews or EXAMPLE_REVIEWS
        facts = facts or EXAMPLE_REVIEWS.with_name("example-facts.csv")
    bot = bonmot.Chat(
        reviews, facts, stance=stance.lower(), strategy=strategy.value, form=form.lower(),
        flourish=not plain and n > 1, persona=persona, model=model, llm=llm, llm_model=llm_model,
        crisis_reply=crisis_reply, log=log, seed=seed, text_column=text_column,
        topic_column=topic_column,
    )  # fmt: skip
    replies = _replies(bot, _heard(audio, bot.topics) if audio else _typed())
    if output != Format.TABLE:
        PRINTERS[output](replies, ["turn"], True)
        return
    from bonmot.language.words import tidy

    for reply in replies:
        print(tidy(reply.skipped or str(reply)), flush=True)


def _replies(bot: "bonmot.Chat", turns: Iterator[str]) -> Iterator[Result]:
    for turn in turns:
        try:
            yield bot.say(turn)
        except OptionError:
            raise
        except InputError as error:
            yield Result({"turn": turn}, skipped=str(error))


def _typed() -> Iterator[str]:
    if not sys.stdin.isatty():
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        yield from filter(None, map(str.strip, _piped()))
        return
    print('Say something. "quit" or Ctrl-D ends the chat.', file=sys.stderr)
    while True:
        print("> ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line or line.strip().lower() in ("quit", "exit"):
            return
        if line.strip():
            yield line.strip()


def _piped() -> Iterator[str]:
    """Of a line that is too long, only enough is kept for it to be refused."""
    from bonmot.api.chat import LONGEST_TURN

    while line := sys.stdin.readline(2 * LONGEST_TURN):
        yield line
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(2 * LONGEST_TURN)


def _heard(recordings: list[Path], names: list[str]) -> Iterator[str]:
    from bonmot.neural.whisper import transcribe

    with needs_extra("speech"):
        turns = [transcribe(path, names) for path in recordings]
    for turn in turns:
        print(f"Heard: {turn}", file=sys.stderr)
        yield turn


def _print_rates(log: Path, output: Format) -> None:
    from bonmot.api.chat import follow_up_rates

    rates = follow_up_rates(log)
    if output == Format.CSV:
        csv.writer(sys.stdout, lineterminator="\n").writerows([rates[0], *map(dict.values, rates)])
        return
    for row in rates:
        if output == Format.JSON:
            print(json.dumps(row))
        else:
            share = "  {rate:.0%} (95% interval {low:.0%} to {high:.0%})" if row["shown"] else ""
            print(("{form:10} {followed} of {shown} followed up" + share).format(**row))
