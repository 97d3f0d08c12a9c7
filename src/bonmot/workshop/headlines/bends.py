"""Train the judge of bent slogans, and report it on slogans that it has not seen."""

import io
import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from rich.console import Console
from rich.progress import track
from sklearn.ensemble import GradientBoostingRegressor

from bonmot.errors import InputError
from bonmot.headline.bending.judge import ADAPTER, VERSION, WEIGHTS, read
from bonmot.headline.bending.prompt import prompt
from bonmot.headline.bending.sifter import Sifter, as_matrix
from bonmot.headline.bending.signs import Signs, StorySigns
from bonmot.headline.bending.write import signed_bends
from bonmot.headline.classifier import classify
from bonmot.headline.reading import read_story
from bonmot.headline.story import Story
from bonmot.home import write_whole
from bonmot.language.words import key
from bonmot.tables import read_table, table_files
from bonmot.workshop.headlines.bend_reader import Lesson, train_bend_reader
from bonmot.workshop.headlines.classifier import read_labelled

HELD_OUT = 8  # one slogan in this many
FEWEST = 20
USABLE = 4
# Most lines are poor, and it is the good ones that must be told apart, so a pass reads a share.
POOR, POOR_SHARE, LAST_POOR_SHARE = 2, 0.4, 0.12
# Added to a usable line's rating, so that the sifter cares most about the top.
USABLE_BONUS = 2
TREES = {
    "n_estimators": 400, "learning_rate": 0.03, "max_depth": 5, "min_samples_leaf": 40,
    "max_features": 0.2, "subsample": 0.7, "init": "zero", "random_state": 0,
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Rated:
    story: Story
    expression: str
    line: str
    rating: float  # a quick one, beside the slogan's other lines
    judged: float  # a stricter one, of the line alone; only promising lines get it

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.expression.encode()) % HELD_OUT == 0

    @property
    def prompt(self) -> str:
        return prompt(self.story, self.expression, self.line)


def read_rated(paths: Iterable[Path], stories: Path) -> list[Rated]:
    """A title that `stories` lacks is a story with no description."""
    known = {story.title: story for _, story in read_labelled(stories)}
    rated = []
    for path in table_files(paths):
        for row in read_table(path, ("title", "expression", "line", "rating")):
            ratings = (row["rating"], row.get("judged") or row["rating"])
            if wrong := set(ratings) - set("12345"):
                raise InputError(f'{path} has the rating "{wrong.pop()}". Rate from 1 to 5.')
            story = known.get(row["title"]) or Story(row["title"])
            rated.append(Rated(story, row["expression"], row["line"], *map(float, ratings)))
    return rated


def train_judge(rated: Sequence[Rated], out: Path, epochs: int) -> dict[str, Any]:
    signs = measured(rated)
    taught = [line for line in signs if not line.is_held_out]
    unseen = [line for line in signs if line.is_held_out]
    if min(len(taught), len(unseen)) < FEWEST:
        raise InputError(
            f"Only {len(signs)} of the rated lines are ones that Bonmot makes. "
            f"Give about {2 * FEWEST * HELD_OUT}, of at least {2 * HELD_OUT} slogans."
        )
    sifter = fit_sifter([signs[line] for line in taught], [line.judged for line in taught])
    out.mkdir(parents=True, exist_ok=True)
    seen = [line for line in rated if not line.is_held_out]
    head = np.array(train_bend_reader(courses(seen, epochs), out / ADAPTER), np.float32)

    wanted = np.array([line.judged for line in unseen])
    by_reader = read(out / ADAPTER, head, [line.prompt for line in unseen])
    by_sifter = sifter.rate([signs[line] for line in unseen])
    opinions = np.column_stack([by_reader, by_sifter, np.ones(len(unseen))])
    blend = np.linalg.lstsq(opinions, wanted)[0]
    weights = io.BytesIO()
    np.savez_compressed(weights, version=VERSION, head=head, blend=blend, **vars(sifter))
    write_whole({out / WEIGHTS: weights.getvalue()})
    scores = {"sifter": by_sifter, "reader": by_reader, "both": opinions @ blend}
    return {
        "trained_on": len(seen),
        "held_out": len(unseen),
        **{name: round(np.corrcoef(score, wanted)[0, 1], 3) for name, score in scores.items()},
    }


def courses(rated: Sequence[Rated], epochs: int) -> list[list[list[Lesson]]]:
    """The many quick ratings teach fluency. The strict ones then teach what has a point."""
    chance = random.Random(0)

    def drawn(share: float) -> list[Rated]:
        return [line for line in rated if line.rating > POOR or chance.random() < share]

    quick = [[(line.prompt, line.rating) for line in drawn(POOR_SHARE)] for _ in range(epochs)]
    return [quick, [[(line.prompt, line.judged) for line in drawn(LAST_POOR_SHARE)]]]


def measured(rated: Iterable[Rated]) -> dict[Rated, Signs]:
    """The signs of each line that Bonmot makes itself. Others can teach only the reader."""
    by_story = defaultdict(list)
    for line in rated:
        by_story[line.story.title].append(line)
    found = {}
    for lines in track(by_story.values(), "Measuring the lines", console=Console(stderr=True)):
        reading = read_story(lines[0].story, classify(lines[0].story), {})
        expressions = sorted({line.expression for line in lines})
        made = {
            (source, key(bend.text)): signs
            for source, bend, signs in signed_bends(expressions, StorySigns(reading))
        }
        for line in lines:
            if signs := made.get((line.expression, key(line.line))):
                found[line] = signs
    return found


def fit_sifter(signs: Sequence[Signs], ratings: Sequence[float]) -> Sifter:
    names = sorted({name for found in signs for name in found})
    wanted = [rating + USABLE_BONUS * (rating >= USABLE) for rating in ratings]
    model = GradientBoostingRegressor(**TREES).fit(as_matrix(signs, names), wanted)
    trees = [estimator.tree_ for estimator in model.estimators_[:, 0]]
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])

    def leads(tree: Any, root: int) -> Any:
        children = np.column_stack([tree.children_left, tree.children_right])
        return root + np.where(children < 0, np.arange(tree.node_count)[:, None], children)

    return Sifter(
        names,
        roots,
        np.concatenate([tree.feature.clip(0) for tree in trees]),
        np.concatenate([tree.threshold for tree in trees]),
        np.concatenate(list(map(leads, trees, roots))),
        np.concatenate([tree.value.ravel() for tree in trees]) * model.learning_rate,
    )
