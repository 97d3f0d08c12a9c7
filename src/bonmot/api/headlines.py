"""Headlines for a feed, a table or one story."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from bonmot.critic.known import read_known
from bonmot.critic.limits import Limits, check_choice, check_count, phrases
from bonmot.errors import InputError, OptionError, reading_options
from bonmot.headline.desk import Desk, best_first
from bonmot.headline.feeds import newest_first, read_stories, row_story
from bonmot.headline.keywords import read_aliases
from bonmot.headline.paper import STRATEGIES
from bonmot.headline.story import Story, is_english, typed_story
from bonmot.headline.watch import Watcher
from bonmot.headline.write import METHODS
from bonmot.language.words import tidy, word_count
from bonmot.results import Result

MOST_LINES = 100
MOST_EXPRESSIONS = 10_000
LONGEST_EXPRESSION = 30  # words
SHORTEST_INTERVAL = 1.0

Words = str | Iterable[str] | None
Feeds = str | Path | Sequence[str | Path] | None


def headlines(feed: Feeds = None, **options: Any) -> list[Result]:
    """One result a story. It takes the options of `each_headline`."""
    return list(each_headline(feed, **options))


def each_headline(
    feed: Feeds = None,
    *,
    story: str | None = None,
    description: str = "",
    allow_sensitive: bool = False,
    **options: Any,
) -> Iterator[Result]:
    """Each story's result as soon as it is ready; with `expression`, the best story first.

    `feed` is one or more addresses or files. Other options are those of `open_desk`.
    """
    sources = _sources(feed)
    if bool(sources) == (story is not None):
        raise OptionError("Give a feed, a file or --story, and only one of them.")
    if sources and (allow_sensitive or description):
        flag = "--allow-sensitive" if allow_sensitive else "--description"
        raise OptionError(f"{flag} is for one --story at a time, never for a feed.")
    desk = open_desk(**options)
    desk.allow_sensitive = allow_sensitive
    if story is not None:
        typed = typed_story(story, description)
        if not typed.title:
            raise InputError("--story is empty. Give the story's title.")
        return iter([desk.result(typed)])
    stories, failed = _gathered(sources)
    results = map(desk.result, stories)
    return chain(best_first(list(results)) if options.get("expression") else results, failed)


def row_headlines(*, options: tuple[tuple[str, Any], ...], **row: str) -> Result:
    """For one row of a batch. Each process opens its desk once."""
    return _kept_desk(options).result(row_story(row))


@lru_cache(1)
def _kept_desk(options: tuple[tuple[str, Any], ...]) -> Desk:
    return open_desk(**dict(options))


def watch_headlines(
    feed: Feeds, every: float, warn: Callable[[str], None], **options: Any
) -> Iterator[Result]:
    """Results for new stories, without end. A poll that fails is told to `warn` and tried again."""
    sources = _sources(feed)
    if not sources:
        raise OptionError("--watch needs a feed to watch.")
    if every < SHORTEST_INTERVAL:
        raise OptionError(f"--every is {every:g}, but must be at least {SHORTEST_INTERVAL:g}.")
    desk = open_desk(**options)
    watchers = [Watcher(source, "\n".join(desk.expressions)) for source in sources]
    while True:
        for watcher in watchers:
            try:
                yield from map(desk.result, watcher.new_stories())
            except InputError as error:
                warn(str(error))
        time.sleep(every)


def open_desk(
    *,
    expression: str | None = None,
    expressions: Path | str | Iterable[str] | None = None,
    aliases: Path | str | None = None,
    method: Words = None,
    n: int = 5,
    seed: int = 0,
    max_chars: int | None = None,
    max_words: int | None = None,
    avoid: Words = None,
    include: Words = None,
) -> Desk:
    with reading_options():
        check_count(n, MOST_LINES)
        own = _expressions(expression, expressions)
        limits = Limits.of(max_chars, max_words, avoid, include)
        known = read_aliases(aliases) if aliases else {}
        return Desk(n, seed, limits, _methods(method, bool(own)), own, known)


def _sources(feed: Feeds) -> list[str]:
    given = [feed] if isinstance(feed, str | Path) else feed or ()
    return list(dict.fromkeys(str(source).strip() for source in given))


def _gathered(sources: list[str]) -> tuple[list[Story], list[Result]]:
    stories, failed = [], []
    for source in sources:
        try:
            stories += read_stories(source)
        except InputError as error:
            failed.append(Result({"feed": source}, skipped=str(error)))
    if not stories:
        reasons = " ".join(result.skipped or "" for result in failed)
        raise InputError(reasons or f"{' and '.join(sources)} has no stories.")
    return newest_first(stories), failed


def _expressions(one: str | None, many: Path | str | Iterable[str] | None) -> list[str]:
    if one is not None and many is not None:
        raise InputError("Give --expression or --expressions, not both.")
    if one is None and many is None:
        return []
    listed = read_known(many) if isinstance(many, Path | str) else many or [one or ""]
    texts = list(dict.fromkeys(filter(None, map(tidy, listed))))
    if not 1 <= len(texts) <= MOST_EXPRESSIONS:
        raise InputError(f"Give from 1 to {MOST_EXPRESSIONS:,} expressions, not {len(texts):,}.")
    for text in texts:
        if word_count(text) > LONGEST_EXPRESSION or len(text) > 10 * LONGEST_EXPRESSION:
            raise InputError(f'"{text[:40]}…" is over the limit of {LONGEST_EXPRESSION} words.')
    if not any(map(is_english, texts)):
        raise InputError(f'"{texts[0]}" has too few English words to twist.')
    return texts


def _methods(named: Words, own: bool) -> tuple[str, ...]:
    methods = tuple(name.lower() for name in phrases(named))
    known = STRATEGIES if own else (*METHODS, *STRATEGIES)
    for name in methods:
        check_choice("--method", name, known)
        if name in STRATEGIES and len(methods) > 1:
            raise InputError(f"--method {name} ranks lines its own way, so it must be given alone.")
    return methods
