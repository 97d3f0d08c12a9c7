"""Train the models that bend slogans, and report them on slogans that they have not seen."""

import io
import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from rich.console import Console
from rich.progress import track

from bonmot.errors import InputError
from bonmot.headline.bending.bends import Bend, Bender
from bonmot.headline.bending.changes import changes
from bonmot.headline.bending.expression import parsed
from bonmot.headline.bending.judge import ADAPTER, VERSION, WEIGHTS, read
from bonmot.headline.bending.signs import PairSigns, Signs, StorySigns
from bonmot.headline.classifier import classify
from bonmot.headline.reading import read_story
from bonmot.home import write_whole
from bonmot.language.words import key
from bonmot.workshop.headlines.bend_reader import Lesson, Pupil
from bonmot.workshop.headlines.bent_ratings import HELD_OUT, PASSED_OVER, Rated
from bonmot.workshop.headlines.sifter import fit_sifter

FEWEST = 20
# Most made lines are broken and most written ones flat, so the reader sees a share of those.
MADE_SHARES = {1: 0.5, PASSED_OVER: 0.15, 2: 0.8}
WRITTEN_SHARES: dict[float, float] = {3: 0.35}


def train_judge(rated: Sequence[Rated], out: Path) -> dict[str, Any]:
    signs = measured(line for line in rated if not line.is_written)
    if min(map(len, _split(signs))) < FEWEST:
        raise InputError(
            f"Only {len(signs)} of the rated lines are ones that Bonmot makes. "
            f"Give about {2 * FEWEST * HELD_OUT}, of at least {2 * HELD_OUT} slogans."
        )
    out.mkdir(parents=True, exist_ok=True)
    lessons = reader_lessons(rated)
    pupil = Pupil(lessons)
    pupil.teach(lessons)
    return write_judge(signs, pupil.save(out / ADAPTER), out)


def _split(lines: Collection[Rated]) -> tuple[list[Rated], list[Rated]]:
    """Those to learn from, and those to be measured on, which need a rating of their own."""
    taught = [line for line in lines if not line.is_held_out]
    return taught, [line for line in lines if line.is_held_out and line.rating != PASSED_OVER]


def reader_lessons(rated: Iterable[Rated]) -> list[Lesson]:
    chance = random.Random(0)

    def is_drawn(line: Rated) -> bool:
        shares = WRITTEN_SHARES if line.is_written else MADE_SHARES
        return not line.is_held_out and chance.random() < shares.get(line.rating, 1)

    drawn = [(line.prompt, line.rating) for line in rated if is_drawn(line)]
    return chance.sample(drawn, len(drawn))


def write_judge(signs: Mapping[Rated, Signs], head: Sequence[float], out: Path) -> dict[str, Any]:
    """Fit the sifter, and weigh it against the reader in `out` on the slogans held out."""
    taught, unseen = _split(signs)
    sifter = fit_sifter([signs[line] for line in taught], [line.rating for line in taught])
    wanted, weighed = np.array([line.rating for line in unseen]), np.array(head, np.float32)
    by_reader = read(out / ADAPTER, weighed, [line.prompt for line in unseen])
    by_sifter = sifter.rate([signs[line] for line in unseen])
    opinions = np.column_stack([by_reader, by_sifter, np.ones(len(unseen))])
    blend = np.linalg.lstsq(opinions, wanted)[0]
    weights = io.BytesIO()
    np.savez_compressed(weights, version=VERSION, head=weighed, blend=blend, **vars(sifter))
    write_whole({out / WEIGHTS: weights.getvalue()})
    scores = {"sifter": by_sifter, "reader": by_reader, "both": opinions @ blend}
    return {
        "trained_on": len(taught),
        "held_out": len(unseen),
        **{name: round(np.corrcoef(score, wanted)[0, 1], 3) for name, score in scores.items()},
    }


def measured(rated: Iterable[Rated]) -> dict[Rated, Signs]:
    """The signs of each line that Bonmot still makes. Others can teach only the reader."""
    by_story: dict[str, dict[str, list[Rated]]] = defaultdict(lambda: defaultdict(list))
    for line in rated:
        by_story[line.story.title][line.expression].append(line)
    found: dict[Rated, Signs] = {}
    for groups in track(by_story.values(), "Measuring the lines", console=Console(stderr=True)):
        story = next(iter(groups.values()))[0].story
        bender = Bender(read_story(story, classify(story), {}))
        of_story = StorySigns(bender)
        for text, lines in groups.items():
            signs = PairSigns(parsed(text), of_story)
            made = {key(bend.text): bend for bend in _remade(bender, text, lines)}
            found |= {x: signs.of(made[key(x.line)]) for x in lines if key(x.line) in made}
    return found


def _remade(bender: Bender, text: str, lines: Iterable[Rated]) -> Iterator[Bend]:
    once = bender.once(parsed(text))
    doubles = (swaps for line in lines if len(swaps := changes(text, line.line)) > 1)
    halves = {swap for swaps in doubles for swap in swaps}
    firsts = [bend for bend in once if bend.swaps and halves >= set(changes(text, bend.text))]
    yield from bender.again(parsed(text), firsts)
    yield from once
