"""Bonmot's jobs that take more than one plain call from Python."""

from functools import cache

import bonmot
from bonmot.home import DATA


def five_beams(about: str) -> None:
    """T5 alone, without the critic."""
    from bonmot.neural.seq2seq import load_slogan_model

    load_slogan_model().write([about], 5)


@cache
def example_chat() -> "bonmot.Chat":
    return bonmot.Chat(DATA / "chat" / "example-reviews.csv", DATA / "chat" / "example-facts.csv")


def say(turn: str) -> None:
    example_chat().say(turn)
