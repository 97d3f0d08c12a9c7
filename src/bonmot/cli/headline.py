"""`bonmot headline`."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from bonmot.cli.options import (
    Avoid,
    Batch,
    Count,
    Format,
    Include,
    MaxChars,
    MaxWords,
    Output,
    Save,
    Scheduler,
    Seed,
    Workers,
)
from bonmot.cli.printing import PRINTERS, notices, print_stories
from bonmot.cli.run import Bulk, run_rows
from bonmot.errors import OptionError
from bonmot.neural.no_torch import leave_out_torch
from bonmot.results import Result

WRITERS, WATCHING = "Writers", "Watching"


def headline(
    feeds: Annotated[
        list[str] | None, Argument(help="RSS or Atom by address or file, a CSV, or `example`.")
    ] = None,
    story: Annotated[str | None, Option(help="One story's title, in place of a feed.")] = None,
    description: Annotated[str, Option(help="That story's summary.")] = "",
    allow_sensitive: Annotated[
        bool, Option("--allow-sensitive", help="Write for that one story even if it is sensitive.")
    ] = False,
    expression: Annotated[
        str | None, Option(help="Your own slogan: find the stories that it can be bent to.")
    ] = None,
    n: Count = 5,
    seed: Seed = 0,
    output: Output = Format.TABLE,
    batch: Batch = None,
    max_chars: MaxChars = None,
    max_words: MaxWords = None,
    avoid: Avoid = None,
    include: Include = None,
    method: Annotated[
        list[str] | None,
        Option(
            help="pun, idiom, slot, sound, apt or swap (repeatable); or one of the paper's: "
            "pos, similarity, dependency, both.",
            rich_help_panel=WRITERS,
        ),
    ] = None,
    expressions: Annotated[
        Path | None,
        Option(help="Your own expressions, one a line, not the book's.", rich_help_panel=WRITERS),
    ] = None,
    aliases: Annotated[
        Path | None, Option(help="A table of name and aliases.", rich_help_panel=WRITERS)
    ] = None,
    watch: Annotated[
        bool, Option("--watch", help="Keep polling for new stories.", rich_help_panel=WATCHING)
    ] = False,
    every: Annotated[float, Option(help="Seconds between polls.", rich_help_panel=WATCHING)] = 300,
    save: Save = None,
    scheduler: Scheduler = None,
    workers: Workers = None,
) -> None:
    """Write witty headlines for news stories, or bend your own slogan to the news."""
    leave_out_torch()
    from bonmot.api.headlines import each_headline, watch_headlines

    sources: list[str | Path] = [*(feeds or ()), *([batch] if batch else ())]
    options: dict[str, Any] = {
        "expression": expression, "expressions": expressions, "aliases": aliases, "method": method,
        "n": n, "seed": seed, "max_chars": max_chars, "max_words": max_words, "avoid": avoid,
        "include": include,
    }  # fmt: skip
    if (bulk := Bulk(save, scheduler, workers)) != Bulk():
        if not batch or feeds or watch or story is not None or description or allow_sensitive:
            raise OptionError("--output, --scheduler and --workers go with --batch FILE alone.")
        _in_bulk(batch, options, output, bulk)
        return
    if watch and (story is not None or description or allow_sensitive):
        raise OptionError("--watch is for a feed, so it cannot take the options of one --story.")
    if watch:
        results = watch_headlines(sources, every, lambda warning: notices([warning]), **options)
    else:
        results = each_headline(
            sources,
            story=story,
            description=description,
            allow_sensitive=allow_sensitive,
            **options,
        )
    if output is Format.TABLE and expression and story is None:
        print_stories(_with_lines(results))
    elif output is Format.TABLE:
        print_stories(results if watch else _skipped_last(results))
    else:
        first = list(islice(results, 1))
        columns = [name for result in first for name in result.input]
        PRINTERS[output](chain(first, results), columns, True)


def _in_bulk(batch: Path, options: dict[str, Any], output: Format, bulk: Bulk) -> None:
    """Rows stay in the file's order, even with --expression, so that a run can be resumed."""
    from bonmot.api.headlines import row_headlines
    from bonmot.headline.feeds import COLUMNS, table_stories

    fixed = tuple((name, tuple(v) if isinstance(v, list) else v) for name, v in options.items())
    rows = [dict(story.row) for story in table_stories(batch)]
    run_rows(partial(row_headlines, options=fixed), dict.fromkeys(COLUMNS), rows, output, bulk)


def _skipped_last(results: Iterable[Result]) -> Iterator[Result]:
    """On a grim morning, they would bury the stories that have lines."""
    skipped = []
    for result in results:
        if result.lines:
            yield result
        else:
            skipped.append(result)
    yield from skipped


def _with_lines(results: Iterable[Result]) -> Iterator[Result]:
    """An advertiser wants the matches, and not a reason for each of the other stories."""
    left_out = 0
    for result in results:
        if result.lines or "feed" in result.input:
            yield result
        else:
            left_out += 1
    if left_out:
        notices([f"Stories with no line: {left_out}. `--format csv` gives the reason for each."])
