"""A shop's export lists finishes and colours. Its customers speak of products."""

import re
from collections import defaultdict
from collections.abc import Iterable

from bonmot.opinion import Opinion, Reviews
from bonmot.opinion.subjects import UNNAMED, Subject

RANGE = ""  # the topic that is all of the goods at once
_A_WORK = re.compile(r"(?i)\b(?:this|the|an?) (?:\w+ )?(?:film|novel)\b")


def is_of_goods(reviews: Reviews) -> bool:
    if not any(reviews.subjects) and are_of_a_work(reviews.opinions):
        return False
    counts = {topic: subject.reviews for topic, subject in reviews.subjects.items()}
    return 2 * sum(counts[topic] for topic in reviews.titles.goods) > sum(counts.values())


def are_of_a_work(opinions: Iterable[Opinion]) -> bool:
    """Whether they call it a film or a book, whatever the column is called."""
    return any(_A_WORK.search(opinion.source) for opinion in opinions)


def variants(reviews: Reviews) -> dict[str, list[str]]:
    """The topics under each name that is not their own: "Black" and "White" are the Kindle."""
    grouped = defaultdict(list)
    for topic, subject in reviews.subjects.items():
        if subject.name.startswith("the ") and not has_own_name(subject):
            grouped[subject.name.removeprefix("the ")].append(topic)
    for name in grouped.keys() & reviews.subjects.keys():
        grouped[name].append(name)
    return dict(grouped)


def has_own_name(subject: Subject) -> bool:
    return subject.name.removeprefix("the ").lower() in subject.topic.lower()


def pooled(topic: str, members: list[Subject]) -> Subject:
    count = sum(member.reviews for member in members)
    liked = sum(member.liked * member.reviews for member in members) / max(1, count)
    return Subject(topic, f"the {topic}" if topic else UNNAMED, liked, count)
