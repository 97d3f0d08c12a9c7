"""What a story has that could go into an expression."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bonmot.headline.keywords import UNFIT, Keyword
from bonmot.headline.names import NOT_NAMES, is_ordinary
from bonmot.headline.reading import Reading
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon
from bonmot.language.inflect import singular
from bonmot.language.words import FUNCTION_WORDS

# Past this many of each, a story's words no longer call it to mind.
WORDS, NAMES, PHRASES = 12, 3, 4
FAMILIAR = 3  # Zipf


@dataclass(frozen=True)
class Pieces:
    words: list[Keyword]
    phrases: list[Keyword]  # such as "noisy neighbours"
    names: list[str]


def pieces_of(reading: Reading) -> Pieces:
    sides = {side.text.lower() for side in (*reading.contest.winners, *reading.contest.losers)}
    own = [
        keyword
        for keyword in reading.words
        if keyword.origin != "pair"
        # A surname that opens the title can pass for a noun, and "Rovers lose" is not of a rover.
        and (is_ordinary(keyword.lemma) or lexicon.zipf(keyword.lemma) >= FAMILIAR)
        and keyword.written not in sides
    ]
    names = list(dict.fromkeys(name.short for name in reading.title_names))[:NAMES]
    aliases = [keyword.lemma for keyword in reading.keywords if keyword.origin == "alias"]
    phrases = list({k.lemma: k for k in _phrases(reading)}.values())[:PHRASES]
    return Pieces(own[:WORDS], phrases, [*names, *aliases])


def _is_plain(token: Any) -> bool:
    is_small = token.lower_ in FUNCTION_WORDS | NOT_NAMES or not token.is_alpha
    return not is_small and not load_pack().flags(token.lower_) & UNFIT


def _as_said(token: Any, reading: Reading) -> str:
    """In lower case, unless it is part of a name."""
    is_named = any(name.start <= token.i < name.end for name in reading.names)
    return str(token.text if is_named or token.is_upper else token.lower_)


def _phrases(reading: Reading) -> Iterator[Keyword]:
    pulls = {k.written: k.pull for k in reading.words if k.pos == "noun"}
    for token in reading.doc[1:]:
        first = token.nbor(-1)
        if token.pos_ != "NOUN" or token.dep_ == "compound" or not token.is_lower:
            continue
        is_whole = first.i == 0 or first.nbor(-1).text != "-"
        is_whole = is_whole and not any(n.start < first.i < n.end for n in reading.names)
        modifies = first.head == token and first.dep_ in ("amod", "compound")
        if modifies and is_whole and _is_plain(first) and token.lower_ in pulls:
            before = _as_said(first, reading)
            yield Keyword(
                f"{before} {singular(token.lower_)}", "noun", "pair", pulls[token.lower_],
                f"{before} {token.lower_}",
            )  # fmt: skip
