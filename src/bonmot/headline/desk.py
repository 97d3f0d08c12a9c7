"""From a story to its result."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from math import inf

from bonmot.critic.candidate import Candidate
from bonmot.critic.limits import Limits
from bonmot.critic.shortlist import Scored
from bonmot.headline.bending.write import OwnExpressions
from bonmot.headline.classifier import classify
from bonmot.headline.guard import is_about_child
from bonmot.headline.keywords import Aliases
from bonmot.headline.notes import memorability
from bonmot.headline.paper import STRATEGIES, Paper, book_paper
from bonmot.headline.reading import Reading, read_story
from bonmot.headline.story import MAX_TITLE_CHARS, Story, is_english
from bonmot.headline.write import READ, Sieve, best, candidates, rated
from bonmot.language.words import key
from bonmot.results import Line, Result

# Rating points that a story loses for each better one that bends the same word of a slogan.
SAME_BEND, MOST_BENDS = 0.05, 5
# Nothing here can tell what a user's expression may suggest.
ABOUT_CHILD = "Sensitive: it is about a child, so your own expressions are not bent to it."


@dataclass
class Desk:
    n: int = 5
    seed: int = 0
    limits: Limits = field(default_factory=Limits)
    methods: Sequence[str] = ()
    expressions: Sequence[str] = ()  # the user's own, in place of the book's
    aliases: Aliases = field(default_factory=dict)
    allow_sensitive: bool = False

    @cached_property
    def _own(self) -> OwnExpressions:
        return OwnExpressions(self.expressions)

    @cached_property
    def _paper(self) -> Paper:
        return Paper(self.expressions) if self.expressions else book_paper()

    def result(self, story: Story) -> Result:
        if problem := _unreadable(story):
            return Result(story.shown(), skipped=problem)
        verdict = classify(story)
        judged = {"sensitivity": round(verdict.sensitivity, 3)}
        if verdict.objection and not self.allow_sensitive:
            return Result(story.shown(), [], verdict.objection, judged)
        if self.expressions and is_about_child(story) and not self.allow_sensitive:
            return Result(story.shown(), [], ABOUT_CHILD, judged)
        reading = read_story(story, verdict, self.aliases)
        sieve = Sieve(reading, self.limits)
        lines = [_line(line, story) for line in self._write(reading, sieve)]
        skipped = None if lines else sieve.reason()
        return Result(story.shown(), lines, skipped, {**judged, **reading.understood()})

    def _write(self, reading: Reading, sieve: Sieve) -> list[Scored]:
        if self.methods and self.methods[0] in STRATEGIES:
            ranked = self._paper.lines(reading, self.methods[0], self.seed)
            return list(islice((line for line in ranked if sieve.passes(line.candidate)), self.n))
        if self.expressions:
            return self._own.best(reading, sieve.passes, self.n, self.seed)
        wanted = [c for c in candidates(reading) if not self.methods or c.method in self.methods]
        return best(rated(wanted, sieve, max(READ, 3 * self.n)), self.n, self.seed)


def best_first(results: Sequence[Result]) -> list[Result]:
    """Each line is kept for the story that it suits best, so that the leading stories differ."""
    owner: dict[str, int] = {}
    for _, at, text in sorted(
        (-line.score, at, line.text) for at, result in enumerate(results) for line in result
    ):
        owner.setdefault(text, at)
    kept = []
    for at, result in enumerate(results):
        lines = [line for line in result if owner[line.text] == at]
        reason = result.skipped or "Its lines suit another story better."
        kept.append(replace(result, lines=lines, skipped=None if lines else reason))
    kept.sort(key=lambda result: -result[0].score if result.lines else 0)
    worths = list(_worths(kept))
    return [kept[at] for at in sorted(range(len(kept)), key=lambda at: -worths[at])]


def _worths(ranked: Iterable[Result]) -> Iterator[float]:
    used: Counter[str] = Counter()
    for result in ranked:
        if not result.lines:
            yield -inf
            continue
        old = (result[0].why["swap"] or {}).get("old", "").lower()
        used[old] += 1
        yield result[0].score - SAME_BEND * min(used[old], MOST_BENDS)


def _unreadable(story: Story) -> str | None:
    if not story.headline.strip():
        return "It has no title."
    if len(story.title) > MAX_TITLE_CHARS:
        return f"Its title is over the limit of {MAX_TITLE_CHARS} characters."
    return None if is_english(story.text) else "It is not in English."


def _line(scored: Scored, story: Story) -> Line:
    line = scored.candidate
    why = {
        "reason": _reason(line),
        "source": line.source,
        "swap": dict(zip(("old", "new"), line.swap, strict=True)) if line.swap else None,
        "subhead": story.title,
        "link": story.link,
        "memorability": memorability(line.text, line.swap),
    }
    return Line(line.text, scored.score, line.method, why)


def _reason(line: Candidate) -> str:
    if not line.swap:
        return f'"{line.source}", reused'
    old, new = line.swap
    if key(old) == key(line.source):
        return f'"{old}" → {new}'
    return f'"{line.source}", {old} → {new}'
