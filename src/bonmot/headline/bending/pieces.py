"""What a story has that could go into an expression."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from bonmot.headline.bent import keywords_for
from bonmot.headline.keywords import UNFIT, Keyword
from bonmot.headline.names import NOT_NAMES, is_ordinary
from bonmot.headline.reading import Reading
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon
from bonmot.language.inflect import singular
from bonmot.language.words import FUNCTION_WORDS

# Past this many of each, a story's words no longer call it to mind.
NOUNS, SUBJECTS, OTHERS, NAMES, PHRASES = 6, 4, 3, 3, 4
FAMILIAR = 3  # Zipf


@dataclass(frozen=True)
class Pieces:
    nouns: list[Keyword]  # with phrases, such as "noisy neighbours"
    subjects: list[Keyword]  # the title's leading nouns and phrases
    verbs: list[Keyword]
    adjectives: list[Keyword]
    names: list[Keyword]
    heard: list[Keyword]  # all that may be used for their sound, the topic's words too


def pieces_of(reading: Reading) -> Pieces:
    sides = {side.text.lower() for side in (*reading.contest.winners, *reading.contest.losers)}

    def own(pos: str, most: int) -> list[Keyword]:
        found = [k for k in reading.words if k.pos == pos and k.origin != "pair"]
        # A surname that opens the title can pass for a noun.
        found = [k for k in found if is_ordinary(k.lemma) or lexicon.zipf(k.lemma) >= FAMILIAR]
        found = [k for k in found if k.written not in sides]  # "Rovers lose" is not of a rover
        return sorted(found, key=lambda keyword: keyword.origin != "title")[:most]

    names = dict.fromkeys(name.short for name in reading.title_names)
    aliases = [k for k in reading.keywords if k.origin == "alias"]
    nouns = own("noun", NOUNS)
    phrases = list({k.lemma: k for k in _phrases(reading)}.values())[:PHRASES]
    titled = [k for k in (*nouns, *phrases) if k.written in reading.title.lower()]
    # The tagger cannot tell a title's "hug" or "queue" from a verb.
    either = [replace(k, pos="verb") for k in titled if "verb" in load_pack().pos(k.lemma)[:2]]
    return Pieces(
        [*nouns, *phrases],
        sorted(titled, key=lambda keyword: -keyword.pull)[:SUBJECTS],
        [*own("verb", OTHERS), *either[:1]],
        own("adj", OTHERS),
        [*(Keyword(name, "name", "title") for name in list(names)[:NAMES]), *aliases],
        [k for k in dict.fromkeys([*reading.words, *keywords_for(reading)]) if " " not in k.lemma],
    )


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
