"""Fit each part's lift by ridge regression."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from bonmot.critic.part_ratings import PartRatings, frame_of, settings
from bonmot.workshop.critic.ratings import Rated
from bonmot.workshop.ridge import fit_lifts

# Each kind of key is shrunk as if it had this many ratings at the mean already.
PRIOR_RATINGS = {
    "f": 2.5, "f-quality": 12, "f-sector": 8,
    "w": 10, "w-quality": 14, "w-product": 10, "w-frame": 5,
    "e": 3, "e-quality": 6, "e-product": 5, "e-frame": 8,
    "i": 8, "i-quality": 8, "n": 10,
}  # fmt: skip
SMALLEST_LIFT = 0.008


def fit_parts(lines: Sequence[Rated]) -> PartRatings:
    lines = [line for line in lines if line.parts]
    if not lines:
        return PartRatings(3.0, {})
    keyed = [list(_keys(line)) for line in lines]
    # A key seen in one brief only would store that brief's answer, not rate a reusable part.
    briefs = defaultdict(set)
    for line, keys in zip(lines, keyed, strict=True):
        for key in keys:
            briefs[key].add((line.subject.concept, line.property))
    priors = {key: PRIOR_RATINGS[key[0]] for key in briefs if len(briefs[key]) > 1}
    mean = fmean(line.target for line in lines)
    lifts = fit_lifts(keyed, [line.target - mean for line in lines], priors)
    kept = {key: round(lift, 3) for (_, key), lift in lifts.items() if abs(lift) >= SMALLEST_LIFT}
    return PartRatings(mean, kept)


def _keys(line: Rated) -> Iterator[tuple[str, str]]:
    frame = frame_of(line.parts)
    for part in line.parts:
        yield from settings(part, frame, line.subject, line.quality)
