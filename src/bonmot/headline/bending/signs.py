"""Quick measures of a bend: is it fluent, does it chime, and does it call the story to mind?"""

import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from math import log1p
from typing import Any

import numpy as np

from bonmot.headline.bending.bends import Bend
from bonmot.headline.bending.expression import Expression
from bonmot.headline.book import EVERY_TOPIC, patterns_by_topic
from bonmot.headline.classifier import vectors
from bonmot.headline.events import cued, events
from bonmot.headline.keywords import Keyword
from bonmot.headline.notes import echo, rhythm
from bonmot.headline.reading import Reading
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon, sounds
from bonmot.language.words import FUNCTION_WORDS, all_stems, capitalized, content_words, word_count
from bonmot.neural.cloze import load_cloze
from bonmot.neural.encoder import load_encoder
from bonmot.neural.index import Index, Vectors
from bonmot.twist.by_syntax import Slot, replaced

Signs = dict[str, Any]  # numbers and truths

# A new word's fluency is its rank among this many common ones.
RIVALS = 2000
# An expression suits an event as well as it matches this many of the event's stock lines.
NEAREST_LINES = 3
GAP = "\0"
AFFINITY = "finer-lift"
# Some stories are near every slogan, and some slogans near every story. These stand for any.
ANY_SLOGAN = "Better for you, every day"
ANY_STORY = "Plans announced after a report. Officials say that changes will be made this year."


@lru_cache(50_000)
def text_vector(text: str) -> Vectors:
    return np.asarray(load_encoder().embed([text])[0])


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


_cued = lru_cache(4096)(cued)


def _lift(text: str, story: Vectors, embed: Callable[[str], Vectors]) -> float:
    """How much nearer they are than either is to just any of the other kind."""
    return float((embed(text) - embed(ANY_SLOGAN)) @ (story - embed(ANY_STORY)))


@lru_cache(8192)
def _blank(expression: str, word: str) -> tuple[Vectors, Vectors]:
    """RoBERTa's state for the word's place, and its sorted logits for common words there."""
    marked = replaced(expression, word, GAP)
    before, _, after = marked.partition(GAP)
    cloze = load_cloze()
    state = cloze.state(capitalized(before), f"{after.replace(GAP, word).rstrip('.')}.")
    weights, biases = _rivals()
    return state, np.sort(weights @ state + biases)


@cache
def _rivals() -> tuple[Vectors, Vectors]:
    return load_cloze().rows(lexicon.common_words()[:RIVALS])


@lru_cache(20_000)
def _row(word: str) -> tuple[Vectors, Vectors]:
    return load_cloze().rows([word])


def _unlikeliness(slot: Slot, word: str) -> float:
    state, rivals = _blank(slot.expression, slot.word)
    weights, bias = _row(word)
    return log1p(RIVALS - rivals.searchsorted((weights @ state + bias)[0]))


