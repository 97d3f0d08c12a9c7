"""The skeleton search by itself against DEAP: its time, and the hypervolume of what it finds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from time import process_time

import moocore
import numpy as np

from benchmarks.baselines.deap import PAPER, DeapSearch
from benchmarks.inputs import Inputs
from benchmarks.report import Table, figure
from bonmot.critic.limits import Limits
from bonmot.knowledge.book import load_book
from bonmot.knowledge.pack import load_pack
from bonmot.slogan.reading import read_brief
from bonmot.slogan.skeletons.lines import problems_for, supplies
from bonmot.slogan.skeletons.problems import Problems
from bonmot.slogan.skeletons.search import Search
from bonmot.slogan.skeletons.shelf import shipped_skeletons
from bonmot.slogan.skeletons.spaces import MOST_OPTIONS, Option, Space, space_of

BRIEFS = (("car", "elegant"), ("coffee", "bold"), ("computer", "creative"))
SKELETONS = 10  # for each brief, those with the largest spaces: a small one needs no search
SEARCHES = {
    "Bonmot": Search,
    "DEAP": partial(DeapSearch, batched=False),
    "DEAP, fitness in batches": DeapSearch,
}


def search(inputs: Inputs) -> Iterator[Table]:
    briefs, most = BRIEFS[: inputs.size(len(BRIEFS), 1)], inputs.size(SKELETONS, 2)
    columns = [
        _compared([problems(*brief, most) for brief in briefs])
        for problems in (largest_problems, wide_problems)
    ]
    yield Table(
        [
            "Search",
            "Shipped: CPU s",
            "Ratio",
            "Hypervolume",
            "Widened: CPU s",
            "Ratio",
            "Hypervolume",
        ],
        [[name, *shipped, *wide] for name, shipped, wide in zip(SEARCHES, *columns, strict=True)],
        f"The {most} largest skeletons for each of {len(briefs)} briefs, at μ = {PAPER.mu}, "
        f"λ = {PAPER.offspring} and {PAPER.generations} generations. Widened slots have "
        f"{MOST_OPTIONS} words.",
    )


def _compared(all_problems: list[Problems]) -> list[list[str]]:
    seconds, results = [], []
    for searcher in SEARCHES.values():
        start = process_time()
        found = [searcher(problems, np.random.default_rng(0)).run() for problems in all_problems]
        seconds.append(process_time() - start)
        results.append(
            [
                population.fitness[population.owners == owner]
                for population, problems in zip(found, all_problems, strict=True)
                for owner in range(len(problems.spaces))
            ]
        )
    solved = [rivals for rivals in zip(*results, strict=True) if any(map(len, rivals))]
    volumes = np.mean(list(map(hypervolumes, solved)), axis=0)
    return [
        [f"{spent:.2f}", figure(spent / seconds[0]), f"{volume:.4f}"]
        for spent, volume in zip(seconds, volumes, strict=True)
    ]


def largest_problems(concept: str, property: str, most: int) -> Problems:
    supply = supplies(read_brief(load_book(), concept, property), Limits())[0]
    spaces = filter(None, (space_of(each, supply, Limits()) for each in shipped_skeletons()))
    largest = sorted(spaces, key=lambda space: -np.prod(list(map(len, space.options))))
    return problems_for(supply, [space.skeleton for space in largest[:most]], Limits())


def wide_problems(concept: str, property: str, most: int) -> Problems:
    """Every slot filled up with related words, so that no search can try all the lines."""
    pack, narrow = load_pack(), largest_problems(concept, property, most)
    supply = supplies(read_brief(load_book(), concept, property), Limits())[0]
    words = [replace(word, vouched=True) for word in supply.related]

    def widened(options: tuple[Option, ...]) -> tuple[Option, ...]:
        places = len(options[0].forms)
        more = (Option(w, pack.index(w.text), (w.text,) * places, True) for w in words)
        return (*(option for option in options if option.word.vouched), *more)[:MOST_OPTIONS]

    spaces = [Space(each.skeleton, tuple(map(widened, each.options))) for each in narrow.spaces]
    return Problems(spaces, Limits(), concept, property, supply.vehicle_name)


def hypervolumes(rivals: tuple[np.ndarray, ...]) -> list[float]:
    """Each dimension is scaled so that the best found by any rival is 1."""
    best = np.concatenate(rivals).max(axis=0, initial=1e-12)
    return [moocore.hypervolume(-each / best, ref=[0.1] * 4) / 1.1**4 for each in rivals]
