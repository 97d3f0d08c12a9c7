"""Train the critic, and measure it on products that it has not seen."""

import gzip
import json
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from bonmot.critic.part_ratings import PartRatings
from bonmot.critic.scorer import ADAPTER, VERSION, WEIGHTS, Head, Scorer, prompt, read
from bonmot.errors import InputError
from bonmot.home import write_whole
from bonmot.language.words import words
from bonmot.workshop.critic.parts import fit_parts
from bonmot.workshop.critic.ratings import Rated, read_ratings

FEWEST_RATINGS = 200
# Of twenty folds of products, one sets the blend and one is the test.
BLEND_FOLD, TEST_FOLD = 0, 1
CROSS = 6
BROKEN, OFF_THE_BRIEF = 1.0, 2.0
FEWEST_TO_BLEND = 50


def train_critic(
    paths: Sequence[Path], out: Path, *, epochs: int, most_lines: int, seed: int, keep_reader: bool
) -> dict[str, Any]:
    """With `keep_reader`, the adapter in `out` stays, and only parts and blend are fitted again."""
    rated = read_ratings(paths)
    training = [line for line in rated if line.fold() not in (BLEND_FOLD, TEST_FOLD)]
    blending = [line for line in rated if line.fold() == BLEND_FOLD]
    test = [line for line in rated if line.fold() == TEST_FOLD]
    if len(rated) < FEWEST_RATINGS or min(len(blending), len(test)) < 5:
        raise InputError(
            f"There are {len(rated)} rated lines on {len({r.subject.concept for r in rated})} "
            f"concepts. The critic needs at least {FEWEST_RATINGS}, on about 60 concepts or more."
        )
    out.mkdir(parents=True, exist_ok=True)
    adapter = out / (ADAPTER if keep_reader else f"new-{ADAPTER}")
    if keep_reader:
        head = Scorer(out).head
    else:
        from bonmot.workshop.critic.reader import train_reader

        read_too = [*training, *_strays(training, seed), *_salads(training, seed)]
        passes = _passes(read_too, epochs, most_lines, seed)
        head = train_reader(_prompts(read_too), _targets(read_too), adapter, passes=passes)

    parts = fit_parts(training)
    features = _features(blending, adapter, head, parts)
    blend = {
        "with_parts": _fit(features, blending, has_parts=True),
        "without_parts": _fit(features, blending, has_parts=False),
    }
    report = _report(test, _features(test, adapter, head, parts), blend)
    final = fit_parts(rated)
    weights = {"version": VERSION, "head": head, "mean": final.mean, "lifts": final.lifts, **blend}
    packed = json.dumps(weights, separators=(",", ":")).encode()
    write_whole({out / WEIGHTS: gzip.compress(packed, mtime=0)})
    adapter.replace(out / ADAPTER)
    return {"ratings": len(rated), **report, "blend": blend}


def _strays(lines: Sequence[Rated], seed: int) -> list[Rated]:
    """Good free lines under another brief. Without them, the reader would ignore the brief."""
    draw = random.Random(seed)
    good = [line for line in lines if not line.parts and line.rating >= 4]
    moved = ((line, draw.choice(lines)) for line in draw.sample(good, len(good) // 2))
    return [
        replace(other, line=line.line, parts=(), rating=OFF_THE_BRIEF, target=OFF_THE_BRIEF)
        for line, other in moved
        if other.subject.sector != line.subject.sector
    ]


def _salads(lines: Sequence[Rated], seed: int) -> list[Rated]:
    """Free lines with their words shuffled. The book makes none, so raters see none."""
    draw = random.Random(seed)
    free = [line for line in lines if not line.parts and len(words(line.line)) >= 5]

    def shuffled(line: Rated) -> Rated:
        said = words(line.line)
        text = f"{' '.join(draw.sample(said, len(said))).capitalize()}."
        return replace(line, line=text, rating=BROKEN, target=BROKEN)

    return list(map(shuffled, draw.sample(free, len(free) // 5)))


def _passes(lines: Sequence[Rated], epochs: int, most: int, seed: int) -> list[list[int]]:
    """Each pass takes up where the last left off, but has all of the few freely written lines."""
    free = [at for at, line in enumerate(lines) if not line.parts]
    made = [at for at, line in enumerate(lines) if line.parts]
    random.Random(seed).shuffle(made)
    size = min(len(made), max(0, most - len(free)))
    return [free + (made * (n + 1))[n * size : (n + 1) * size] for n in range(epochs)]


def _targets(lines: Sequence[Rated]) -> list[tuple[float, float]]:
    """The rating, and what is left of it once parts fitted on other products have had their say."""
    parts = [fit_parts([r for r in lines if r.fold() % CROSS != k]) for k in range(CROSS)]

    def left(line: Rated) -> float:
        return line.target - parts[line.fold() % CROSS].rating(
            line.parts, line.subject, line.quality
        )

    return [(line.target, left(line) if line.parts else np.nan) for line in lines]


def _prompts(lines: Sequence[Rated]) -> list[str]:
    return [prompt(line.subject.concept, line.property, line.line) for line in lines]


def _features(lines: Sequence[Rated], adapter: Path, head: Head, parts: PartRatings) -> Any:
    by_parts = [parts.rating(line.parts, line.subject, line.quality) for line in lines]
    return np.column_stack([read(adapter, head, _prompts(lines)), by_parts, np.ones(len(lines))])


def _fit(features: Any, lines: Sequence[Rated], *, has_parts: bool) -> list[float]:
    """Least squares on the lines of that kind, or on all if they are few."""
    rows = np.array([bool(line.parts) == has_parts for line in lines])
    rows |= rows.sum() < FEWEST_TO_BLEND
    used = [1, has_parts, has_parts, 1]
    targets = np.array([line.target for line in lines])
    weights = np.linalg.lstsq(features[rows] * used, targets[rows], rcond=None)[0]
    return [round(weight, 4) for weight in weights.tolist()]


def _report(test: Sequence[Rated], features: Any, blend: dict[str, list[float]]) -> dict[str, Any]:
    has_parts = np.array([bool(line.parts) for line in test])
    scores = np.where(has_parts, features @ blend["with_parts"], features @ blend["without_parts"])
    ratings = np.array([line.rating for line in test])

    def correlation(values: Any, rows: Any) -> float | None:
        varied = rows.sum() > 2 and values[rows].std() > 0 and ratings[rows].std() > 0
        return round(float(np.corrcoef(values[rows], ratings[rows])[0, 1]), 3) if varied else None

    every = np.ones(len(test), bool)
    return {
        "test_lines": len(test),
        "test_products": len({line.subject.concept for line in test}),
        "correlation": correlation(scores, every),
        "on_book_lines": correlation(scores, has_parts),
        "on_other_lines": correlation(scores, ~has_parts),
        "reader_alone": correlation(features[:, 0], every),
        "parts_alone": correlation(features[:, 2], has_parts),
        "by_table": {
            table: correlation(scores, np.array([line.table == table for line in test]))
            for table in sorted({line.table for line in test})
        },
    }