class StorySigns:
    """The measures that do not depend on the expression."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.vector = text_vector(reading.story.text)
        self.title_stems = all_stems(reading.title)
        self.of_piece = lru_cache(None)(self._of_piece)

    @cached_property
    def own(self) -> Signs:
        reading = self.reading
        return {
            f"mood{events()[reading.event].mood}": 1, reading.stance: 1,
            f"event:{reading.event}": 1, "title-names": len(reading.title_names),
        }  # fmt: skip

    def _of_piece(self, piece: Keyword) -> Signs:
        pack, lemma = load_pack(), _lemma(piece.lemma.split()[-1])
        said = all_stems(piece.lemma)
        topics = [t.closeness for t in self.reading.topics.values() if all_stems(t.word) & said]
        ranks = [k.lemma for k in self.reading.words]
        people = {name.short for name in self.reading.names if name.label == "PERSON"}
        return {
            f"from:{piece.origin}": 1, f"new:{piece.pos}": 1, "pull": piece.pull,
            "leads": 1 / (1 + ranks.index(piece.lemma)) if piece.lemma in ranks else 0,
            "evokes": float(self.vector @ text_vector(piece.lemma)),
            "in-title": bool(said & self.title_stems), "topic-word": max(topics, default=0),
            "new-zipf": lexicon.zipf(lemma), "new-abstract": pack.abstractness(lemma),
            "is-cue": bool(_cued(piece.lemma)), "is-person": piece.lemma in people,
            f"new:{pack.noun_class(lemma) if piece.pos == 'noun' else ''}": 1,
        }  # fmt: skip


class PairSigns:
    """The measures of one expression's bends to one story."""

    def __init__(self, expression: Expression, story: StorySigns) -> None:
        self._expression, self._story = expression, story
        self._of_place = lru_cache(None)(self._place)
        text = expression.text
        self._own = {
            **story.own, "near": float(story.vector @ text_vector(text)),
            "suits": _suits(text, story.reading.event), "length": word_count(text),
            "slots": len(expression.slots), "lift": _lift(text, story.vector, text_vector),
            AFFINITY: _lift(text, story.reading.vector, _finer_vector),
        }  # fmt: skip

    def of(self, bend: Bend) -> Signs:
        signs = {f"way:{bend.way}": 1, **self._own, **self._of_place(bend.old, bend.slot)}
        if bend.piece:
            signs |= self._story.of_piece(bend.piece) | self._fit(bend, bend.piece)
        return signs

    def _kept(self, old: str) -> str:
        return " ".join(re.sub(rf"(?i)\b{re.escape(old)}\b", "", self._expression.text).split())

    def _place(self, old: str, slot: Slot | None) -> Signs:
        """The words that stay must have something to do with the story too."""
        kept, story = self._kept(old), self._story
        in_title = _likeness(kept, story.reading.title).max(axis=1)
        in_story = _likeness(kept, story.reading.story.text).max(axis=1)
        said = content_words(kept) or [kept]
        each = sorted((float(story.vector @ text_vector(word)) for word in said), reverse=True)
        signs = {
            "kept-lift": _lift(kept, story.vector, text_vector),
            "kept-finer-lift": _lift(kept, story.reading.vector, _finer_vector),
            "kept-evokes": each[0], "kept-evokes-two": np.mean(each[:2]),
            "kept-evokes-mean": np.mean(each), "kept-suits": _suits(kept, story.reading.event),
            "kept-cues": sum(story.reading.events.get(event, 0) for event in _cued(kept)),
            "kept-near": float(story.vector @ text_vector(kept)), "kept-words": len(in_title),
            "kept-best-title": in_title.max(), "kept-mean-title": in_title.mean(),
            "kept-best": in_story.max(), "kept-mean": in_story.mean(), "kept-worst": in_story.min(),
            "kept-abstract": np.mean([
                load_pack().abstractness(_lemma(word)) for word in content_words(kept) or [""]
            ]),
            "small-word": old.lower() in FUNCTION_WORDS, "old-words": word_count(old),
        }  # fmt: skip
        if slot:
            role = next((relation for relation, _, is_head in slot.links if not is_head), "root")
            signs |= {
                f"old:{slot.pos}": 1, f"role:{role}": 1, "links": len(slot.links),
                "is-last": slot == self._expression.slots[-1], "old-zipf": lexicon.zipf(slot.lemma),
                "old-abstract": load_pack().abstractness(slot.lemma),
                "old-unlikely": _unlikeliness(slot, slot.word.lower()),
            }  # fmt: skip
        return signs

    def _fit(self, bend: Bend, piece: Keyword) -> Signs:
        old, new, slot, pack = bend.old, bend.new, bend.slot, load_pack()
        kept, said = self._kept(old), text_vector(piece.lemma)
        beside = _likeness(new, kept)
        signs = {
            "new-words": word_count(new), "new-best-kept": beside.max(),
            "new-mean-kept": beside.mean(), "new-near-kept": float(said @ text_vector(kept)),
            "new-near": float(said @ text_vector(self._expression.text)),
            "alliterates": any(word[0] == new[0].lower() for word in content_words(kept)),
        }  # fmt: skip
        if old:
            signs |= {
                "echo": echo(old, new), "rhymes": sounds.rhymes(old.split()[-1], new.split()[-1]),
                "same-letter": old[0].lower() == new[0].lower(), rhythm(old, new): 1,
                "same-ending": old[-3:] == new[-3:], "alike": _likeness(old, new).max(),
            }  # fmt: skip
        if slot:
            last = new.split()[-1]
            kinds = {pack.noun_class(slot.lemma), pack.noun_class(_lemma(last))}
            signs["same-kind"] = slot.pos == piece.pos == "noun" and len(kinds) == 1
            signs["same-class"] = slot.pos == piece.pos
            signs["unlikely"] = _unlikeliness(slot, last)
        return signs
