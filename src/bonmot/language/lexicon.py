"""Look-ups in the shipped lexicon. It is SQLite so that a cold start loads nothing."""

import sqlite3
import threading
from functools import cache, lru_cache
from typing import Any

from bonmot.errors import SetupError
from bonmot.home import DATA

VERSION = 1
PATH = DATA / "lexicon.sqlite"
REMEMBERED = 50_000

_lock = threading.Lock()


@cache
def _database() -> sqlite3.Connection:
    db = sqlite3.connect(f"{PATH.as_uri()}?immutable=1&mode=ro", uri=True, check_same_thread=False)
    if db.execute("PRAGMA user_version").fetchone()[0] != VERSION:
        raise sqlite3.DatabaseError("wrong version")
    return db


def _rows(query: str, *values: str | float) -> list[Any]:
    try:
        with _lock:
            return _database().execute(query, values).fetchall()
    except sqlite3.DatabaseError as error:
        raise SetupError(f"{PATH} is damaged ({error}). Install Bonmot again.") from error


def _value(query: str, *values: str) -> Any:
    rows = _rows(query, *values)
    return rows[0][0] if rows else None


@lru_cache(REMEMBERED)
def zipf(word: str) -> float:
    """log10 of uses per billion words: 7 for "the", 3 for a rare word, 0 for an unknown one."""
    return float(_value("SELECT zipf FROM words WHERE word = ?", word) or 0)


@lru_cache(REMEMBERED)
def is_name(word: str) -> bool:
    """True for a word that is only ever written with a capital, such as "paris"."""
    return bool(_value("SELECT name FROM words WHERE word = ?", word))


@lru_cache(REMEMBERED)
def is_listed(word: str) -> bool:
    """True if a spelling dictionary accepts the word in lower case."""
    return bool(_value("SELECT listed FROM words WHERE word = ?", word))


def pronunciation(word: str) -> tuple[str, ...] | None:
    phones = _value("SELECT phones FROM sounds WHERE word = ?", word)
    return tuple(phones.split()) if phones else None


@lru_cache(REMEMBERED)
def form(lemma: str, tag: str) -> str | None:
    """The lemma's form for a Penn Treebank tag."""
    found: str | None = _value("SELECT form FROM forms WHERE lemma = ? AND tag = ?", lemma, tag)
    return found


@lru_cache(REMEMBERED)
def analyses(word: str) -> tuple[tuple[str, str], ...]:
    """Each (lemma, tag) that the word is an inflection of."""
    return tuple(_rows("SELECT lemma, tag FROM forms WHERE form = ?", word))


@cache
def _us_spellings() -> dict[str, str]:
    """Loaded whole, because every name in the book is looked up at the start."""
    return dict(reversed(_rows("SELECT uk, us FROM spellings")))


def us_spelling(word: str) -> str:
    return _us_spellings().get(word, word)


@lru_cache(REMEMBERED)
def uk_spelling(word: str) -> str:
    return str(_value("SELECT uk FROM spellings WHERE us = ?", word) or word)


@cache
def common_words() -> list[str]:
    """Correctly spelled words that most readers know, commonest first."""
    rows = _rows("SELECT word FROM words WHERE listed AND zipf >= 2.5 ORDER BY zipf DESC")
    return [word for (word,) in rows]
