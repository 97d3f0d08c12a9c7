"""What no headline may be, whatever its score."""

import re
from collections.abc import Iterator
from functools import cache

from bonmot.critic.candidate import Candidate
from bonmot.headline.book import known_names
from bonmot.headline.events import FOLDER, Phrases
from bonmot.headline.reading import Reading
from bonmot.headline.story import Story
from bonmot.knowledge.book import load_book
from bonmot.knowledge.taste import all_found_in
from bonmot.language import lexicon
from bonmot.language.words import WORD, fold, key, stems, words
from bonmot.tables import read_lines

# Labels of names that cannot be a person's. The tagger often takes a surname for a firm.
IMPERSONAL = frozenset({"GPE", "LOC", "NORP", "EVENT", "DATE", "FAC", "LANGUAGE"})
_CHILD = re.compile(
    r"(?i)\b(?:(?:school)?(?:girl|boy|kid)s?|(?:school|grand)?child(?:ren)?|pupils?|teen(?:ager)?s?"
    r"|toddlers?|youngsters?|infants?|newborns?)\b"
)
_YOUNG = re.compile(
    r"(?i)\b(?:1[0-7]|[1-9]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven)teen)(?:-year-old|(?<=, \d),|(?<=, \d\d),)"
)
_AT_SCHOOL = re.compile(
    r"(?i)\b(?:(?:primary|junior|nursery|ballet) school|classmate|playground"
    r"|school (?:assembl|trip|play|choir|disco))"
)


@cache
def _stock_phrases() -> frozenset[str]:
    return frozenset(key(expression.text) for expression in load_book().expressions)


@cache
def _accusing() -> Phrases:
    return Phrases({"accusing": read_lines(FOLDER / "accusing.txt")})


@cache
def _barred() -> frozenset[str]:
    return frozenset(read_lines(FOLDER / "bending" / "barred.txt"))


def is_barred(text: str) -> bool:
    """Whether it has a word that no brand would want put into its slogan."""
    return not _barred().isdisjoint(words(text))


def is_about_child(story: Story) -> bool:
    return any(sign.search(story.text) for sign in (_CHILD, _YOUNG, _AT_SCHOOL))


def fault(line: Candidate, reading: Reading) -> str | None:
    text, said = line.text, key(line.text)
    if line.swap and (said == key(line.source) or said in _stock_phrases()):
        return "it is a stock phrase, not a twist"
    if f" {said} " in f" {key(reading.title)} ":
        return "the title already says it"
    if all_found_in(text, "profane") or all_found_in(text, "demeaning"):
        return "it is offensive"
    if line.swap and _CHILD.search(line.swap[1]):
        return "a saying could turn suggestive with a child in it"
    if any(name.label not in IMPERSONAL for name in reading.names):
        for _, word in _accusing().found_in(text):
            return f'"{word}" could insult or accuse someone who is named'
    return next((f'the story does not name "{name}"' for name in _new_names(line, reading)), None)


def _new_names(line: Candidate, reading: Reading) -> Iterator[str]:
    """Names that the line brings in from neither the story nor the expression."""
    aliases = " ".join(k.lemma for k in reading.keywords if k.origin == "alias")
    said = words(f"{reading.story.text} {line.source} {aliases}")
    given = frozenset().union(*map(stems, said))
    for written in WORD.findall(line.text):
        word = fold(written).partition("'")[0]
        is_initials = len(word) > 1 and written.isupper()
        is_name = written[0].isupper() and (lexicon.is_name(word) or word in _known())
        if (is_initials or is_name) and not stems(word) & given:
            yield written


@cache
def _known() -> frozenset[str]:
    """The headline book's names, but for those that are ordinary words too, such as Root."""
    return frozenset(fold(name) for name in known_names() if not lexicon.is_listed(fold(name)))
