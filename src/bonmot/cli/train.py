"""`bonmot train`."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from bonmot.cli import train_chat, train_headlines, train_metaphors
from bonmot.cli.extras import needs_extra
from bonmot.cli.printing import notices
from bonmot.cli.process import resumable

app = typer.Typer(help="Train the critic or a slogan model.", no_args_is_help=True)


@app.command()
def critic(
    ratings: Annotated[list[Path], Argument(help="Tables of concept, property, line and rating.")],
    out: Annotated[Path, Option(help="The folder to write. Point BONMOT_CRITIC at it.")],
    epochs: Annotated[int, Option(min=1, help="Passes over the ratings.")] = 2,
    most_lines: Annotated[int, Option(min=100, help="Most lines read in a pass.")] = 40_000,
    keep_reader: Annotated[
        bool, Option("--keep-reader", help="Refit only the part ratings of the critic in --out.")
    ] = False,
    seed: int = 0,
) -> None:
    """Train the scorer on rated lines, and report it on products that it has not seen."""
    with needs_extra("train"):
        from bonmot.workshop.critic.train import train_critic

        report = train_critic(
            ratings, out, epochs=epochs, most_lines=most_lines, seed=seed, keep_reader=keep_reader
        )
    print(json.dumps(report, indent=2))


@app.command()
def candidates(
    briefs: Annotated[Path, Argument(help="A table of concept and property.")],
    out: Annotated[Path, Option(help="The table to write, with an empty rating column.")],
    n: Annotated[int, Option("-n", min=1, help="Lines for each brief.")] = 12,
    rated: Annotated[list[Path] | None, Option(help="Earlier ratings, not to repeat.")] = None,
    curiosity: Annotated[float, Option(min=0, help="Preference for seldom-rated frames.")] = 0.5,
) -> None:
    """Write lines to be rated for the critic."""
    from bonmot.workshop.critic.candidates import write_candidates

    print(f"{write_candidates(briefs, out, n, rated or [], curiosity):,} lines in {out}")


@app.command()
def t5(
    pairs: Annotated[list[Path], Argument(help="Tables of description, slogan and company.")],
    out: Annotated[Path, Option(help="The folder to write, for `slogan --model`.")] = Path(
        "slogan-model"
    ),
    base: Annotated[
        str, Option(help="A T5, BART or GPT-2: a hub name or a folder.")
    ] = "google/flan-t5-small",
    theta: Annotated[
        float, Option(min=0, max=1, help="Share of embeddings replaced by noise.")
    ] = 0.25,
    epochs: Annotated[
        int | None,
        Option(min=1, help="Passes over the pairs. By default, enough for their number."),
    ] = None,
    seed: Annotated[int, Option(min=0)] = 0,
) -> None:
    """Fine-tune a model to write slogans from descriptions. Run it again to resume."""
    from bonmot.workshop.t5.pairs import read_examples

    examples = read_examples(pairs)
    with needs_extra("train"):
        from bonmot.workshop.t5.train import Recipe, train_t5

    with resumable():
        report = train_t5(examples, out, Recipe(base, theta, epochs, seed=seed))
    print(json.dumps(report, indent=2))
    notices([f'Use it with: bonmot slogan --about "..." --model {shlex.quote(str(out))}'])


for command in (
    train_metaphors.lists,
    train_metaphors.metaphors,
    train_chat.chat,
    train_headlines.stories,
    train_headlines.suggester,
    train_headlines.bends,
):
    app.command()(command)
