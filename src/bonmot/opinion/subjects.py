"""What the reviews are about, and how to name it in a sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bonmot.language.words import tidy

MASK = "X"
UNNAMED = "this one"
LONGEST_NAME = 5  # words; a shop's listing title is not something to say aloud
LEAST_USES = 3
USUAL = 0.04  # of the reviews

_CALLED = re.compile(
    r"(?:\b[Tt]his|[Ll]ove (?:my|our|the))(?: new)? ([A-Z][a-z]+(?: [A-Z]\w+){0,2})"
)


@dataclass(frozen=True)
class Subject:
    topic: str  # as the file has it
    name: str = UNNAMED  # as it stands in a sentence
    liked: float = 0.5  # how well it is reviewed, from 0 to 1
    reviews: int = 0

    @cached_property
    def title(self) -> re.Pattern[str]:
        """Matches the topic's name, whole or on either side of a colon."""
        parts = {self.topic, self.name.removeprefix("the "), *self.topic.split(": ")} - {""}
        forms = []
        for part in sorted(map(tidy, parts), key=lambda part: (-len(part), part)):
            if pieces := re.findall(r"\w+", part):
                # In lower case, one word such as "Up" or "Cars" is not the name.
                form = r"\W{1,3}".join(pieces)
                forms.append(f"(?i:{form})" if len(pieces) > 1 else form)
        return re.compile(rf"(?<!\w)(?:{'|'.join(forms)})(?!\w)")

    def masked(self, text: str) -> str:
        """With its name hidden, "The Bad Guys" cannot colour a sentence's polarity."""
        text = self.title.sub(MASK, text)
        return re.sub(rf"\b[Tt]he {MASK}\b", MASK, text) if self.name.startswith("the ") else text


def without_year(title: str) -> str:
    return re.sub(r" \(\d{4}\)$", "", title)


def spoken_name(
    topic: str, reviews: Sequence[str], topics: Iterable[str], *, is_name: bool, is_goods: bool
) -> str:
    name = without_year(tidy(topic))
    series, _, episode = name.partition(": ")
    if len(name.split()) > LONGEST_NAME and episode:
        # A series' name alone is a film's only if no other film shares it, or it has a number.
        shared = any(other != topic and other.startswith(series) for other in topics)
        name = episode if shared and not series[-1].isdigit() else series
    too_long = len(name.split()) > (LONGEST_NAME if is_goods else 2 * LONGEST_NAME)
    if not is_name or too_long or not re.search(r"[^\W\d_]{2}", name):
        return _name_in_reviews(reviews) if topic else UNNAMED
    if name.lower().startswith("the "):
        return name
    uses = Counter(
        bool(found[1])
        for review in reviews
        for found in re.finditer(rf"(?i)(\b(?:the|this|my|our) )?{re.escape(name)}\b", review)
    )
    takes_the = uses[True] > uses[False] if uses.total() >= LEAST_USES else is_goods
    return f"the {name}" if takes_the or name.islower() else name


def _name_in_reviews(reviews: Sequence[str]) -> str:
    """What its owners call it: "love my Kindle" gives "the Kindle"."""
    uses = Counter(name for review in reviews for name in _CALLED.findall(review))
    text = " ".join(reviews).lower()
    counts = {
        name: len(re.findall(rf"\b(?:my|our|the|this) {name.lower()}\b", text)) for name in uses
    }
    # "The Kindle Oasis" is counted under "the Kindle" too, so a longer name needs fewer uses.
    name = max(counts, key=lambda name: counts[name] * len(name.split()) ** 2, default="")
    is_usual = counts.get(name, 0) >= max(LEAST_USES, USUAL * len(reviews))
    return f"the {name}" if is_usual else UNNAMED
