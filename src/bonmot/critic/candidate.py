"""What the critic is shown: a subject, and lines proposed for it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Subject:
    concept: str
    kind: str = ""  # the book's name for the concept, if it has one
    sector: str = ""
    traits: frozenset[str] = frozenset()
    given: str = ""  # everything that the user said, which a line may repeat
    described: bool = False  # there is a description, so any other name would read as a fact
    brand: str = ""
    solemn: bool = False  # it is bought at a death


@dataclass(frozen=True)
class Candidate:
    text: str
    method: str
    property: str = ""  # the adjective that it is meant to convey
    quality: str = ""  # the book's name for that adjective
    frame: str = ""  # the pattern that it was made from
    image: str = ""
    words: tuple[tuple[str, str], ...] = ()  # (role, word) for each slot
    source: str = ""  # the expression that it reuses or twists
    swap: tuple[str, str] | None = None  # (old word, new word)
    parts: tuple[str, ...] = ()  # the rated things that it is made of: see part_ratings
    doubt: float = 0.0  # taken off its rating, for what only its writer knows
    favor: float = 0.0  # added when picking, for what ratings do not measure
    common: bool = False  # its frame would suit an unrelated product as well
