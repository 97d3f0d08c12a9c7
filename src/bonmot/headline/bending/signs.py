"""Quick measures of a bend: is it fluent, does it chime, and does it call the story to mind?"""

from collections.abc import Callable
from functools import cache, lru_cache
from statistics import fmean
from typing import Any

import numpy as np

from bonmot.headline.bending.bends import Bend, Bender, Swap
from bonmot.headline.bending.expression import Expression, Gap, place_of
from bonmot.headline.bending.puns import Pun, chime, puns_for, spelled_alike
from bonmot.headline.bending.suggester import Chances, around, evoking, load_suggester, swapping
from bonmot.headline.bending.vectors import text_vector
from bonmot.headline.book import EVERY_TOPIC, patterns_by_topic
from bonmot.headline.classifier import vectors
from bonmot.headline.events import events
from bonmot.headline.notes import echo, rhythm
from bonmot.headline.story import Story
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon, sounds
from bonmot.language.words import all_stems, capitalized, content_words, word_count
from bonmot.neural.index import Index, Vectors

Signs = dict[str, Any]  # numbers and truths

# An expression suits an event as well as it matches this many of the event's stock lines.
NEAREST_LINES = 3
# Some stories are near every slogan, and some slogans near every story. These stand for any.
ANY_SLOGAN = "Better for you, every day"
ANY_STORY = Story(
    "Plans announced after a report", "Officials say that changes will be made this year."
)


@lru_cache(20_000)
def _finer_vector(text: str) -> Vectors:
    return np.asarray(vectors([text])[0])


@lru_cache(50_000)
def _lemma(word: str) -> str:
    said = lexicon.us_spelling(word.lower())
    return load_pack().lemma(said) or said


@lru_cache(20_000)
def _word_vectors(text: str) -> Vectors:
    """One for each content word, or a row of zeros."""
    pack = load_pack()
    return pack.vectors(pack.ids(map(_lemma, content_words(text) or [""])))


def _likeness(one: str, other: str) -> Vectors:
    return np.asarray(_word_vectors(one) @ _word_vectors(other).T)


@cache
def _stock_lines(event: str) -> Index:
    lines = [line.source for line in patterns_by_topic()[EVERY_TOPIC] if event in line.events]
    return Index([events()[event].about, *lines])


@lru_cache(4096)
def _suits(text: str, event: str) -> float:
    return float(np.sort(_stock_lines(event).cosines(text))[-NEAREST_LINES:].mean())


def _lift(text: str, story: Vectors, embed: Callable[[str], Vectors]) -> float:
    """How much nearer they are than either is to just any of the other kind."""
    return float((embed(text) - embed(ANY_SLOGAN)) @ (story - embed(ANY_STORY.text)))


@lru_cache(256)
def _with_no_story(text: str, old: str) -> tuple[Chances, Chances]:
    """What fits the gap in plain English, and what is swapped in whatever the story."""
    before, after = around(text, old)
    (plain,) = load_suggester(None).chances([(capitalized(before), f"{after.rstrip('.')}.")])
    return plain, load_suggester().chances([swapping(ANY_STORY, text, old)])[0]


@cache
def _evoked_by_any() -> Chances:
    return load_suggester().chances([evoking(ANY_STORY)])[0]


class StorySigns:
    """The measures that do not depend on the expression."""

    def __init__(self, bender: Bender) -> None:
        self.reading, self._bender = bender.reading, bender
        reading = self.reading
        self.vector = bender.vector
        self._title, self._all = all_stems(reading.title), all_stems(reading.story.text)
        self.of_word = lru_cache(None)(self._of_word)
        self.own = {
            f"mood{events()[reading.event].mood}": 1, reading.stance: 1,
            f"event:{reading.event}": 1, "title-names": len(reading.title_names),
        }  # fmt: skip

    def _of_word(self, word: str) -> Signs:
        said = all_stems(word)
        return {
            "evoked": self._bender.evoked.of(word), "evoked-lift": self._evoked(word),
            "near": float(self.vector @ text_vector(word)),
            "in-title": bool(said & self._title), "in-story": bool(said & self._all),
            "near-title": _likeness(word, self.reading.title).max(),
            "near-story": _likeness(word, self.reading.story.text).max(),
            "zipf": lexicon.zipf(word.split()[-1].lower()),
            "abstract": load_pack().abstractness(_lemma(word.split()[-1])),
        }  # fmt: skip

    def of_pun(self, pun: Pun) -> Signs:
        cued, each = self._bender.cues_in_story(pun), list(map(self._evoked, pun.cues))
        return {
            "listed": 1, "pun-rank": pun.rank, "pun-apt": self._bender.aptness(pun),
            "pun-near": float(self.vector @ text_vector(pun.about)), "cues": len(cued),
            "cues-in-title": sum(all_stems(cue) <= self._title for cue in cued),
            "cues-evoked-max": max(each), "cues-evoked-mean": fmean(each),
        }  # fmt: skip

    def _evoked(self, word: str) -> float:
        return self._bender.evoked.of(word) - _evoked_by_any().of(word)


