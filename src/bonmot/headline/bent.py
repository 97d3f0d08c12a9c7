"""Try each of a story's keywords in each slot of the expressions nearest to it."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from bonmot.critic.candidate import Candidate
from bonmot.headline.book import evocative
from bonmot.headline.events import events
from bonmot.headline.keywords import Keyword
from bonmot.headline.notes import band, candidate, echo, sound_notes
from bonmot.headline.reading import Reading
from bonmot.knowledge.book import Expression, load_book
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon, sounds
from bonmot.language.inflect import head, is_countable, is_plural, singular
from bonmot.language.words import FUNCTION_WORDS, all_stems, content_words
from bonmot.neural.index import Index, Vectors
from bonmot.twist.by_syntax import Slot, Slots

WORDS_TRIED = 10
NEAREST_EXPRESSIONS = 20
# So alike in sound that the part of speech need not match.
PUN = 0.8
# A word that is not the story's own, or a name, needs this much likeness of sound.
ECHO = 0.55
CLEAR_TOPIC = 0.2


@cache
def _famous() -> tuple[list[Expression], Index]:
    found = [
        entry
        for entry in load_book().expressions
        if entry.fame == "3" and entry.shape == "line" and len(content_words(entry.text)) > 1
    ]
    return found, Index([entry.text for entry in found])


def swapped_lines(reading: Reading) -> Iterator[Candidate]:
    """The book's famous expressions that are nearest the story and not of the opposite mood."""
    entries, index = _famous()
    event = events()[reading.event]
    suits = np.array([not event.jars_with(entry.mood) for entry in entries])
    cosines = np.where(suits, index.cosines(reading.story.text), -1)
    near = nearest([entry.text for entry in entries], cosines, NEAREST_EXPRESSIONS)
    about = {text: _story_notes(reading, text, cosine) for text, cosine in near.items()}
    slots, keywords = Slots(list(near)), keywords_for(reading)
    _, seen = slots.likelihoods([lexicon.us_spelling(head(k.lemma).lower()) for k in keywords])
    for at, slot in enumerate(slots.slots):
        for rank, keyword in enumerate(keywords):
            if not slot.is_name and (new := _fitted(slot, keyword)):
                notes = _swap_notes(slot, keyword, new, rank, seen[at, rank])
                yield candidate(
                    slot.filled(new), "swap", slot.expression, (slot.word, new), reading.event,
                    (), [f"bent-{note}" for note in (*about[slot.expression], *notes)],
                )  # fmt: skip


def nearest(texts: Sequence[str], cosines: Vectors, most: int) -> dict[str, float]:
    return {texts[at]: float(cosines[at]) for at in np.argsort(-cosines)[:most]}


def keywords_for(reading: Reading) -> list[Keyword]:
    """The story's words, then its names and kin, then the other words of its topics."""
    kin = [k for k in reading.keywords if k.pos == "name" or k.origin in ("derived", "kind")]
    pack = load_pack()
    nearby = [
        Keyword(word, pos, "topic")
        for name, topic in list(reading.topics.items())[:2] if topic.closeness >= CLEAR_TOPIC
        for word in evocative()[name]
        for pos in pack.pos(word.lower())[:2]
    ]  # fmt: skip
    found: dict[tuple[str, str], Keyword] = {}
    for keyword in (*reading.words[:WORDS_TRIED], *nearby, *kin):
        found.setdefault((keyword.lemma, keyword.pos), keyword)
    return list(found.values())


def _fitted(slot: Slot, keyword: Keyword) -> str | None:
    """The keyword in the form that the slot needs, if it can go there."""
    if all_stems(keyword.lemma) & all_stems(slot.expression):
        return None
    if keyword.pos == slot.pos:
        new = slot.inflected(keyword.lemma)
        if new.startswith(("more ", "most ")) or (slot.pos == "noun" and number_clashes(slot, new)):
            return None
        is_free = keyword.pull and slot.lemma not in FUNCTION_WORDS
        return new if is_free or echo(slot.word, new) >= ECHO else None
    new = keyword.written or keyword.lemma
    return new if echo(slot.word, new) >= (ECHO if keyword.pos == "name" else PUN) else None


def _story_notes(reading: Reading, expression: str, cosine: float) -> list[str]:
    shared = all_stems(expression) & all_stems(reading.story.text)
    return [
        band("near", cosine, (0.0, 0.07, 0.15, 0.25, 0.35)),
        f"mood{events()[reading.event].mood}",
        band("words", len(content_words(expression)), (2, 3, 4)),
        *["shares-a-word"] * bool(shared),
    ]


def _swap_notes(slot: Slot, keyword: Keyword, new: str, rank: int, seen: float) -> list[str]:
    pack, lemma = load_pack(), lexicon.us_spelling(head(keyword.lemma))
    notes = [
        *sound_notes(slot.word, new), keyword.origin, f"{keyword.pos}-for-{slot.pos}",
        band("rank", rank, (1, 2, 4)), band("pull", keyword.pull, (0.7, 0.85, 1.0, 1.15)),
        band("seen", seen, (0.01, 0.6, 0.99)),
        band("alike", pack.similarity(lemma, slot.lemma), (0.1, 0.2, 0.3, 0.45)),
        "last" if content_words(slot.expression)[-1:] == [slot.word.lower()] else "inner",
    ]  # fmt: skip
    notes += [f"{keyword.origin}-{notes[0]}", *["rhymes"] * sounds.rhymes(slot.word, new)]
    if slot.pos == keyword.pos == "noun":
        notes += ["number-fits", str(pack.noun_class(lemma))]
    return notes


def number_clashes(slot: Slot, noun: str) -> bool:
    """As in "a bacon", or "good fight" with no article where "food" needed none."""
    if is_plural(slot.word.lower()):
        return not is_countable(singular(noun))
    if is_plural(noun):
        return True
    if any(other in ("a", "an", "every", "one") for _, other, _ in slot.links):
        return not is_countable(noun)
    is_bare = not any(relation in ("det", "poss") for relation, _, _ in slot.links)
    return is_bare and is_countable(noun) and echo(slot.word, noun) < PUN
