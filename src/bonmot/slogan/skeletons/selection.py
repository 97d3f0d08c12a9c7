"""Which lines of a final population to show: section 5.2."""

import numpy as np

from bonmot.critic.dimensions import DIMENSIONS, Values
from bonmot.critic.limits import check_choice
from bonmot.knowledge.storage import Ids
from bonmot.slogan.skeletons.problems import Problems
from bonmot.slogan.skeletons.search import Population

SELECTIONS = ("balanced", *(f"max-{dimension}" for dimension in DIMENSIONS), "min")

# What a line gains, in units of trust, for speaking of each thing that it should.
SPEAKS_OF = {"concept": 0.5, "property": 0.3, "vehicle": 0.15}
ATTESTED = 0.04  # for each dependency that the corpus has
FLUENCY = 0.04  # for each unit of log bigram probability
RELAXED = 0.08  # lost for prosody or metaphoricity that is zero
UNBALANCED = 0.3  # lost for each further dimension that is zero
CHANCE = 0.05


def checked(selection: str) -> str:
    check_choice("--selection", name := selection.strip().lower(), SELECTIONS)
    return name


def imbalance(fitness: Values) -> Values:
    """Nothing if all four are positive, and little if only prosody or metaphoricity is not."""
    zeros = fitness <= 0
    relaxed = zeros[:, [DIMENSIONS.index("metaphoricity"), DIMENSIONS.index("prosody")]].any(axis=1)
    return np.asarray(RELAXED * relaxed + UNBALANCED * (zeros.sum(axis=1) - relaxed))


def promise(problems: Problems, population: Population, rng: np.random.Generator) -> Values:
    """How well each line is likely to read. The paper leaves this choice to chance alone."""
    owners, genes = population.owners, population.genes
    trusts = np.ones(problems.exists.shape)
    sides = np.zeros((*problems.exists.shape, len(SPEAKS_OF)), bool)
    for owner, space in enumerate(problems.spaces):
        for at, options in enumerate(space.options):
            trusts[owner, at, : len(options)] = [option.word.trust for option in options]
            abouts = [[option.word.about == side for side in SPEAKS_OF] for option in options]
            sides[owner, at, : len(options)] = abouts
    chosen = owners[:, None], np.arange(problems.slots), genes
    concept, quality, vehicle = np.transpose(sides[chosen].any(axis=1))
    # A vehicle is there to convey the property.
    spoken = np.stack([concept, quality | vehicle, vehicle], axis=1)
    return np.asarray(
        trusts[chosen].prod(axis=1)
        + spoken @ list(SPEAKS_OF.values())
        + ATTESTED * problems.pairwise(problems.attested, owners, genes).sum(axis=0)
        + FLUENCY * np.log(problems.features(owners, genes)["bigrams"])
        + CHANCE * rng.standard_normal(len(owners))
    )


def ranking(selection: str, fitness: Values, promises: Values) -> Ids:
    """Best first. "min" takes the four dimensions in order."""
    if selection == "balanced":
        return np.argsort(imbalance(fitness) - promises, kind="stable")
    if selection == "min":
        return np.lexsort((-promises, *fitness.T[::-1]))
    return np.lexsort((-promises, -fitness[:, DIMENSIONS.index(selection.removeprefix("max-"))]))
