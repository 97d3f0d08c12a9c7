"""Metaphors, their meanings, and related words."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from bonmot import metaphor
from bonmot.critic.limits import Limits, check_choice, check_count, phrases
from bonmot.errors import InputError, reading_options
from bonmot.knowledge.book import Book, load_book
from bonmot.knowledge.taste import found_in
from bonmot.language.inflect import without_article
from bonmot.language.words import content_words, key, words
from bonmot.metaphor import lines
from bonmot.metaphor.catalog import catalog_of, name_key
from bonmot.metaphor.connecting import connecting_words
from bonmot.metaphor.context import interpret_in
from bonmot.metaphor.discovery import discover_among, is_telling
from bonmot.metaphor.forms import FORMS, Metaphor
from bonmot.metaphor.lists import everyday_sources, read_sources
from bonmot.metaphor.matching import favoring, matches, varied
from bonmot.metaphor.meaning import as_tenor, as_vehicle
from bonmot.metaphor.pairs import connect
from bonmot.metaphor.properties import Property, known_property
from bonmot.metaphor.terms import find_term, is_slip, spelling_hint
from bonmot.metaphor.topic import read_topic
from bonmot.metaphor.vehicles import TOP_MEANINGS
from bonmot.results import Line, Result

MOST_LINES = 200
# Connecting words are tried for an unlisted topic if too few borrowed lines score above this.
WEAK = 0.5
METHODS = ("book", "connecting")

T = TypeVar("T")
Words = str | Iterable[str] | None


def _given(**inputs: str | None) -> dict[str, str]:
    return {name: value for name, value in inputs.items() if value}


def _adjective(text: str, book: Book) -> Property:
    quality = known_property(text, as_adjective=True)
    if found_in(text, "profane") or not (quality.is_adjective() or key(text) in book.emblems):
        raise InputError(f'"{text}" does not read as a property. Give an adjective, such as: calm.')
    return quality


def _line(found: Metaphor, form: str, **more: object) -> Line:
    why = {
        "reason": f"connected by: {', '.join(found.words[:3])}",
        "vehicle": without_article(found.vehicle),
        "connecting_words": list(found.words),
        "pos": found.pos,
        "literal": found.literal,
        "one_round": found.one_round,
        "two_round": [found.riddle, found.answer],
    }
    return Line(found.text(form), found.score, found.method, {**why, **more})


def _within(limits: Limits, pool: Sequence[T], text: Callable[[T], str]) -> tuple[list[T], str]:
    """Those that keep the limits, and what to say if there are none."""
    broken = [tuple(limits.broken_by(text(each))) for each in pool]
    counts = Counter(broken)
    biting = min(counts, key=lambda faults: (len(faults), -counts[faults]), default=())
    kept = [each for each, faults in zip(pool, broken, strict=True) if not faults]
    return kept, f"No metaphor fits {' with '.join(biting)}."


@dataclass(frozen=True)
class _Request:
    given: dict[str, str]
    n: int
    seed: int
    form: str
    limits: Limits
    book: Book


def _for_property(request: _Request, topic: str, property: str, vehicle: str | None) -> Result:
    subject, quality = read_topic(topic, is_particular=True), _adjective(property, request.book)
    image = as_vehicle(vehicle) if vehicle else None
    written = lines.drafts(subject, quality, image, request.limits, request.book)
    if not written:
        skipped = "No vehicle is known for that. Try a commoner property."
        return Result(request.given, skipped=skipped)

    def text(draft: lines.Draft) -> str:
        is_as_written = request.form == "one-round"
        return (
            draft.wording.text
            if is_as_written
            else lines.as_metaphor(subject, draft).text(request.form)
        )

    kept, biting = _within(request.limits, written, text)
    if not (picked := lines.pick(kept, request.n, request.seed)):
        return Result(request.given, skipped=biting)

    def line(draft: lines.Draft) -> Line:
        found, meaning = draft.vehicle, draft.vehicle.meaning
        return _line(
            lines.as_metaphor(subject, draft),
            request.form,
            reason=f'{found.phrase} reads as "{meaning.property}" (meaning no. {meaning.rank})',
            property=meaning.property,
            rank=meaning.rank,
            reverse_rank=found.reverse.rank if found.reverse else None,
            source="book" if found.term.image else "pack",
            **{"class": "human" if found.is_human else "general"},
        )

    notes = []
    if image and (best := picked[0].vehicle).meaning.rank > TOP_MEANINGS:
        likelier = ", ".join(m.property for m in metaphor.interpret(topic, image.text, n=3))
        notes.append(f'Few will read {best.phrase} as "{best.meaning.property}". Try: {likelier}.')
    understood = {"topic": subject.phrase, "properties": [quality.word]}
    return Result(request.given, _distinct(map(line, picked)), understood=understood, notes=notes)


def _distinct(found: Iterable[Line]) -> list[Line]:
    """Two metaphors may have one literal sentence."""
    first: dict[str, Line] = {}
    for line in found:
        first.setdefault(line.text, line)
    return list(first.values())


def _for_topic(
    request: _Request, topic: str, vehicle: str | None, method: str | None, sources: Sequence[str]
) -> Result:
    book = request.book
    profile = catalog_of(book).profile(topic)
    term = profile.topic.term
    understood: dict[str, object] = {"topic": profile.topic.phrase}
    if profile.like and method != "connecting":
        understood["like"] = list(profile.like)
    if profile.kind == "grave" and not profile.connections:
        return Result(request.given, skipped=f'Bonmot makes no metaphors for "{topic}".')
    if vehicle:
        pool = connect(profile, vehicle, book, method)
        candidates = connecting_words(term, find_term(vehicle))
        understood |= {pos: [word for word, _ in found] for pos, found in candidates.items()}
        none = f'None: nothing that "{topic}" is, does or needs is known to be true of "{vehicle}".'
    else:
        pool = [] if method == "connecting" else favoring(sources, matches(profile, book))
        is_short = not profile.entry and sum(found.score > WEAK for found in pool) < request.n
        if method == "connecting" or (not method and is_short and profile.kind != "grave"):
            sources = sources or everyday_sources(term.pack)
            found = discover_among(profile, sources, book, request.seed)
            pool += found if method else filter(is_telling, found)
        none = f'No metaphor was found for "{topic}". Try a commoner word, or give a property.'
    kept, biting = _within(request.limits, pool, lambda found: found.text(request.form))
    picked = [_line(found, request.form) for found in varied(kept, request.n, request.seed)]
    skipped = None if picked else biting if pool else none
    return Result(request.given, _distinct(picked), skipped, understood)


def metaphors(
    topic: str,
    property: str | None = None,
    *,
    vehicle: str | None = None,
    form: str = "one-round",
    method: str | None = None,
    n: int = 10,
    seed: int = 0,
    max_chars: int | None = None,
    max_words: int | None = None,
    avoid: Words = (),
    include: Words = (),
    book: Path | str | None = None,
    sources: Path | str | None = None,
) -> Result:
    """Metaphors for what the topic is, does and needs, or that make it read as the property.

    `method` is "book" or "connecting". `sources` is a table of the vehicles to prefer.
    """
    check_count(n, MOST_LINES)
    check_choice("--form", form, FORMS)
    if method is not None:
        check_choice("--method", method, METHODS)
    with reading_options():
        shelf, preferred = load_book(book), read_sources(sources) if sources else ()
    given = _given(topic=topic, property=property, vehicle=vehicle)
    request = _Request(given, n, seed, form, Limits.of(max_chars, max_words, avoid, include), shelf)
    if vehicle and name_key(vehicle) and name_key(vehicle) == name_key(topic):
        raise InputError(f'"{vehicle}" is the topic itself. Choose another vehicle.')
    if not property:
        return _for_topic(request, topic, vehicle, method, preferred)
    if method or sources:
        raise InputError("--method and --sources are for a topic with no property. Drop one.")
    return _for_property(request, topic, property, vehicle)


def interpret(
    tenor: str,
    vehicle: str,
    *,
    among: Words = None,
    context: str | None = None,
    n: int = 10,
    seed: int = 0,
) -> Result:
    """The properties that "tenor is vehicle" suggests. Nothing is random, so `seed` is unused.

    `context` is the whole sentence with _ for the property. Only that needs a language model.
    """
    check_count(n, MOST_LINES)
    options = phrases(among)
    if context:
        found = interpret_in(context, vehicle, options, n)
    else:
        found = metaphor.interpret(tenor, vehicle, options, n)
    topic, notes = as_tenor(tenor), []
    if not topic and not context and words(tenor):
        slips = (word for word in words(tenor) if is_slip(word, topic.pack))
        notes.append(f'Going by the vehicle alone, not "{tenor}".{spelling_hint(next(slips, ""))}')

    def line(meaning: metaphor.Meaning) -> Line:
        reason = "true of both" if topic and meaning.is_shared else "the vehicle's own"
        reason = "suits the sentence and the vehicle" if context else reason
        why = {
            "reason": reason if meaning.rank <= TOP_MEANINGS else "a weak reading",
            "rank": meaning.rank,
            "of_vehicle": round(meaning.of_vehicle, 6),
            "of_tenor": round(meaning.of_tenor, 6) if topic or context else None,
        }
        method = "context" if context else "meta4meaning"
        return Line(meaning.property, round(meaning.strength(), 4), method, why)

    given = _given(tenor=tenor, vehicle=vehicle, among=",".join(options), context=context)
    return Result(given, list(map(line, found)), notes=notes)


def related(word: str, *, n: int = 50, seed: int = 0) -> Result:
    """The words most related by ω, scored against the first. `seed` is unused."""
    check_count(n, MOST_LINES)
    found = metaphor.related(word, n)
    listed = [
        Line(other, round(weight / found[0][1], 4), "omega", {"omega": round(weight, 6)})
        for other, weight in found
    ]
    advice = "a commoner word" if content_words(word) else "a noun, verb or adjective"
    skipped = None if found else f'"{word}" has no related words. Try {advice}.'
    return Result({"word": word}, listed, skipped)
