"""The skeleton search in DEAP, on Bonmot's own spaces, operators, filters and fitness."""

import random
from dataclasses import dataclass

import numpy as np
from deap import algorithms, base, creator, tools

import bonmot
from bonmot.critic.dimensions import DIMENSIONS
from bonmot.slogan.skeletons import lines
from bonmot.slogan.skeletons.problems import Problems
from bonmot.slogan.skeletons.search import FILLING_ROUNDS, Parameters, Population

PAPER = Parameters()

creator.create("Fitness", base.Fitness, weights=(1.0,) * len(DIMENSIONS))
creator.create("Line", list, fitness=creator.Fitness)


class _Evolution:
    """DEAP's varOr and selNSGA2. Its operators read plain lists, which is faster one at a time."""

    def __init__(self, problems: Problems, owner: int, batched: bool) -> None:
        self.problems, self.owner, self.batched = problems, owner, batched
        self.slots = range(problems.lengths[owner])
        self.grammatical = problems.grammatical[owner].tolist()
        self.related = problems.is_related[owner].tolist()
        self.sizes = problems.exists[owner].sum(axis=1).tolist()
        self.toolbox = base.Toolbox()
        self.toolbox.register("mate", self.mate)
        self.toolbox.register("mutate", self.mutate)

    def fits(self, line: list[int], slot: int, gene: int) -> bool:
        return all(self.grammatical[slot][other][line[other]][gene] for other in self.slots)

    def fill(self, line: list[int], slot: int) -> bool:
        allowed = [gene for gene in range(self.sizes[slot]) if self.fits(line, slot, gene)]
        if allowed:
            line[slot] = random.choice([g for g in allowed if self.related[slot][g]] or allowed)
        return bool(allowed)

    def mutate(self, line):
        self.fill(line, random.choice(self.slots))
        return (line,)

    def mate(self, one, other):
        cut = random.randrange(1, len(self.slots))
        children = one[:cut] + other[cut:], other[:cut] + one[cut:]
        if all(self.fits(child, slot, child[slot]) for child in children for slot in self.slots):
            one[:], other[:] = children
        return one, other

    def newcomers(self, population, lines):
        known = set(map(tuple, population))
        new = [line for genes, line in {tuple(x): x for x in lines}.items() if genes not in known]
        kept = []
        for batch in ([new] if new else []) if self.batched else ([line] for line in new):
            owners, genes = np.full(len(batch), self.owner), np.array(batch)
            rows = np.flatnonzero(self.problems.passes_filters(owners, genes))
            scores = self.problems.fitness(owners[rows], genes[rows]) if len(rows) else []
            for row, values in zip(rows, scores, strict=True):
                batch[row].fitness.values = values.tolist()
                kept.append(batch[row])
        return kept

    def run(self) -> list:
        order = self.problems.filling_order[self.owner].tolist()
        population = []
        for _ in range(FILLING_ROUNDS):
            if len(population) < PAPER.mu:
                blanks = (creator.Line([-1] * len(order)) for _ in range(PAPER.mu))
                filled = [x for x in blanks if all(self.fill(x, slot) for slot in order)]
                population += self.newcomers(population, filled)
        population = population[: PAPER.mu]
        for _ in range(PAPER.generations if len(population) > 1 else 0):
            chances = PAPER.crossover, 1 - PAPER.crossover
            offspring = algorithms.varOr(population, self.toolbox, PAPER.offspring, *chances)
            population += self.newcomers(population, offspring)
            population = tools.selNSGA2(population, PAPER.mu)
        return population


@dataclass(frozen=True)
class DeapSearch:
    """Takes the place of Bonmot's Search. `batched` rates each generation's lines together."""

    problems: Problems
    rng: np.random.Generator
    batched: bool = True

    def run(self) -> Population:
        random.seed(int(self.rng.integers(2**32)))
        found = [
            (owner, line)
            for owner in range(len(self.problems.spaces))
            for line in _Evolution(self.problems, owner, self.batched).run()
        ]
        return Population(
            np.array([owner for owner, _ in found], np.intp),
            np.array([line for _, line in found], np.intp).reshape(-1, self.problems.slots),
            np.array([line.fitness.values for _, line in found]).reshape(-1, len(DIMENSIONS)),
        )


def slogans(**brief) -> bonmot.Result:
    """The whole of `--method skeleton`, with only the search replaced."""
    lines.Search = DeapSearch
    return bonmot.slogans(**brief)
