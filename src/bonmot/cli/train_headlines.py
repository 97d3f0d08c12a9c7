"""`bonmot train stories` and `bonmot train bends`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bonmot.cli.extras import needs_extra


def stories(
    labelled: Annotated[Path, Argument(help="A table of label, title and description.")],
    out: Annotated[Path, Option(help="The .npz file to write.")],
) -> None:
    """Train the classifier that reads a news story's taste and event, and cross-validate it."""
    with needs_extra("train"):
        from bonmot.workshop.headlines.classifier import train_classifier

    print(json.dumps(train_classifier(labelled, out), indent=2))


def bends(
    ratings: Annotated[
        list[Path], Argument(help="Tables of title, expression, line, rating and judged.")
    ],
    stories: Annotated[Path, Option(help="The stories, as for `train stories`.")],
    out: Annotated[Path, Option(help="The folder to write.")],
    epochs: Annotated[int, Option(min=1, help="Passes over the ratings.")] = 2,
) -> None:
    """Train the judge of slogans that are bent to the news."""
    with needs_extra("train"):
        from bonmot.workshop.headlines.bends import read_rated, train_judge

    print(json.dumps(train_judge(read_rated(ratings, stories), out, epochs), indent=2))
