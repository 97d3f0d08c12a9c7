"""Put words into a frame so that the line is grammatical."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from bonmot.knowledge.book.roles import NUMBERED_ROLES
from bonmot.knowledge.skeleton import Agreement, Skeleton, Slot
from bonmot.language import inflect
from bonmot.language.words import FUNCTION_WORDS, capitalized

_SINGULAR_DETERMINER = re.compile(r"\b(an?|every|each|one|another)(?: ([\w-]+))? $", re.IGNORECASE)
_DETERMINER = re.compile(
    r"\b(an?|the|your|our|their|its|no|more|less|fewer|every|each|any|some|this|much) $", re.I
)
_OPENS_SENTENCE = re.compile(r"""(^|[.?!]["']? )["']?$""")
_JUST_A_SUBJECT = re.compile(r"( (that|which|who|never|always|just|also|really|still))* ")
_ARTICLE = re.compile(r"(an?|the) ")


@dataclass(frozen=True)
class Filler:
    """A word or phrase for a slot."""

    text: str
    countable: bool = True
    forms: Mapping[str, str] = field(default_factory=dict)  # by tag, where no rule gives them
    verbatim: bool = False  # a name, never recased
    source: str = ""
    swap: tuple[str, str] | None = None
    parts: tuple[str, ...] = ()
    favor: float = 0.0
    conveys: tuple[str, ...] = ()  # an expression's own qualities


def fitting(skeleton: Skeleton, slot: Slot) -> Callable[[Filler], bool]:
    """Whether a filler can follow the frame's own determiners, and has the forms needed."""
    wants_countable, has_determiner, tags = _demands(skeleton, slot.name)
    forms = tags & {"NN", "JJR"} if slot.role == "quality" else frozenset()
    bars_article = has_determiner and slot.role in NUMBERED_ROLES
    return lambda filler: (
        (filler.countable or not wants_countable)
        and filler.forms.keys() >= forms
        and not (bars_article and _ARTICLE.match(filler.text))
    )


@lru_cache(20_000)
def _demands(skeleton: Skeleton, name: str) -> tuple[bool, bool, frozenset[str]]:
    countable = determiner = False
    tags = set()
    before = ""
    for piece in skeleton.pieces:
        if isinstance(piece, Slot) and piece.name == name:
            tags.add(piece.tag)
            found = _SINGULAR_DETERMINER.search(before)
            singular = found and (found[2] or "").lower() not in FUNCTION_WORDS
            countable |= bool(singular) and piece.role in ("thing", "image") and piece.tag == "NN"
            determiner |= bool(_DETERMINER.search(before)) or before.endswith("quality ")
        # A slot's role stands in for its word: "a quality thing".
        before += piece if isinstance(piece, str) else getattr(piece, "role", "x")
    return countable, determiner, frozenset(tags)


def render(skeleton: Skeleton, chosen: Mapping[str, Filler]) -> str:
    numbered = [slot for slot in skeleton.slots if slot.role in NUMBERED_ROLES]
    # Agreement is with the nearest noun slot before, or failing that the first: "[Is|Are] your".
    plural = bool(numbered) and inflect.is_plural(chosen[numbered[0].name].text)
    subject_ends = -1
    line = ""
    for piece in skeleton.pieces:
        if isinstance(piece, str):
            # A filler may bring its own stop: "Acme Inc." or "Yahoo!"
            line += piece.removeprefix(".") if line.endswith((".", "?", "!")) else piece
        elif isinstance(piece, Agreement):
            line += _placed(piece.plural if plural else piece.singular, line)
        else:
            filler = chosen[piece.name]
            follows_subject = subject_ends >= 0 and _JUST_A_SUBJECT.fullmatch(line, subject_ends)
            tag = "VB" if piece.tag == "VBZ" and follows_subject and plural else piece.tag
            word = _form(filler, tag)
            word = word.replace("one's", _possessive(line, bool(follows_subject), plural))
            if piece.role in NUMBERED_ROLES:
                plural = inflect.is_plural(word)
            line = _agreeing(line, word, piece.role in NUMBERED_ROLES and plural)
            line += word if filler.verbatim else _placed(word, line)
            subject_ends = len(line) if piece.role in NUMBERED_ROLES else -1
    return line


def _form(filler: Filler, tag: str) -> str:
    if tag in filler.forms:
        return filler.forms[tag]
    if tag == "NNS" and filler.countable:
        return inflect.plural(filler.text)
    if tag in ("VBZ", "VBG", "VBN"):
        return inflect.conjugate(filler.text, tag)
    return filler.text


def _placed(word: str, line: str) -> str:
    opens = _OPENS_SENTENCE.search(line)
    has_own_capitals = word[1:2].isupper()  # eBook
    return (
        capitalized(word) if opens and not has_own_capitals and not line.endswith("... ") else word
    )


def _possessive(line: str, follows_subject: bool, plural: bool) -> str:
    if follows_subject:
        return "their" if plural else "its"
    sentence = re.split(r"[.?!] ", line)[-1]
    return "your" if re.search(r"\byou\b", sentence, re.IGNORECASE) else "our"


def _agreeing(line: str, word: str, plural: bool) -> str:
    """The line so far, with its last determiner suited to the word that comes next."""
    if found := re.search(r"\b([Aa])n? $", line):
        return f"{line[: found.start()]}{found[1]}{inflect.article(word)[1:]} "
    if not plural:
        return line
    return re.sub(r"\b([Mm])uch $", r"\1any ", re.sub(r"\b([Tt])his $", r"\1hese ", line))
