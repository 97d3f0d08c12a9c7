"""Find the book's topics in an utterance, and weigh how much it is about each."""

import re
from dataclasses import dataclass

import numpy as np

from bonmot.knowledge.book import Book, TopicEntry, load_book
from bonmot.knowledge.pack import load_pack
from bonmot.language import inflect, lexicon
from bonmot.language.words import FUNCTION_WORDS, key
from bonmot.metaphor.catalog import IDLE, catalog_of

LONGEST_NAME = 4
MOST_WORDS_READ = 200
CUE_WEIGHT = 0.8
ASIDE_WEIGHT = 0.6
# A word after one of these is a verb: "I love", "to change".
_BEFORE_VERB = frozenset(
    """i you we they to i'd i'll don't didn't can't can could would will really just please
    also not do""".split()  # noqa: SIM905
)
_AFTER_TOPIC = frozenset(
    {"is", "are", "was", "were", "feels", "seems", "goes", "flies", "speeds", "passes", "slows"}
)
# "Stranger than", "running late", "moving forward".
_AFTER_OTHER_SENSE = frozenset({"than", "late", "low", "behind", "errands", "forward"})
_SUBJECTS = frozenset({"he", "she", "it", "who"})
# What stands before a word that only says when, or that something else is compared to.
_WHEN = re.compile(r"\b(?:last|next|this|all|every|each|whole|other|one|at the|on|since|until)$")
_COMPARED = re.compile(
    r"(?:\b(?:is|are|was|were|it's|its|i'm|feels?|felt|feeling|looks?|seems?|been|bit|just|more)"
    r"(?: \w+ly)? like(?! (?:i|i'm|my|we|it|the)\b)|\bthan|\bas \w+ as"
    r"|\w being an?|\b(?:is|are|was|been) (?:total|pure|absolute|complete|sheer|utter)"
    r"|(?<!there)(?<!this)(?<!it) (?:is|are|was|become|into)(?: \w+ly| such)? an?)(?: \w+){0,3}$"
)
_LIKENED = re.compile(
    r"\b(?:(?:is|are|was|were|its|acts|exactly|bit) like|than) (?:(?:an?|the|my) )?$"
)
_ASIDE = re.compile(
    r"\b(?:in|on|at|with|before|after|during|from|near|by|to the|over)"
    r"(?: (?:the|an?|my|our|his|her|this))?$"
)
_BEFORE_TOPIC = frozenset({"about", "in", "love", "hate", "like", "enjoy", "is"})


@dataclass(frozen=True)
class Mention:
    topic: str
    said: str
    weight: float
    kind: str


def topics_in(utterance: str, book: Book | None = None) -> list[Mention]:
    """The book's topics that the utterance names or hints at, the likeliest first."""
    catalog = catalog_of(book or load_book())
    said = key(utterance[: 20 * MOST_WORDS_READ]).split()[:MOST_WORDS_READ]
    found: dict[TopicEntry, Mention] = {}
    at = 0
    while at < len(said):
        length = 1
        for end in range(min(len(said), at + LONGEST_NAME), at, -1):
            phrase = " ".join(said[at:end])
            typed = inflect.singular(phrase.removesuffix("'s"))
            named = catalog.written.get(phrase) or catalog.names.get(typed)
            name, entry = named or ("", catalog.cues.get(typed))
            if entry:
                weight = _weight(said, at, end, entry) * (1 if name else CUE_WEIGHT)
                weight *= _standing(said, at, end, entry)
                if weight > (found[entry].weight if entry in found else 0):
                    topic = name or entry.names[0]
                    found[entry] = Mention(topic, phrase, round(weight, 2), entry.kind)
                length = end - at
                break
        at += length
    return sorted(found.values(), key=lambda mention: -mention.weight)


def stands_for_another(before: str) -> bool:
    """Whether the word that follows these is only what something else is compared to."""
    return _LIKENED.search(before) is not None


def _weight(said: list[str], start: int, end: int, entry: TopicEntry) -> float:
    word, before, after = said[start], "".join(said[:start][-1:]), "".join(said[end : end + 1])
    if end - start > 1 or entry.kind == "grave":
        return 1.0
    is_named = after in _AFTER_TOPIC or (before in _BEFORE_TOPIC and not after) or len(said) == 1
    is_verb = before in _BEFORE_VERB or (not before and after in ("it", "you", "that", "the"))
    if is_verb and not is_named and entry.kind not in ("activity", "chore", "place"):
        return 0.0 if "verb" in load_pack().pos(word) else 0.7
    if word in IDLE:
        return 0.9 if is_named else 0.5 if before in ("at", "my", "about") else 0.2
    # A rarer word says more of what the talk is about.
    return float(np.clip(1.45 - 0.12 * lexicon.zipf(word) + 0.1 * is_named, 0.6, 1))


def _standing(said: list[str], start: int, end: int, entry: TopicEntry) -> float:
    """Nothing for a verb, a date or the far side of a comparison; less for a noun in passing."""
    if entry.kind == "grave":
        return 1.0
    before, after = " ".join(said[max(0, start - 8) : start]), "".join(said[end : end + 1])
    is_verb = before.rpartition(" ")[2] in _SUBJECTS or before.endswith(("than i", "i just"))
    is_date = entry.kind == "time" and _WHEN.search(before) and after not in _AFTER_TOPIC
    if is_verb or is_date or after in _AFTER_OTHER_SENSE or _COMPARED.search(before):
        return 0.0
    # "A student loan" is no student, and "my sister's wedding" is no sister.
    owns = said[end - 1].endswith("'s") and start > 0
    is_noun = bool(after) and {tag for _, tag in lexicon.analyses(after)} & {"NN", "NNS"}
    modifies = is_noun and after not in FUNCTION_WORDS and load_pack().pos(after)[:1] == ("noun",)
    return ASIDE_WEIGHT if owns or modifies or _ASIDE.search(before) else 1.0