class PairSigns:
    """The measures of one expression's bends to one story."""

    def __init__(self, expression: Expression, story: StorySigns) -> None:
        self._expression, self._story = expression, story
        self._of_rest = lru_cache(None)(self._rest)
        text = expression.text
        self._own = {
            **story.own, "near": float(story.vector @ text_vector(text)),
            "suits": _suits(text, story.reading.event), "length": word_count(text),
            "gaps": len(expression.gaps), "lift": _lift(text, story.vector, text_vector),
            "finer-lift": _lift(text, story.reading.vector, _finer_vector),
            "has-name": bool(expression.names),
        }  # fmt: skip

    def of(self, bend: Bend) -> Signs:
        kept, of_rest = self._of_rest(tuple(swap.gap.old for swap in bend.swaps))
        signs = {**self._own, **of_rest, "swaps": len(bend.swaps)}
        for prefix, swap in zip(("", "second-"), bend.swaps, strict=False):
            signs |= {prefix + name: value for name, value in self._fit(swap, kept).items()}
        return signs

    def _rest(self, gone: tuple[str, ...]) -> tuple[str, Signs]:
        """The words that stay must have something to do with the story too."""
        kept, story = self._expression.text, self._story
        for old in gone:
            kept = " ".join(place_of(old).sub("", kept).split())
        each = [story.of_word(word) for word in content_words(kept) or ["it"]]
        signs = {
            "kept-words": len(content_words(kept)), "kept-suits": _suits(kept, story.reading.event),
            "kept-lift": _lift(kept, story.vector, text_vector),
            "kept-finer-lift": _lift(kept, story.reading.vector, _finer_vector),
        }  # fmt: skip
        for name in each[0]:
            values = [word[name] for word in each]
            signs |= {f"kept-{name}-{of.__name__}": of(values) for of in (min, fmean, max)}
        return kept, signs

    def _fit(self, swap: Swap, kept: str) -> Signs:
        old, new, beside = swap.gap.old, swap.new, _likeness(swap.new, kept)
        plain, usual = _with_no_story(self._expression.text, old)
        pun = next((pun for pun in puns_for(swap.gap) if pun.new == new), None)
        return {
            f"way:{swap.way}": 1, "chance": swap.chance, "chance-lift": swap.chance - usual.of(new),
            "fluent": plain.of(new), "fluent-loss": plain.of(new) - plain.of(old),
            "best-kept": beside.max(), "mean-kept": beside.mean(),
            "is-last": swap.gap in self._expression.gaps[-2:],
            "alliterates": any(word[0] == new[0].lower() for word in content_words(kept)),
            **{f"new-{name}": value for name, value in self._story.of_word(new).items()},
            **{f"old-{name}": value for name, value in self._story.of_word(old).items()},
            **_alike(swap.gap, new), **(self._story.of_pun(pun) if pun else {}),
        }  # fmt: skip


@lru_cache(20_000)
def _alike(gap: Gap, new: str) -> Signs:
    old, pack, last = gap.old, load_pack(), _lemma(new.split()[-1])
    signs = {
        "tokens": load_suggester().length(new), "holds-old": old in new or new in old,
        "chime": chime(old, new), "spelled-alike": spelled_alike(old, new),
        "echo": echo(old, new), "rhymes": sounds.rhymes(old.split()[-1], new.split()[-1]),
        "same-letter": old[0] == new[0].lower(), rhythm(old, new): 1, "old-words": word_count(old),
        "same-ending": old[-3:] == new[-3:], "alike": _likeness(old, new).max(),
        "same-number": old.endswith("s") == new.endswith("s"), "is-name": not new.islower(),
    }  # fmt: skip
    if slot := gap.slot:
        role = next((relation for relation, _, is_head in slot.links if not is_head), "root")
        signs |= {
            f"old:{slot.pos}": 1, f"role:{role}": 1, "links": len(slot.links),
            "same-class": slot.pos in pack.pos(last)[:1],
            "may-be-class": slot.pos in pack.pos(last),
            "same-kind": pack.noun_class(slot.lemma) == pack.noun_class(last),
        }  # fmt: skip
    return signs
