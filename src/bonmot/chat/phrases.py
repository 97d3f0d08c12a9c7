"""The bot's own stock sentences."""

from functools import cache

import rtoml

from bonmot.errors import reading_shipped
from bonmot.home import DATA

PHRASES = DATA / "chat" / "phrases.toml"


@cache
def _phrases() -> dict[str, list[str]]:
    with reading_shipped(PHRASES):
        return rtoml.loads(PHRASES.read_text("utf-8"))


def phrase(occasion: str, said: str = "", turn: str = "", /, **fields: str) -> str:
    """The wording that has come up least in `said`. The `turn`'s length breaks a tie."""
    options = _phrases()[occasion]
    first = len(turn) % len(options)
    options = options[first:] + options[:first]
    least = min(options, key=lambda option: said.count(option.partition("{")[0]))
    return least.format(**fields)


def lowered(sentence: str) -> str:
    return sentence if sentence[:2] in ("I ", "I'") else sentence[0].lower() + sentence[1:]
