"""Search widely, screen, and let the critic choose."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from bonmot.critic.candidate import Candidate
from bonmot.critic.limits import Limits
from bonmot.critic.scorer import Scorer
from bonmot.critic.shortlist import Scored, shortlist
from bonmot.headline.bent import swapped_lines
from bonmot.headline.events import FOLDER
from bonmot.headline.found import found_lines
from bonmot.headline.guard import fault
from bonmot.headline.notes import bearing
from bonmot.headline.reading import Reading
from bonmot.headline.written import written_lines

METHODS = ("pun", "idiom", "slot", "sound", "apt", "swap")
# The reader is the slow part, so it sees only the lines whose parts are best rated.
READ = 24
# Below these ratings, no line is better than a line.
LEAST_BEST, LEAST = 2.47, 2.2


@cache
def load_critic() -> Scorer:
    return Scorer(FOLDER / "critic")


def candidates(reading: Reading) -> list[Candidate]:
    made = [*written_lines(reading), *found_lines(reading)]
    noted = [replace(c, parts=(*c.parts, *bearing(c.text, reading.story))) for c in made]
    return [*noted, *swapped_lines(reading)]


@dataclass
class Sieve:
    """Lets through the lines that may be shown, and counts the limits that stop the rest."""

    reading: Reading
    limits: Limits
    stopped: Counter[str] = field(default_factory=Counter)

    def passes(self, line: Candidate) -> bool:
        broken = self.limits.broken_by(line.text)
        self.stopped.update(broken)
        return not broken and fault(line, self.reading) is None

    def reason(self) -> str:
        advice = "".join(f" Try loosening {limit}." for limit, _ in self.stopped.most_common(1))
        return f"No expression fits this story well enough.{advice}"


def rated(lines: Iterable[Candidate], sieve: Sieve, most: int) -> list[Scored]:
    critic, subject = load_critic(), sieve.reading.subject
    promising: dict[str, Candidate] = {}
    for line in sorted(lines, key=lambda c: -critic.parts.rating(c.parts, subject, c.quality)):
        if line.text not in promising and sieve.passes(line):
            promising[line.text] = line
            if len(promising) == most:
                break
    read = list(promising.values())
    return [Scored(*pair) for pair in zip(read, critic.rate(subject, read), strict=True)]


def best(scored: Sequence[Scored], n: int, seed: int) -> list[Scored]:
    if max((line.score for line in scored), default=0) < LEAST_BEST:
        return []
    return shortlist([line for line in scored if line.score >= LEAST], n, seed=seed)
