"""Opinions from a file of reviews."""

from itertools import islice
from pathlib import Path

from bonmot.critic.limits import check_choice, check_count
from bonmot.errors import InputError
from bonmot.language.words import did_you_mean, tidy
from bonmot.opinion import STRATEGIES, Reviews, choose, load_reviews
from bonmot.opinion.reading import LEANINGS
from bonmot.results import Line, Result

__all__ = ["Reviews", "load_reviews", "opinions"]

MOST_LINES = 1000
LONGEST_TOPIC = 1000


def opinions(
    reviews: Reviews | Path | str,
    topic: str = "",
    *,
    strategy: str = "diverse",
    polarity: str = "",
    n: int = 5,
    seed: int = 0,
    text_column: str = "",
    topic_column: str = "",
) -> Result:
    """`topic` is a value of the topic column, or else free text to be relevant to."""
    check_choice("--strategy", strategy, STRATEGIES)
    if polarity:
        check_choice("--polarity", polarity, LEANINGS)
    check_count(n, MOST_LINES)
    if len(topic) > LONGEST_TOPIC:
        raise InputError(f"The topic is over the limit of {LONGEST_TOPIC:,} characters.")
    if not isinstance(reviews, Reviews):
        reviews = load_reviews(reviews, text_column=text_column, topic_column=topic_column)

    typed = tidy(topic)
    topics = reviews.titles.named(typed) if typed else []
    context = "" if topics else typed
    found = choose(
        reviews, strategy, topics=topics, context=context, seed=seed,
        polarities=[polarity] if polarity else (),
    )  # fmt: skip
    lines = [Line(c.opinion.text, c.opinion.quality, strategy, c.why) for c in islice(found, n)]
    notes = []
    if lines and context and reviews.titles.topics:
        column = reviews.columns["topic column"]
        hint = did_you_mean(reviews.titles.near(context))
        notes.append(f'No {column} is called "{context}", so all reviews were searched.{hint}')
    if len(topics) == 1 and reviews.titles.is_shortened(topics[0], typed):
        notes.append(f'"{typed}" was taken to mean {topics[0]}.')
    return Result(
        {"topic": topic, "strategy": strategy},
        lines,
        None if lines else _why_none(reviews, topics, context, polarity),
        {**reviews.columns, "topics": topics},
        notes,
    )


def _why_none(reviews: Reviews, topics: list[str], context: str, polarity: str) -> str:
    kind = f"{polarity} opinion".strip()
    if not reviews.opinions:
        counts = "; ".join(f"{reason}: {count:,}" for reason, count in reviews.left_out.items())
        return f"No sentence is an opinion in English that stands alone ({counts or 'no text'})."
    if not context:
        return f"No {kind} on {' or '.join(topics) or 'anything'} stands alone."
    known = reviews.most_reviewed
    examples = f" Its topics include {'; '.join(known[:5])}." if known else ""
    hint = did_you_mean(reviews.titles.near(context)) or examples
    return f'No {kind} in the file is about "{context}".{hint}'
