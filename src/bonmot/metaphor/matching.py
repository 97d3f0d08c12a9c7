"""Match what a topic is, does and needs to the vehicles that have the same, and pick the best."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from random import Random

from bonmot.errors import InputError
from bonmot.knowledge.book import Book, Likeness, load_book
from bonmot.knowledge.book.likeness import ASPECTS
from bonmot.knowledge.pack import load_pack
from bonmot.knowledge.taste import found_in
from bonmot.language.words import all_stems, content_words
from bonmot.metaphor.catalog import Profile, catalog_of, is_plural, name_key
from bonmot.metaphor.forms import Metaphor, worded
from bonmot.metaphor.ratings import parts_of, rating
from bonmot.metaphor.terms import REMEMBERED, find_term, nearness
from bonmot.metaphor.topic import Topic

MOST_CONNECTIONS = 20
# What a line loses for each earlier one with its connection.
SAME_CONNECTION = 0.08
SEED_NOISE = 0.15
FAMILIAR = 0.08


def _is_figurative(profile: Profile, vehicle: str, book: Book) -> bool:
    """A vehicle must be another kind of thing: coffee is not like an espresso."""
    named = catalog_of(book).names.get(name_key(vehicle))
    is_same = named is not None and (named[1] == profile.entry or named[0] in profile.like[:1])
    # Spanish is listed under "learning a language", so it is not like a second language.
    family = profile.entry.names[0].split()[-1] if profile.entry else ""
    is_same |= vehicle.split()[-1] == family
    return not is_same and not all_stems(vehicle) & all_stems(profile.topic.phrase)


def is_tasteful(profile: Profile, likeness: Likeness) -> bool:
    if profile.kind == "food" and found_in(f"{likeness.vehicle} {likeness.reason}", "unappetizing"):
        return False
    return not (likeness.is_playful and profile.kind == "grave")


def metaphor_of(profile: Profile, likeness: Likeness, book: Book) -> Metaphor:
    shared = book.connections[likeness.connection]
    parts = parts_of(profile, likeness, is_plain=likeness.reason == shared.reason)
    words = tuple(dict.fromkeys([shared.name, *shared.adjectives]))
    score = (rating(profile, parts) - 1) / 4
    found = worded(
        profile.topic, likeness.vehicle, words, ASPECTS[shared.aspect], likeness.reason, score,
        plainly=shared.reason,
    )  # fmt: skip
    return replace(found, mood=shared.mood, parts=parts)


def surest_connections(profile: Profile) -> list[str]:
    ranked = sorted(profile.connections, key=lambda name: -profile.connections[name])
    return ranked[:MOST_CONNECTIONS]


def matches(profile: Profile, book: Book) -> list[Metaphor]:
    """Every vehicle that has its own words for one of the topic's connections."""
    return [
        metaphor_of(profile, likeness, book)
        for name in surest_connections(profile)
        for likeness in book.likenesses.get(name, ())
        if is_tasteful(profile, likeness) and _is_figurative(profile, likeness.vehicle, book)
    ]


def favoring(sources: Iterable[str], pool: list[Metaphor]) -> list[Metaphor]:
    """A vehicle that the user's own audience talks about gains a little."""
    familiar = set(sources)
    return [
        replace(m, score=min(1, m.score + FAMILIAR)) if name_key(m.vehicle) in familiar else m
        for m in pool
    ]


def varied(pool: Iterable[Metaphor], n: int, seed: int = 0) -> list[Metaphor]:
    """The best `n`, with no vehicle twice unless there is only one, and few connections twice."""
    luck = SEED_NOISE if seed else 0
    left = {m: m.score + luck * Random(f"{seed} {m.one_round}").random() for m in pool}
    is_pair = len({name_key(m.vehicle) for m in left}) == 1
    used: Counter[str] = Counter()
    picked: list[Metaphor] = []
    while left and len(picked) < n:
        best = max(left, key=lambda m: left[m] - SAME_CONNECTION * used[m.connection])
        worth = round(max(0, best.score - SAME_CONNECTION * used[best.connection]), 3)
        picked.append(replace(best, score=worth))
        used[best.connection] += 1
        left = {
            m: score
            for m, score in left.items()
            if (m.connection != best.connection if is_pair else m.vehicle != best.vehicle)
        }
    return sorted(picked, key=lambda m: -m.score)


@lru_cache(REMEMBERED)
def _remembered(topic: str, book: Book) -> list[Metaphor]:
    try:
        return matches(catalog_of(book).profile(topic), book)
    except InputError:
        return []


def best_metaphors(
    topic: str, n: int = 3, *, mood: str | None = None, seed: int = 0, book: Book | None = None
) -> list[Metaphor]:
    """Never an error. The mood "+" leaves out the sour metaphors, and "-" the sunny ones."""
    opposite = {"+": "-", "-": "+"}.get(mood or "")
    pool = _remembered(topic, book or load_book())
    return varied((found for found in pool if found.mood != opposite), n, seed)


def all_metaphors(topic: str) -> list[Metaphor]:
    """Best first. Never an error."""
    return sorted(_remembered(topic, load_book()), key=lambda metaphor: -metaphor.score)


def metaphors_by(topic: str, connection: str) -> list[Metaphor]:
    """On a connection that the caller knows the topic to have, though the book may not list it."""
    book = load_book()
    phrase = Topic(find_term(topic), topic, is_plural(topic), None)
    entry = catalog_of(book).names.get(name_key(topic), ("", None))[1]
    profile = Profile(phrase, entry.kind if entry else "", {connection: 1.0}, entry)
    return [metaphor_of(profile, likeness, book) for likeness in book.likenesses[connection]]


def guess_closeness(metaphor: Metaphor, guess: str) -> float:
    """How near a guess at the riddle comes to its answer, from 0 to 1."""
    given = all_stems(f"{metaphor.riddle} because both get make thing")
    guessed = [word for word in content_words(guess)[:30] if not all_stems(word) & given]
    meant = {*metaphor.words, *content_words(f"{metaphor.reason} {metaphor.literal}")} - given
    return max(
        (
            1.0 if all_stems(word) & all_stems(other) else nearness(word, other, load_pack())
            for word in guessed
            for other in meant
        ),
        default=0.0,
    )
