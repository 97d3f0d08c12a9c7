"""Bend a user's own expressions, of which nothing is known but the words."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from bonmot.critic.candidate import Candidate
from bonmot.headline.angles import CLAIMS, angles
from bonmot.headline.bent import (
    ECHO,
    PUN,
    keywords_for,
    nearest,
    number_clashes,
    slots_in,
    story_notes,
    swaps,
)
from bonmot.headline.book import EVERY_TOPIC, SWAP, patterns_by_topic
from bonmot.headline.events import cued, events
from bonmot.headline.filling import in_general
from bonmot.headline.notes import band, candidate, echo, sound_notes
from bonmot.headline.reading import OPPOSITE, Reading
from bonmot.headline.bending.starring import starring
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon, sounds
from bonmot.language.inflect import head, is_plural, plural
from bonmot.language.parser import load_parser
from bonmot.language.words import FUNCTION_WORDS, all_stems, words
from bonmot.neural.cloze import load_cloze
from bonmot.neural.encoder import load_encoder
from bonmot.neural.index import Index, Vectors
from bonmot.twist.by_sound import SAME_SOUND
from bonmot.twist.by_syntax import CLASSES, Slot, replaced

APT = 0.3
STRONG_TOPIC = 0.35
VOCABULARY = 10_000
FLUENT = (20, 100, 400, 1200, 3000)
SUBJECTS_TRIED = 2
PUNNABLE = frozenset({"here", "there", "more", "all"})
# An expression suits an event as well as it matches this many of the event's stock lines.
NEAREST_LINES = 3
SENSE = (0.25, 0.31, 0.37, 0.44)

# The line, its swap, and notes on it.
Bend = tuple[str, tuple[str, str] | None, list[str]]


class OwnExpressions:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = list(texts)
        self._vectors = load_encoder().embed(self._texts)

    def lines(self, reading: Reading) -> Iterator[Candidate]:
        """Their notes are their own, so that the critic rates them apart from the book's lines."""
        cosines = self._vectors @ _vector(reading.story.text)
        for source, cosine in nearest(self._texts, cosines).items():
            suits = sense(source, reading.event)
            about = [*story_notes(reading, source, cosine), band("sense", suits, SENSE)]
            found = [
                bend
                for way in (_swapped, _ready, _sounded, _about_subject, _about_party)
                for bend in way(source, reading)
            ]
            if cosine >= APT or suits >= SENSE[-1]:
                found.append((source, None, ["apt", *(f"apt-{note}" for note in about)]))
            for text, swap, notes in found:
                if "party" in notes:
                    notes = [*notes, *(f"party-{note}" for note in about)]
                elif swap:
                    notes = [*notes, *_word_notes(source, *swap, reading)]
                rated = [f"own-{note}" for note in (*about, *notes)]
                yield candidate(text, "own", source, swap, reading.event, (), rated)


@cache
def _stock_lines(event: str) -> Index:
    lines = [line.source for line in patterns_by_topic()[EVERY_TOPIC] if event in line.events]
    return Index([events()[event].about, *lines])


@lru_cache(4096)
def sense(expression: str, event: str) -> float:
    return float(np.sort(_stock_lines(event).cosines(expression))[-NEAREST_LINES:].mean())


@lru_cache(256)
def _parsed(expression: str) -> Any:
    return load_parser()(expression)


@lru_cache(256)
def _fluent(expression: str, word: str) -> dict[str, int]:
    """The words that RoBERTa likes best in the word's place, with their ranks."""
    before, _, after = replaced(expression, word, "\0").partition("\0")
    vocabulary = lexicon.common_words()[:VOCABULARY]
    logits = load_cloze().logits(before, f"{after.replace(chr(0), word).rstrip('.')}.", vocabulary)
    return {vocabulary[at]: rank for rank, at in enumerate(np.argsort(-logits)[: FLUENT[-1]])}


def _fluency(expression: str, old: str, new: str) -> int:
    return _fluent(expression, old).get(new.split()[-1].lower(), FLUENT[-1])


def _word_notes(source: str, old: str, new: str, reading: Reading) -> list[str]:
    """Does the new word call this story to mind, and can it do the old word's job?"""
    pack, said = load_pack(), all_stems(new)
    named = [topic for topic in reading.topics.values() if all_stems(topic.word) & said]
    where = "title" if said & all_stems(reading.title) else "unsaid"
    lemma = pack.lemma(head(new).lower()) or ""
    tagged = next((token.pos_ for token in _parsed(source) if token.lower_ == old.lower()), "")
    fits = "fits" if CLASSES.get(tagged) in pack.pos(lemma)[:1] else "misfits"
    heard = band("echo", echo(old, new), (ECHO, SAME_SOUND))
    about = float(_vector(reading.story.text) @ _vector(new.lower()))
    return [
        band("topic-word", max((topic.closeness for topic in named), default=0), (0.1, 0.35)),
        f"word-{where}-{heard}", f"word-{fits}-{heard}",
        band("evokes", about, (0.1, 0.2, 0.3, 0.42)),
        *["word-in-contest"] * (reading.event in OPPOSITE and heard == "echo0"),
    ]  # fmt: skip


@lru_cache(4096)
def _vector(text: str) -> Vectors:
    return np.asarray(load_encoder().embed([text])[0])


