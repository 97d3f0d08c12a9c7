"""From a brief to candidate lines."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from bonmot.critic.candidate import Candidate
from bonmot.critic.known import read_known
from bonmot.critic.limits import Limits
from bonmot.critic.screen import Screen
from bonmot.errors import InputError, OptionError
from bonmot.knowledge.book import Book, Image
from bonmot.knowledge.skeleton import Skeleton
from bonmot.knowledge.storage import Ids
from bonmot.language.inflect import without_article
from bonmot.metaphor.meaning import as_tenor
from bonmot.metaphor.properties import find_property
from bonmot.metaphor.terms import find_term
from bonmot.metaphor.vehicles import judged
from bonmot.slogan.brief import Brief
from bonmot.slogan.fillers import product_fillers
from bonmot.slogan.qualities import Quality
from bonmot.slogan.skeletons.extract import LEAST_SHARE, LEAST_SLOTS, extract
from bonmot.slogan.skeletons.problems import Problems
from bonmot.slogan.skeletons.search import Search
from bonmot.slogan.skeletons.selection import checked, promise, ranking
from bonmot.slogan.skeletons.shelf import pattern, shipped_skeletons
from bonmot.slogan.skeletons.spaces import space_of
from bonmot.slogan.skeletons.supply import Supply
from bonmot.slogan.vehicles import images_for

MOST_VEHICLES = 4
MOST_SLOGANS = 10_000  # to take skeletons from, each of which is parsed
# Of a long list of skeletons this many are searched, and one more for each line asked for.
MOST_SKELETONS = 160
# With fewer skeletons than this, each is tried with every vehicle.
FEW_SKELETONS = 40
LINES_PER_SKELETON = 8


def skeleton_lines(
    brief: Brief,
    screen: Screen,
    *,
    file: Path | str | None = None,
    selection: str = "balanced",
    n: int = 10,
    seed: int = 0,
) -> Iterator[Candidate]:
    """Best first. `file` is a list of slogans, whose skeletons replace the shipped ones."""
    selection = checked(selection)
    skeletons = _extracted(_slogans_in(file), brief.book) if file else shipped_skeletons()
    if not skeletons:
        raise InputError(
            f"No slogan in {file} gives a skeleton. One needs at least {LEAST_SLOTS} content "
            f"words, making up at least {LEAST_SHARE:.0%} of its words."
        )
    rng = np.random.default_rng(seed % 2**64)
    drawn = [skeletons[at] for at in rng.permutation(len(skeletons))[: MOST_SKELETONS + n]]
    limits = screen.limits
    found = _searched(brief, drawn, limits, selection, rng)
    if found or not (limits.max_chars or limits.max_words or limits.avoid):
        return iter(found)
    # The screen can name the limit that bites only by turning lines away.
    return iter(_searched(brief, drawn[:FEW_SKELETONS], Limits(), selection, rng))


def _slogans_in(file: Path | str) -> tuple[str, ...]:
    slogans = tuple(read_known(file))
    if len(slogans) > MOST_SLOGANS:
        raise OptionError(f"{file} has {len(slogans):,} slogans; the limit is {MOST_SLOGANS:,}.")
    return slogans


@lru_cache(4)
def _extracted(slogans: tuple[str, ...], book: Book) -> list[Skeleton]:
    return extract(slogans, book)


def supplies(brief: Brief, limits: Limits) -> list[Supply]:
    """One for each pair of a property and a vehicle."""
    fillers = product_fillers(brief, limits.include)
    most = -(-MOST_VEHICLES // len(brief.qualities))
    return [
        Supply(brief, quality, vehicle, fillers, limits.include)
        for quality in brief.qualities
        for vehicle in _vehicles(brief, quality, limits)[:most]
    ]


def _vehicles(brief: Brief, quality: Quality, limits: Limits) -> Sequence[Image | None]:
    """Those that pass the paper's test of aptness, or failing that the likeliest."""
    images = [choice.image for choice in images_for(brief, quality)]
    images = [image for image in images if not limits.avoided_in(image.name)]
    topic, meant = as_tenor(brief.offer.concept), find_property(quality.word)

    def is_apt(image: Image) -> bool:
        term = find_term(without_article(image.name))
        return bool(term and meant.columns and judged(topic, term, meant).is_apt)

    return [*filter(is_apt, images)] or images or [None]


def problems_for(supply: Supply, skeletons: Sequence[Skeleton], limits: Limits) -> Problems | None:
    spaces = [space for each in skeletons if (space := space_of(each, supply, limits))]
    targets = supply.brief.offer.concept, supply.quality.word, supply.vehicle_name
    return Problems(spaces, limits, *targets) if spaces else None


def _searched(
    brief: Brief,
    skeletons: list[Skeleton],
    limits: Limits,
    selection: str,
    rng: np.random.Generator,
) -> list[Candidate]:
    offered = supplies(brief, limits)
    lines: list[Candidate] = []
    fitnesses, promises = [], []
    for at, supply in enumerate(offered):
        share = skeletons if len(skeletons) < FEW_SKELETONS else skeletons[at :: len(offered)]
        if not (problems := problems_for(supply, share, limits)):
            continue
        population = Search(problems, rng).run()
        hopes = promise(problems, population, rng)
        order = ranking(selection, population.fitness, hopes)
        best = order[_places(population.owners[order].tolist()) < LINES_PER_SKELETON]
        lines += [
            _candidate(problems, int(population.owners[row]), population.genes[row], supply)
            for row in best
        ]
        fitnesses.append(population.fitness[best])
        promises.append(hopes[best])
    if not lines:
        return []
    order = ranking(selection, np.concatenate(fitnesses), np.concatenate(promises))
    ranked = [lines[at] for at in order]
    if brief.vehicle:
        ranked = [line for line in ranked if line.image] or ranked
    return sorted(
        ranked, key=lambda line: len(limits.missing_from(line.text)) if limits.include else 0
    )


def _places(owners: list[int]) -> Ids:
    """How many times each owner has come before."""
    seen: Counter[int] = Counter()
    places = []
    for owner in owners:
        places.append(seen[owner])
        seen[owner] += 1
    return np.array(places, np.intp)


def _candidate(problems: Problems, owner: int, genes: Ids, supply: Supply) -> Candidate:
    skeleton = problems.spaces[owner].skeleton
    frame = pattern(skeleton)
    words = [option.word for option in problems.chosen(owner, genes)]
    uses_vehicle = any(word.about == "vehicle" for word in words)
    return Candidate(
        problems.text(owner, genes),
        "skeleton",
        property=supply.quality.word,
        quality=supply.quality.main,
        frame=frame,
        image=supply.vehicle.name if supply.vehicle and uses_vehicle else "",
        words=tuple(
            (slot.role or "word", word.text)
            for slot, word in zip(skeleton.slots, words, strict=True)
        ),
        parts=(
            f"f:{zlib.crc32(frame.encode()):08x}",
            "n:skeleton",
            *(f"w:word:{word.text}" for word in words),
        ),
    )
