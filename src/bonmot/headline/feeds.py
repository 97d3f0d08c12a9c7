"""Stories from RSS, Atom and tables."""

import io
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import feedparser

from bonmot.errors import InputError
from bonmot.headline.fetch import MAX_BYTES, Download, download, is_url
from bonmot.headline.story import Story, opening, plain
from bonmot.home import DATA
from bonmot.tables import WORKBOOK, decoded, read_bytes, read_table

EXAMPLE = DATA / "headlines" / "example.xml"
MOST_STORIES = 20_000
TITLES = ("title", "headline")
DESCRIPTIONS = ("description", "summary")
LINKS = ("link", "url")
COLUMNS = (*TITLES, *DESCRIPTIONS, *LINKS)

_STORY = re.compile(rb"(?i)<(?:\w+:)?(?:item|entry)[\s>/]")


def read_stories(source: str) -> list[Story]:
    """A feed's stories newest first, or a table's in its own order."""
    if is_url(source):
        return parse_feed(download(source), source)
    path = EXAMPLE if source == "example" and not Path(source).is_file() else Path(source)
    if not path.exists():
        raise InputError(
            f'There is no file "{source[:80]}". Start a feed\'s address with https://, '
            "or give a story's own words with --story."
        )
    raw = read_bytes(path, MAX_BYTES)
    if raw.startswith(WORKBOOK):
        return table_stories(path)
    text = decoded(path, raw).lstrip("\ufeff \t\r\n")
    if not text:
        raise InputError(f"{source} is empty.")
    if not text.startswith("<"):
        return table_stories(path)
    return parse_feed(Download(text.encode(), content_type="text/xml; charset=utf-8"), source)


def table_stories(path: Path) -> list[Story]:
    rows = read_table(path, any_of=TITLES, optional=(*DESCRIPTIONS, *LINKS), most_rows=MOST_STORIES)
    if not rows:
        raise InputError(f"{path} has a header but no rows.")
    return [row_story(row) for row in rows]


def row_story(row: Mapping[str, str]) -> Story:
    def cell(names: tuple[str, ...]) -> str:
        return next((row[name] for name in names if row.get(name)), "")

    return Story(plain(cell(TITLES)), opening(cell(DESCRIPTIONS)), cell(LINKS), row=row)


def parse_feed(got: Download, source: str) -> list[Story]:
    body = got.body or b""
    # Counted first, because feedparser takes about a millisecond a story.
    if (count := len(_STORY.findall(body))) > MOST_STORIES:
        raise InputError(f"{source} has {count:,} stories; the limit is {MOST_STORIES:,}.")
    headers = {"content-type": got.content_type, "content-location": got.url}
    # As a stream, because feedparser would open a string as a path or an address.
    feed = feedparser.parse(io.BytesIO(body), response_headers=headers, sanitize_html=False)
    if not feed.get("version") and not feed.entries:
        if re.search(rb"(?i)<(!doctype html|html|body)", body[:5000]):
            links = feed.feed.get("links", ())
            offered = [x.get("href") for x in links if re.search("rss|atom", x.get("type", ""))]
            fix = f"Try {offered[0]}" if offered else "Look for the site's RSS or Atom link."
            raise InputError(f"{source} is a web page, not a feed. {fix}")
        raise InputError(f"{source} is not an RSS or Atom feed.")
    return newest_first(map(_story, feed.entries))


def newest_first(stories: Iterable[Story]) -> list[Story]:
    """Undated stories keep their order, after the rest."""
    never = datetime.min.replace(tzinfo=UTC)
    return sorted(stories, key=lambda story: story.published or never, reverse=True)


def _story(entry: Any) -> Story:
    title, link = plain(entry.get("title", "")), entry.get("link", "")
    description = opening(entry.get("summary", ""))
    name = entry.get("id") or f"{link} {title}"
    return Story(title, description, link if is_url(link) else "", _date(entry), name)


def _date(entry: Any) -> datetime | None:
    parsed = entry.get("published_parsed") or dict(entry).get("updated_parsed")
    try:
        return datetime(*parsed[:6]).replace(tzinfo=UTC) if parsed else None
    except ValueError:
        return None