def _swapped(source: str, reading: Reading) -> Iterator[Bend]:
    for slot, new, notes in swaps((source,), reading):
        place, echoes = _fluency(source, slot.word, new), echo(slot.word, new) >= ECHO
        if echoes or place < FLUENT[-1]:
            fluent = band("fluent", place, FLUENT)
            notes += [fluent, f"{fluent}-{'echoes' if echoes else 'plain'}"]
            yield slot.filled(new), (slot.word, new), notes


@cache
def _ready_puns(topic: str) -> set[tuple[str, str]]:
    """The pairs of sound-alikes in the topic's written lines, such as real and reel."""
    pairs = (pair for line in patterns_by_topic()[topic] for pair in SWAP.findall(line.text))
    single = ((old.lower(), new) for old, new in pairs if old.isalpha() and new.isalpha())
    return {(old, _as_in_a_sentence(new, topic)) for old, new in single if echo(old, new) >= ECHO}


def _as_in_a_sentence(word: str, topic: str) -> str:
    return word if topic.startswith("@") or word.isupper() else word.lower()


def _may_give_way(old: str, new: str) -> bool:
    """A small word holds the sentence together, so its stand-in must be heard as it."""
    if old not in FUNCTION_WORDS or old in PUNNABLE:
        return True
    return old != "to" and echo(old, new) >= SAME_SOUND


def _ready(source: str, reading: Reading) -> Iterator[Bend]:
    for name, topic in reading.topics.items():
        if not topic.in_title and topic.closeness < STRONG_TOPIC:
            continue
        for old, new in sorted(_ready_puns(name)):
            if old in words(source) and _may_give_way(old, new):
                notes = [
                    *sound_notes(old, new), "ready-pun",
                    "ready-in-title" if topic.in_title else "ready-elsewhere",
                    band("ready-topic", topic.closeness, (0.24, 0.35)),
                ]  # fmt: skip
                yield replaced(source, old, new), (old, new), notes


def _sounded(source: str, reading: Reading) -> Iterator[Bend]:
    """A true rhyme may take any word's place, a pronoun's too: "Because EU're worth it"."""
    said = all_stems(source)
    for token in _parsed(source):
        is_name = token.pos_ == "PROPN" and not token.is_lower
        if is_name or token.pos_ == "DET" or token.lower_ not in words(source):
            continue
        for keyword in keywords_for(reading):
            new = keyword.written or keyword.lemma
            if keyword.origin not in ("title", "topic") or all_stems(new) & said or " " in new:
                continue
            like = echo(token.text, new)
            is_pun = like >= PUN or (like >= ECHO and sounds.rhymes(token.text, new))
            if is_pun and _may_give_way(token.lower_, new):
                kind = "small" if token.lower_ in FUNCTION_WORDS else token.pos_.lower()
                notes = [*sound_notes(token.text, new), "sounded", f"sounded-{keyword.origin}"]
                notes.append(f"sounded-{keyword.pos}-for-{kind}")
                yield replaced(source, token.text, new), (token.text, new), notes


def _about_subject(source: str, reading: Reading) -> Iterator[Bend]:
    """What the story is about, in place of what the expression is about."""
    nouns = [k for k in reading.words if k.pos == "noun" and k.origin != "description"]
    nouns = [k for k in nouns if not cued(k.lemma) and not all_stems(k.lemma) & all_stems(source)]
    slots = [slot for slot in slots_in((source,)).slots if slot.pos == "noun" and not slot.is_name]
    for slot in slots:
        role = slot.links[0][0] if slot.links and not slot.links[0][2] else "root"
        for rank, keyword in enumerate(nouns[:SUBJECTS_TRIED]):
            new = plural(keyword.lemma) if is_plural(slot.word.lower()) else keyword.lemma
            if _is_bare(slot) and role in ("pobj", "dobj"):
                new = in_general(keyword)
            elif role != "compound" and number_clashes(slot, new):
                continue
            lemma = lexicon.us_spelling(head(keyword.lemma))
            notes = [
                f"rank{rank}", role, keyword.origin, str(load_pack().noun_class(lemma)),
                band("fluent", _fluency(source, slot.word, new), FLUENT),
                band("pull", keyword.pull, (0.85, 1.0, 1.15)),
                band("alike", load_pack().similarity(lemma, slot.lemma), (0.1, 0.2, 0.3, 0.45)),
                "last" if slot is slots[-1] else "inner",
            ]  # fmt: skip
            notes = ["subject", *sound_notes(slot.word, new), *(f"subject-{n}" for n in notes)]
            yield slot.filled(new), (slot.word, new), notes


def _is_bare(slot: Slot) -> bool:
    return not any(relation in ("det", "poss") and mine for relation, _, mine in slot.links)


def _about_party(source: str, reading: Reading) -> Iterator[Bend]:
    """Slogans boast, so they are said only of someone for whom things have not gone badly."""
    angle = next(angles(reading))
    party, mood = angle.party, events()[reading.event].mood
    if not party or not party.name or mood == "-" or angle.event != reading.event:
        return
    if reading.stance != "stated" and angle.event in CLAIMS:
        return
    for way, text, swap in starring(_parsed(source), party):
        notes = [way, angle.event, band("chance", angle.chance, (0.5, 0.8))]
        notes.append("person" if party.is_person else "body")
        yield text, swap, ["party", *(f"party-{note}" for note in notes)]
