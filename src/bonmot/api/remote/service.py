"""The jobs as a server offers them. Files and models are the operator's choice alone."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

import bonmot
from bonmot.api.chat import Chat, load_facts
from bonmot.api.headlines import open_desk
from bonmot.api.opinions import load_reviews
from bonmot.api.remote import requests as asked_for
from bonmot.api.remote.addresses import Resolver, resolve
from bonmot.api.remote.lanes import Lane
from bonmot.api.remote.news import Newsroom, as_story
from bonmot.api.remote.uploads import KEPT, Shelf, Source, as_file, example_facts, example_reviews
from bonmot.api.remote.wording import reworded
from bonmot.api.slogans import slogan_vehicles
from bonmot.boards import Boards
from bonmot.errors import InputError
from bonmot.headline.desk import best_first
from bonmot.results import Result

FETCHES_AT_ONCE = 4
MOST_UPLOADS_WAITING = 4

T = TypeVar("T")
Job = Callable[[Any], Awaitable[Any]]


@dataclass(frozen=True)
class Settings:
    reviews: Path | None = None
    facts: Path | None = None
    text_column: str = ""
    topic_column: str = ""
    stance: str = "honest"
    persona: str = ""
    crisis_reply: str = ""
    llm: str = ""
    llm_model: str = ""
    book: Path | None = None
    feed_hosts: Sequence[str] = ()
    model: str = ""
    log: Path | None = None
    resolver: Resolver = resolve
    boards: Boards = field(default_factory=Boards)


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = own = settings
        columns: dict[str, Any] = {"text_column": own.text_column, "topic_column": own.topic_column}
        reviews = load_reviews(own.reviews, **columns) if own.reviews else None
        facts = load_facts(own.facts) if own.facts else None
        self.reviews = Shelf(example_reviews, reviews, Path(own.reviews or "").name)
        self.facts = Shelf(example_facts, facts, Path(own.facts or "").name)
        self._newsroom = Newsroom(own.feed_hosts, own.resolver)
        # A Chat keeps nothing between calls of `reply`, but takes time to make.
        fixed = partial(
            Chat,
            model=own.model,
            llm=own.llm,
            llm_model=own.llm_model,
            crisis_reply=own.crisis_reply,
        )
        self._bot = lru_cache(KEPT)(fixed)
        # Made once now, so that a bad option stops the server from starting.
        self._bot(reviews, facts, stance=own.stance, persona=own.persona, log=own.log)
        self.words, self.news, self.talk = Lane(), Lane(), Lane()
        self.feeds, self.files = Lane(FETCHES_AT_ONCE), Lane(room=MOST_UPLOADS_WAITING)
        # Their names and docstrings are those of the routes and the MCP tools.
        self.jobs: tuple[Job, ...] = (
            self.slogans, self.score, self.headlines, self.metaphors, self.interpret,
            self.related, self.opinions, self.chat,
        )  # fmt: skip

    async def slogans(self, asked: asked_for.SloganRequest) -> Result:
        """Write slogans for a concept and a property, or for a description."""
        own, options = self.settings, asked.without("board", "like")
        if "llm" in asked.method:
            if not own.llm:
                raise InputError("The method llm needs a server that was started with --llm.")
            options |= {"llm": own.llm, "llm_model": own.llm_model}

        def write() -> Result:
            stars = own.boards.stars(asked.board) if asked.board else []
            like = [*(star.text for star in stars if star.kind == "slogan"), *asked.like]
            return bonmot.slogans(**options, like=like, book=own.book)

        return await _result(self.words, write)

    async def slogan_vehicles(self, asked: asked_for.SloganBrief) -> dict[str, list[str]]:
        """For each property of a brief, the images that a slogan could be built on."""
        return await self.words.run(partial(slogan_vehicles, **asked.without()))

    async def score(self, asked: asked_for.ScoreRequest) -> Result:
        """Rate a slogan from 1 to 5, and say why."""
        return await _result(self.words, bonmot.score, **asked.without())

    async def metaphors(self, asked: asked_for.MetaphorRequest) -> Result:
        """Make metaphors for a topic, or find what joins it to a vehicle."""
        book = self.settings.book
        return await _result(self.words, bonmot.metaphors, **asked.without(), book=book)

    async def interpret(self, asked: asked_for.InterpretRequest) -> Result:
        """Rank the properties that "tenor is vehicle" suggests."""
        return await _result(self.words, bonmot.interpret, **asked.without())

    async def related(self, asked: asked_for.RelatedRequest) -> Result:
        """List the words most related to a word."""
        return await _result(self.words, bonmot.related, **asked.without())

    async def stories(self, asked: asked_for.FeedRequest) -> list[asked_for.NewsStory]:
        """Read a feed's stories, newest first."""
        return await self.feeds.run(partial(self._newsroom.fetch, asked.feed))

    async def headlines(self, asked: asked_for.HeadlineRequest) -> list[Result]:
        """Write witty headlines for a feed, one story or several. Sensitive stories are skipped."""
        if sum(map(bool, (asked.feed, asked.story, asked.stories))) != 1:
            raise InputError("Give one of `feed`, `story` and `stories`.")
        if asked.allow_sensitive and not asked.story:
            raise InputError("`allow_sensitive` is for one `story` at a time.")
        options = asked.without("feed", "story", "stories", "expression", "allow_sensitive")
        options["expressions"] = asked.expression or None
        if asked.story:
            options |= {"story": asked.story, "allow_sensitive": asked.allow_sensitive}
            return list(map(reworded, await self.news.run(partial(bonmot.headlines, **options))))
        desk, stories = await self.news.run(partial(open_desk, **options)), asked.stories
        if asked.feed:
            stories = await self.stories(asked_for.FeedRequest(feed=asked.feed))

        def write(story: asked_for.NewsStory) -> Result:
            return desk.result(as_story(story))

        # A story at a time, so that a long feed takes turns with other callers.
        found = [await _result(self.news, write, story=story) for story in stories]
        return best_first(found) if asked.expression else found

    async def opinions(self, asked: asked_for.OpinionRequest) -> Result:
        """Find opinions in reviews that stand alone, and that anyone could say."""

        def find() -> Result:
            if asked.texts:
                rows = "\n".join(json.dumps({"review": text}) for text in asked.texts)
                with as_file(rows.encode(), "`texts`") as path:
                    reviews = load_reviews(path, text_column="review", keep_index=False)
            elif held := self.reviews.get(asked.reviews):
                reviews = held
            else:
                raise InputError('There are no reviews. Give `texts`, or `reviews`: try "example".')
            return bonmot.opinions(reviews, **asked.without("reviews", "texts"))

        if asked.texts and asked.reviews:
            raise InputError("Give `texts` or `reviews`, not both.")
        return await _result(self.talk, find)

    async def chat(self, asked: asked_for.ChatRequest) -> Result:
        """Reply to a conversation, with an opinion or a metaphor where one fits."""
        own, messages = self.settings, [message.model_dump() for message in asked.messages]

        def reply() -> Result:
            bot = self._bot(
                self.reviews.get(asked.reviews),
                self.facts.get(asked.facts),
                stance=asked.stance if own.stance == "honest" else own.stance,
                persona=own.persona or asked.persona,
                form=asked.form,
                flourish=asked.flourish,
                seed=asked.seed,
                log=own.log if asked.flourish and asked.form == "mixed" else None,
            )
            return bot.embellish(asked.reply, messages) if asked.reply else bot.reply(messages)

        return await _result(self.talk, reply)

    async def add_reviews(self, raw: bytes, name: str, text: str, topic: str) -> Source:
        load = partial(load_reviews, text_column=text, topic_column=topic, keep_index=False)
        return self.reviews.add(name, await self._read(load, raw, name))

    async def add_facts(self, raw: bytes, name: str) -> Source:
        return self.facts.add(name, await self._read(load_facts, raw, name))

    async def stories_in(self, raw: bytes, name: str) -> list[asked_for.NewsStory]:
        return await self._read(self._newsroom.open, raw, name)

    async def _read(self, load: Callable[[Path], T], raw: bytes, name: str) -> T:
        def read() -> T:
            with as_file(raw, name) as path:
                return load(path)

        return await self.files.run(read)


async def _result(lane: Lane, job: Callable[..., Result], /, **options: Any) -> Result:
    return reworded(await lane.run(partial(job, **options)))
