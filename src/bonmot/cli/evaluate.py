"""`bonmot evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from bonmot.cli.extras import needs_extra

app = typer.Typer(help="Measure Bonmot against data of your own.", no_args_is_help=True)


@app.command()
def norms(
    folder: Annotated[Path, Argument(help="The files that docs/pack.md describes.")],
    context: Annotated[
        bool, Option("--context", help="Also answer the similes from their whole sentences.")
    ] = False,
) -> None:
    """Measure metaphors, relatedness, abstractness and plausibility against people's judgments."""
    with needs_extra("build"):
        from bonmot.workshop.norms import evaluate

    scores = evaluate(folder, context)
    print(f"{'measure':14}{'score':>6}{'target':>8}{'items':>8}{'unknown':>9}")
    for norm, score in scores:
        figures = f"{score.value:6.3f}{norm.target:8.2f}{score.items:8,}{score.unknown:9,}"
        print(f"{norm.name:14}{figures}  {'met' if score.value >= norm.target else 'missed'}")


@app.command()
def t5(
    pairs: Annotated[list[Path], Argument(help="The tables that the models were trained on.")],
    model: Annotated[
        list[Path] | None, Option(help="A trained folder. Repeatable. The shipped one if left out.")
    ] = None,
    encoder: Annotated[
        str | None, Option(help="A SimCSE model for the cosines, in place of MiniLM.")
    ] = None,
) -> None:
    """ROUGE, cosine similarity and distinct-n on the held-out companies: one JSON line a model."""
    from bonmot.workshop.t5.pairs import read_examples

    examples = read_examples(pairs)
    with needs_extra("train"):
        from bonmot.workshop.t5.measures import evaluate

        for row in evaluate(examples, model or [None], encoder):
            print(json.dumps(row), flush=True)
