"""`bonmot train stories`, `suggester` and `bends`."""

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


Ratings = Annotated[list[Path], Argument(help="Tables of title, expression, line, rating and by.")]
Stories = Annotated[Path, Option(help="A table of title, description and words.")]


def suggester(
    ratings: Ratings,
    stories: Stories,
    out: Annotated[Path, Option(help="The .safetensors file to write.")],
) -> None:
    """Train the model that suggests words for bending a slogan to the news."""
    with needs_extra("train"):
        from bonmot.workshop.headlines.bent_ratings import read_rated, read_stories
        from bonmot.workshop.headlines.suggester import train_suggester

    known = read_stories(stories)
    print(json.dumps(train_suggester(known.values(), read_rated(ratings, known), out), indent=2))


def bends(
    ratings: Ratings, stories: Stories, out: Annotated[Path, Option(help="The folder to write.")]
) -> None:
    """Train the judge of slogans that are bent to the news."""
    with needs_extra("train"):
        from bonmot.workshop.headlines.bends import train_judge
        from bonmot.workshop.headlines.bent_ratings import read_rated, read_stories

    print(json.dumps(train_judge(read_rated(ratings, read_stories(stories)), out), indent=2))
