"""Text as people type it, turned into words that can be compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bonmot.language import lexicon

WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
FUNCTION_WORDS = frozenset(
    """a about above after again against all also am an and any are aren't as at be because been
    before being below between both but by can can't cannot could did didn't do does doesn't doing
    don't down during each ever every few for from had has have having he her here here's hers him
    his how i i'm if in into is isn't it it's its itself just let's may me might more most must my
    no nor not now of off on once one only onto or other our ours out over own same shall she should
    so some such than that that's the their theirs them then there there's these they they're this
    those through to too under until up upon us very was wasn't we we'll we're we've were what
    what's when where which while who whom whose why will with without won't would yet you you'd
    you'll you're you've your yours yourself""".split()  # noqa: SIM905
)
PREPOSITIONS = frozenset(
    {"about", "after", "at", "by", "for", "from", "in", "of", "on", "over", "to", "under", "with"}
)

_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "‐": "-", "‑": "-"})
_ENDINGS = {"est": "er", "iest": "ier", "ly": "", "ily": "y", "ness": "", "iness": "y"}


def tidy(text: str) -> str:
    """Straight quotes, single spaces, and no control or invisible characters."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY).split())
    if text.isprintable():
        return text
    return "".join(letter for letter in text if letter.isprintable())


def fold(text: str) -> str:
    """Lower case without accents: "Café" is "cafe"."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.translate(_TYPOGRAPHY).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in FUNCTION_WORDS]


def key(text: str) -> str:
    """What two typings of one name share: "ECO-Friendly Colour" is "eco friendly color"."""
    return " ".join(map(lexicon.us_spelling, words(text.replace("&", " and "))))


def word_count(text: str) -> int:
    return len(text.split())


@lru_cache(lexicon.REMEMBERED)
def stems(word: str) -> frozenset[str]:
    """The word and whatever it is a form of: "cheapest" gives "cheap", but "start" not "art"."""
    word = lexicon.us_spelling(word.partition("'")[0] if not word.endswith("n't") else word)
    forms = {word}
    for ending, instead in _ENDINGS.items():
        base = word.removesuffix(ending) + instead
        if word.endswith(ending) and base != word and _is_adjective_form(base):
            forms.add(base)
    forms |= {lemma for form in forms for lemma, _ in lexicon.analyses(form)}
    if word.endswith("s") and not word.endswith("ss") and len(word) > 3 and len(forms) == 1:
        forms.add(word[:-1])
    return frozenset(forms)


def _is_adjective_form(word: str) -> bool:
    if lexicon.form(word, "JJR") or any(tag == "JJR" for _, tag in lexicon.analyses(word)):
        return True
    return len(word) > 4 and not word.endswith("er") and lexicon.is_listed(word)


def all_stems(text: str) -> frozenset[str]:
    return frozenset().union(*map(stems, content_words(text)))


def has_phrase(line: list[str], phrase: list[str]) -> bool:
    """Whether the line's words hold the phrase's in a row, in any inflection or spelling."""
    wanted = [lexicon.us_spelling(word) for word in phrase]
    return any(
        all(
            word == seen or word in stems(seen)
            for word, seen in zip(wanted, line[at:], strict=False)
        )
        for at in range(len(line) - len(wanted) + 1)
    )


def respell(text: str, region: str, keep: Iterable[str] = ()) -> str:
    """The text in US or UK spelling, except for the words of `keep`."""
    convert = lexicon.uk_spelling if region == "uk" else lexicon.us_spelling
    kept = {word for phrase in keep for word in words(phrase)}

    def respelt(found: re.Match[str]) -> str:
        word, mark, rest = found[0].partition("'")
        other = convert(word.lower())
        if other == word.lower() or fold(found[0]) in kept:
            return found[0]
        return (capitalized(other) if word[0].isupper() else other) + mark + rest

    return WORD.sub(respelt, text)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def suggestions(word: str, known: Iterable[str]) -> list[str]:
    """Up to three known words that the word may be a misspelling of, in the order given."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 1 if len(word) < 7 else 2
    found = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=slips, limit=9)
    nearest = [match for match, distance, _ in found if distance == found[0][1]]
    return list(dict.fromkeys(nearest))[:3]


def did_you_mean(options: Iterable[str]) -> str:
    quoted = " or ".join(f'"{option}"' for option in options)
    return f" Did you mean {quoted}?" if quoted else ""
