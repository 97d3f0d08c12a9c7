"""From a brief to a shortlist."""

from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import merge
from statistics import mean

from bonmot.critic.candidate import Candidate
from bonmot.critic.part_ratings import PartRatings
from bonmot.critic.scorer import load_scorer
from bonmot.critic.screen import Screen
from bonmot.critic.shortlist import Quota, Scored, shortlist
from bonmot.slogan.brief import Brief
from bonmot.slogan.fillers import product_fillers
from bonmot.slogan.frames import Filling, Fillings
from bonmot.slogan.pool import Pool
from bonmot.slogan.steering import steered
from bonmot.slogan.variants import has_room, signed, with_benefits

BOOK_METHODS = ("frame", "twist")
# The scorer reads this many of the book's lines, and so many more for each line asked for.
POOL, POOL_PER_LINE = 40, 4
BRAND_SHARE = AUDIENCE_SHARE = BENEFIT_SHARE = 0.25
MIDDLING_WRITER = 3.1  # the mean score of its lines

Writer = Callable[[Brief, Screen], Iterable[Candidate]]


def write(
    brief: Brief,
    screen: Screen,
    methods: Sequence[str],
    writers: Sequence[Writer] = (),
    *,
    n: int,
    seed: int,
    liked: Sequence[str] = (),
    seen: Collection[str] = (),
) -> list[Scored]:
    scorer = load_scorer()
    size = POOL + POOL_PER_LINE * n * (2 if seed or liked else 1)
    pool = Pool(brief, screen, [*seen, *liked])
    if set(methods) & set(BOOK_METHODS):
        fill_from_book(pool, scorer.parts, methods, size)
    for writer in writers:
        pool.take(writer(brief, screen), size)
    candidates = list(pool.lines.values())
    scored = list(map(Scored, candidates, scorer.rate(brief.subject, candidates)))
    scored = steered(_by_their_writer(scored), liked)
    scored += [*signed(scored, brief, screen), *with_benefits(scored, brief, screen)]
    return shortlist(
        scored, n, seed=seed, quotas=_quotas(brief, screen), one_image=bool(brief.vehicle)
    )


def _by_their_writer(scored: list[Scored]) -> list[Scored]:
    """The scorer is unsure of any one free line, but the writer's other lines tell on it too."""
    free = [line.score for line in scored if not line.candidate.parts]
    favor = mean(free) - MIDDLING_WRITER if free else 0.0
    return [line if line.candidate.parts else line.favored(favor) for line in scored]


def fill_from_book(pool: Pool, ratings: PartRatings, methods: Sequence[str], size: int) -> None:
    brief = pool.brief
    fillers = product_fillers(brief, pool.screen.limits.include)
    ranked = [Fillings(brief, quality, fillers, ratings, methods) for quality in brief.qualities]

    def take(wanted: Iterable[Filling], most: int) -> None:
        pool.take((f.candidate() for f in wanted if pool.has_room_for(f.frame.text)), most)

    for fillings in ranked:
        share = -(-size // len(ranked))
        take(fillings, share - share // 5)
        take(fillings.particular(), share // 5)
    asked_for = {"fan": brief.audience, "quality2": brief.asked_qualities and brief.qualities[1:]}
    for name in filter(asked_for.get, asked_for):
        best_first = merge(*ranked, key=lambda filling: -filling.merit)
        take((f for f in best_first if f"{{{name}" in f.frame.text), size // 8)


def _quotas(brief: Brief, screen: Screen) -> list[Quota]:
    def has_role(role: str) -> Callable[[Candidate], bool]:
        return lambda candidate: any(role == filled for filled, _ in candidate.words)

    def conveys(word: str) -> Callable[[Candidate], bool]:
        return lambda candidate: word == candidate.property or ("quality", word) in candidate.words

    quotas = []
    if brief.brand:
        quotas.append(Quota(BRAND_SHARE, lambda candidate: brief.brand in candidate.text))
    if brief.audience:
        quotas.append(Quota(AUDIENCE_SHARE, has_role("fan")))
    if brief.benefits:
        quotas.append(Quota(0.7 if has_room(screen) else BENEFIT_SHARE, has_role("benefit")))
    if brief.asked_qualities and brief.qualities[1:]:
        share = 0.6 / len(brief.qualities)
        quotas += [Quota(share, conveys(quality.word)) for quality in brief.qualities]
    return quotas
