"""The four internal evaluation dimensions of Alnajjar and Toivonen (2021), section 4.5.

The formulas take many lines at once, as rows of indices into a `Vocabulary`, so that the search
and the explanation of a single line share them.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from bonmot.knowledge.pack import START, Pack, load_pack
from bonmot.knowledge.storage import Ids
from bonmot.language import lexicon, sounds
from bonmot.language.sounds import PHONES, VOWELS
from bonmot.language.words import FUNCTION_WORDS, WORD, content_words, fold

Values = NDArray[np.float64]

# The paper's text fixes only that the property outweighs the concept and that metaphoricity is a
# plain sum. The other weights are set by hand.
WEIGHTS: dict[str, dict[str, float]] = {
    "relatedness": {"to_concept": 0.3, "to_property": 0.7},
    "language": {"bigrams": 0.8, "unusual": 0.2},
    "metaphoricity": {"maxrel": 1.0, "diffrel": 1.0},
    "prosody": {"rhyme": 0.25, "alliteration": 0.25, "assonance": 0.25, "consonance": 0.25},
}
DIMENSIONS = tuple(WEIGHTS)
HEARD_FROM = 3  # repeats of a sound
SIGNIFICANT_DIGITS = 3
PAD = -1  # fills out a short row; every array of a Vocabulary ends with a blank entry for it

_TOKEN = re.compile(rf"{WORD.pattern}|[.,:;?!-]")
_CLITIC = re.compile(r"(.+?)(n't|'\w+)")


def tokens(text: str) -> list[str]:
    """Words and punctuation marks, in lower case."""
    return _TOKEN.findall(fold(text))


def lemma_of(token: str, pack: Pack) -> int:
    word = lexicon.us_spelling(token.removesuffix("'s"))
    return pack.index(pack.lemma(word) or "")


def ties(pack: Pack, ids: Ids, target: str) -> Values:
    """ω(t, target) for each id t: the mean over the target's words, and zero if none is known.

    ω leaves out a word's tie to itself, so that is taken to equal its strongest tie to another.
    """
    found = {lemma_of(word, pack) for word in content_words(target)} - {-1}
    total = np.zeros(len(ids))
    for at in sorted(found):
        total += np.where(ids == at, _strongest_tie(pack, at), pack.omegas(ids, at))
    return total / max(len(found), 1)


@lru_cache(512)
def _strongest_tie(pack: Pack, at: int) -> float:
    return float(pack.related_ids(at, 1)[1].sum())


@lru_cache(lexicon.REMEMBERED)
def _phone_ids(token: str) -> tuple[int, ...]:
    spoken = sounds.unstressed(sounds.phones(token)) if token[:1].isalnum() else ()
    return tuple(PHONES[phone] for phone in spoken)


def _surfaces(token: str) -> tuple[str, str]:
    """The token as the bigram model sees it from the left, and from the right."""
    if token in (".", "?", "!"):
        return token, START
    parts = _CLITIC.fullmatch(token)
    return (parts[1], parts[2]) if parts else (token, token)


@dataclass(frozen=True)
class Vocabulary:
    """What the formulas need to know of each token, for one concept, property and vehicle."""

    pack: Pack
    is_content: NDArray[np.bool_]
    to_concept: Values
    to_property: Values
    to_vehicle: Values
    frequencies: Values
    opens: Ids  # surface ids
    closes: Ids
    phone_counts: NDArray[np.int16]
    first_phones: Ids  # -1 for punctuation
    last_phones: Ids

    @classmethod
    def of(cls, listed: Sequence[str], concept: str, property: str, vehicle: str) -> Self:
        """`listed` holds each token once."""
        pack, listed = load_pack(), [*listed, ""]
        is_content = np.array([t[:1].isalnum() and t not in FUNCTION_WORDS for t in listed])
        lemmas = np.array([lemma_of(token, pack) if token else -1 for token in listed], np.intp)
        opens, closes = zip(*map(_surfaces, listed), strict=True)
        spoken = list(map(_phone_ids, listed))
        counts = np.zeros((len(listed), len(PHONES)), np.int16)
        owners = np.repeat(np.arange(len(listed)), list(map(len, spoken)))
        np.add.at(counts, (owners, np.array([p for each in spoken for p in each], np.intp)), 1)
        return cls(
            pack,
            is_content,
            to_concept=ties(pack, lemmas, concept),
            to_property=ties(pack, lemmas, property),
            to_vehicle=ties(pack, lemmas, vehicle),
            frequencies=np.where(lemmas >= 0, pack.frequencies[lemmas], 0.0),
            opens=pack.surface_ids(opens),
            closes=pack.surface_ids(closes),
            phone_counts=counts,
            first_phones=np.array([each[0] if each else -1 for each in spoken], np.intp),
            last_phones=np.array([each[-1] if each else -1 for each in spoken], np.intp),
        )


def _mean(values: NDArray[np.floating], counted: NDArray[np.bool_]) -> Values:
    return np.asarray((values * counted).sum(axis=1) / np.maximum(counted.sum(axis=1), 1))


def _relatedness(known: Vocabulary, lines: Ids) -> dict[str, Values]:
    content = known.is_content[lines]
    return {
        "to_concept": _mean(known.to_concept[lines], content),
        "to_property": _mean(known.to_property[lines], content),
    }


def _language(known: Vocabulary, lines: Ids) -> dict[str, Values]:
    """The bigram probability is per token (a geometric mean), so that lengths can be compared."""
    present = lines != PAD
    before = np.empty_like(lines)
    before[:, 0], before[:, 1:] = known.pack.surface_ids([START])[0], known.closes[lines[:, :-1]]
    logs = np.zeros(lines.shape)
    after = known.opens[lines[present]]
    logs[present] = np.log(known.pack.bigram_probabilities(before[present], after))
    frequencies = known.frequencies[lines] * known.is_content[lines]
    return {
        "bigrams": np.exp(_mean(logs, present)) * present.any(axis=1),
        "unusual": _mean(1 / np.maximum(frequencies, 1), frequencies > 0),
    }


def _metaphoricity(known: Vocabulary, lines: Ids) -> dict[str, Values]:
    content = known.is_content[lines]
    to_concept, to_vehicle = known.to_concept[lines], known.to_vehicle[lines]
    return {
        "maxrel": (to_concept * content).max(axis=1) * (to_vehicle * content).max(axis=1),
        "diffrel": (to_vehicle - to_concept).max(axis=1, where=content, initial=-1.0)
        * content.any(axis=1),
    }


def _prosody(known: Vocabulary, lines: Ids) -> dict[str, Values]:
    counts = known.phone_counts[lines.T].sum(axis=0, dtype=np.int32)
    heard = counts * (counts >= HEARD_FROM)
    phones = np.maximum(counts.sum(axis=1), 1)
    words = np.maximum((known.first_phones[lines] >= 0).sum(axis=1), 1)
    left, right = _pairs(lines.shape[1])
    differ = lines[:, left] != lines[:, right]

    def sharing(sound: Ids) -> Values:
        alike = (sound[:, left] == sound[:, right]) & (sound >= 0)[:, left] & differ
        return np.asarray(alike.sum(axis=1) / words)

    return {
        "rhyme": sharing(known.last_phones[lines]),
        "alliteration": sharing(known.first_phones[lines]),
        "assonance": heard[:, : len(VOWELS)].sum(axis=1) / phones,
        "consonance": heard[:, len(VOWELS) :].sum(axis=1) / phones,
    }


@lru_cache(64)
def _pairs(width: int) -> tuple[Ids, Ids]:
    left, right = np.triu_indices(width, 1)
    return left, right


def features(known: Vocabulary, lines: Ids) -> dict[str, Values]:
    """Every sub-feature of each row of `lines`."""
    groups = (_relatedness, _language, _metaphoricity, _prosody)
    return {name: value for group in groups for name, value in group(known, lines).items()}


def weighed(found: Mapping[str, Values]) -> Values:
    """A row for each line and a column for each of `DIMENSIONS`. A negative sum counts as zero."""
    sums = [sum(w * found[name] for name, w in weights.items()) for weights in WEIGHTS.values()]
    return np.asarray(np.maximum(np.stack(sums, axis=1), 0))


def dimensions(text: str, concept: str, property: str, vehicle: str) -> dict[str, float]:
    """Each dimension, followed by its sub-features under names such as `prosody.rhyme`."""
    line = tokens(text)
    places = {token: at for at, token in enumerate(dict.fromkeys(line))}
    known = Vocabulary.of(list(places), concept, property, vehicle)
    found = features(known, np.array([[places[token] for token in line] or [PAD]], np.intp))
    values = {}
    for dimension, total in zip(DIMENSIONS, weighed(found)[0], strict=True):
        values[dimension] = total
        values |= {f"{dimension}.{name}": found[name][0] for name in WEIGHTS[dimension]}
    return {name: float(f"{value:.{SIGNIFICANT_DIGITS}g}") + 0.0 for name, value in values.items()}
