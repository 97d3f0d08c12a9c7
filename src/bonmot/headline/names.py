"""The names in a story, which headline style hides from a tagger."""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bonmot.critic.screen import CALENDAR
from bonmot.headline.book import known_names
from bonmot.knowledge.pack import Flag, load_pack
from bonmot.language import lexicon
from bonmot.language.words import FUNCTION_WORDS, WORD, fold, stems

TITLES = frozenset({"mr", "mrs", "ms", "dr", "sir", "dame", "president", "minister", "chancellor"})
NOT_SURNAMES = frozenset(
    {"united", "city", "town", "utd", "county", "rovers", "madrid", "ham", "villa", "bull", "cup"}
)
NOT_NAMES = CALENDAR | {"i", "coronavirus", "covid", "covid-19", "tv"}


@dataclass(frozen=True)
class Name:
    text: str
    label: str  # spaCy's, if it has one
    start: int
    end: int

    @property
    def short(self) -> str:
        """As a headline would put it: a person by surname."""
        *first, last = self.text.split()
        is_person = self.label == "PERSON" and len(first) == 1 and fold(last) not in NOT_SURNAMES
        is_person = is_person and first != ["St"] and not all(map(is_ordinary, (*first, last)))
        return last if is_person and self.text not in known_names() else self.text


def in_sentence_case(title: str, description: str) -> str:
    """Title Case would make names of all words. Those that the description shows are kept."""
    long = [word for word in WORD.findall(title) if len(word) > 3 and word.isalpha()]
    if len(long) < 3 or any(word.islower() for word in long):
        return title
    title = string.capwords(title) if title.isupper() else title
    kept = {*re.findall(r"(?<=[\w,] )[A-Z][\w']*", description), *known_names()}
    kept.update(*(name.split() for name in known_names() if " " in name and name in title))
    kept.update(re.findall(r"^([A-Z]\w*)(?= [A-Z])", description))

    def lowered(found: re.Match[str]) -> str:
        word = found[0]
        is_initials = word.isupper() and 1 < len(word) <= 3
        if word in kept or is_initials or not is_ordinary(word):
            return word
        return word.lower() if found.start() else word.capitalize()

    return WORD.sub(lowered, title)


def is_ordinary(word: str) -> bool:
    folded = fold(word)
    forms = {folded, *stems(folded)}
    is_common = any(lexicon.is_listed(f) or load_pack().pos(f) == ("noun",) for f in forms)
    is_common = is_common or folded.endswith(("maker", "makers", "less"))
    return is_common and not lexicon.is_name(folded)


def names_in(doc: Any) -> list[Name]:
    return [name for start, end in _runs(doc) if (name := _name(doc, start, end))]


def _runs(doc: Any) -> Iterator[tuple[int, int]]:
    start = None
    for token in doc:
        joins = token.text in ("-", "&") and start is not None and not token.whitespace_
        if (joins and doc[token.i + 1 : token.i + 2].text.istitle()) or _is_named(token):
            start = token.i if start is None else start
        elif start is not None:
            yield start, token.i
            start = None
    if start is not None:
        yield start, len(doc)


def _is_named(token: Any) -> bool:
    doc = token.doc
    if token.text.islower() or not token.text[0].isalpha() or token.lower_ in NOT_NAMES:
        return False
    if token.lower_ in TITLES or (token.lower_ in FUNCTION_WORDS and token.text != "US"):
        return False
    if not _opens(token) or not token.text.istitle() or not is_ordinary(token.text):
        return True
    pair = doc[token.i : token.i + 2].text
    if not known_names().isdisjoint({token.text, pair, doc[token.i : token.i + 3].text}):
        return True
    elsewhere = any(other.text == token.text and not _opens(other) for other in doc)
    pack = load_pack()
    if pair.istitle() and pair.replace(" ", "").isalpha() and " " in pair:
        # "Virgin Atlantic" is one name, but "Boxer Adams" is not.
        is_role = pack.flags(token.lower_) & Flag.HUMAN and "name" not in pack.pos(token.lower_)
        return elsewhere or not (is_role or token.pos_ == "VERB")
    return elsewhere or ("name" in pack.pos(token.lower_) and token.ent_type_ in ("PERSON", "GPE"))


def _opens(token: Any) -> bool:
    return bool(token.i == 0 or token.nbor(-1).text in (":", ".", "?", "!", "'", '"', "-"))


def _name(doc: Any, start: int, end: int) -> Name | None:
    span = doc[start:end]
    return Name(span.text, span[-1].ent_type_, start, end) if len(span.text) > 1 else None
