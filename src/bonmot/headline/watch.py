"""Poll a feed politely, and remember across restarts which stories have been given."""

import json
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from hashlib import blake2b
from pathlib import Path

from bonmot.errors import InputError, SetupError, reading_stored
from bonmot.headline.feeds import MOST_STORIES, parse_feed, read_stories
from bonmot.headline.fetch import Busy, Download, download, is_url
from bonmot.headline.story import Story
from bonmot.home import home, write_whole

VERSION = 1
LONGEST_WAIT = 24 * 3600


@dataclass
class State:
    version: int = VERSION
    etag: str = ""
    modified: str = ""
    not_before: float = 0.0
    seen: list[str] = field(default_factory=list)


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()


class Watcher:
    def __init__(self, source: str, purpose: str = "") -> None:
        """Watchers of one feed for different purposes each see all of its stories."""
        self.source = source
        where = source if is_url(source) else str(Path(source).absolute())
        self.path = home() / "watch" / f"{_digest(f'{where} {purpose}')}.json"
        with reading_stored(self.path, "Delete it to start afresh."):
            stored = json.loads(self.path.read_bytes()) if self.path.exists() else asdict(State())
            if stored["version"] != VERSION:
                raise SetupError(f"{self.path} is from a later Bonmot. Upgrade Bonmot.")
            self.state = State(**stored)

    def new_stories(self) -> Iterator[Story]:
        """A story counts as seen once the next is asked for, so an interruption loses none."""
        state = self.state
        if time.time() < state.not_before:
            return
        if is_url(self.source):
            got = self._download()
            if got.body is None:
                return
            stories = parse_feed(got, self.source)
        else:
            got, stories = Download(None), read_stories(self.source)
        seen = set(state.seen)
        for story in stories:
            if (name := _digest(story.id or story.text)) not in seen:
                yield story
                seen.add(name)
                state.seen = [*state.seen[-MOST_STORIES:], name]
                self._save()
        state.etag, state.modified = got.etag, got.modified
        self._save()

    def _download(self) -> Download:
        try:
            return download(self.source, self.state.etag, self.state.modified)
        except Busy as busy:
            if not busy.seconds:
                raise
            wait = min(busy.seconds, LONGEST_WAIT)
            self.state.not_before = time.time() + wait
            self._save()
            raise InputError(f"{busy} Waiting {wait:.0f} seconds, as it asks.") from busy

    def _save(self) -> None:
        try:
            write_whole({self.path: json.dumps(asdict(self.state)).encode()})
        except OSError as error:
            raise SetupError(
                f"Cannot write {self.path}: {error.strerror}. Set BONMOT_HOME to a writable folder."
            ) from error
