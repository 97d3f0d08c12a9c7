"""Slogans for a brief."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from bonmot.critic.known import load_known
from bonmot.critic.limits import Limits, check_choice, check_count, phrases
from bonmot.critic.screen import Screen
from bonmot.errors import InputError, reading_options
from bonmot.knowledge.book import load_book
from bonmot.language.inflect import without_article
from bonmot.results import Line, Result
from bonmot.slogan.explain import explain
from bonmot.slogan.reading import read_brief
from bonmot.slogan.vehicles import images_for
from bonmot.slogan.write import BOOK_METHODS, Writer, write

METHODS = (*BOOK_METHODS, "skeleton", "t5", "llm")
MOST_LINES = 200

Words = str | Iterable[str] | None
File = str | Path | None


def slogans(
    concept: str | None = None,
    property: str | Iterable[str] | None = None,
    *,
    about: str | None = None,
    brand: str | None = None,
    vehicle: str | None = None,
    audience: str | None = None,
    tone: str | None = None,
    spelling: str = "us",
    method: Words = None,
    n: int = 10,
    seed: int = 0,
    max_chars: int | None = None,
    max_words: int | None = None,
    avoid: Words = None,
    include: Words = None,
    preset: str | None = None,
    known: File | Iterable[str] = None,
    like: Iterable[str] = (),
    seen: Iterable[str] = (),
    book: File = None,
    skeletons: File = None,
    selection: str = "balanced",
    model: File = None,
    llm: str | None = None,
    llm_model: str | None = None,
) -> Result:
    """The options are those of `bonmot slogan`; `preset` is its `--for`.

    `like` steers towards those lines, and neither they nor those in `seen` come back.
    Bad input raises InputError. Where limits leave no line, `skipped` names the one that bites.
    """
    check_count(n, MOST_LINES)
    property = property if property is None or isinstance(property, str) else ", ".join(property)
    asked = {
        "concept": concept, "property": property, "about": about, "brand": brand,
        "vehicle": vehicle, "audience": audience, "tone": tone,
    }  # fmt: skip
    given = {name: value for name, value in asked.items() if value}
    with reading_options():
        methods = _methods(method, skeleton=skeletons, t5=model, llm=llm)
        limits = Limits.of(max_chars, max_words, avoid, include, preset)
        taken = load_known(known)
        shelf = load_book(book)
    brief = read_brief(shelf, **given, spelling=spelling, required=limits.include)
    screen = Screen(brief.subject, limits, taken)
    notes: list[str] = []

    writers: list[Writer] = []
    if "skeleton" in methods:
        from bonmot.slogan.skeletons import skeleton_lines

        writers.append(partial(skeleton_lines, file=skeletons, selection=selection, n=n, seed=seed))
    if "t5" in methods:
        from bonmot.slogan.t5 import t5_lines

        writers.append(partial(t5_lines, model=model, n=n))
    if "llm" in methods:
        from bonmot.slogan.llm import llm_lines

        writers.append(
            partial(llm_lines, url=llm or "", model=llm_model, n=n, seed=seed, notes=notes)
        )

    with reading_options():
        picked = write(
            brief, screen, methods, writers, n=n, seed=seed, liked=_listed(like), seen=_listed(seen)
        )
    lines = [
        Line(p.candidate.text, p.score, p.candidate.method, explain(p.candidate, brief, taken))
        for p in picked
    ]
    biting = screen.biting_limit()
    if not lines:
        reason = f"No line fits {biting}. Loosen it." if biting else _nothing(methods, given)
        return Result(given, [], reason, brief.understood(), notes)
    if len(lines) < n:
        notes.append(f"Only {len(lines)} lines {f'fit {biting}' if biting else 'were found'}.")
    if brief.brand and biting and n > 1 and not any(brief.brand in line.text for line in lines):
        notes.append(f'No good line has room for "{brief.brand}" within {biting}.')
    return Result(given, lines, None, brief.understood(), notes)


def slogan_vehicles(
    concept: str | None = None, property: str | None = None, *, about: str | None = None
) -> dict[str, list[str]]:
    """For each property of the brief, the images that `vehicle` could name, most apt first."""
    brief = read_brief(load_book(), concept or "", property or "", about=about or "")
    return {
        quality.word: [without_article(c.image.name) for c in images_for(brief, quality)]
        for quality in brief.qualities
    }


def _listed(lines: Iterable[str]) -> list[str]:
    return [lines] if isinstance(lines, str) else list(lines)


def _methods(named: Words, **implied_by: object) -> tuple[str, ...]:
    methods = tuple(name.lower() for name in phrases(named))
    for name in methods:
        check_choice("--method", name, METHODS)
    if "llm" in methods and not implied_by["llm"]:
        raise InputError("--method llm needs --llm URL and --llm-model NAME.")
    implied = tuple(name for name, option in implied_by.items() if option)
    if methods:
        return tuple(dict.fromkeys((*methods, *implied)))
    # The user's own skeletons or model are the point of the command; an endpoint joins the mix.
    return implied if set(implied) - {"llm"} else (*BOOK_METHODS, *implied)


def _nothing(methods: tuple[str, ...], given: dict[str, str]) -> str:
    narrowing = [f"--{name}" for name in ("vehicle", "tone") if name in given]
    without = f" or leave out {' and '.join(narrowing)}" if narrowing else ""
    return f"The method {' and '.join(methods)} found no line. Try another --method{without}."
