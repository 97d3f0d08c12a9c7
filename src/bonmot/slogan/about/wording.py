"""The description's own adjectives, and its vivid words with the roles that they can fill."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from bonmot.knowledge.book import Adjective, Book, Product
from bonmot.knowledge.pack import Flag, load_pack
from bonmot.language import inflect
from bonmot.language.words import all_stems, key
from bonmot.neural.encoder import load_encoder
from bonmot.slogan.about.text import is_name, is_negated

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# In a description these give a size, a date or a quantity, and not a selling point.
INCIDENTAL = frozenset(
    """available best big complete corporate daily different direct essential exact free full
    general great growing high independent insured large leading little long major mobile new old
    online open overnight private proud public real regular same short single small true ultimate
    wholesale wide young""".split()  # noqa: SIM905
)
ENDING = frozenset(
    "banish beat block eliminate end fight kill prevent reduce remove repel stop".split()  # noqa: SIM905
)
MENDING = frozenset({"fix", "mend", "repair", "replace", "restore"})
MATERIALS = frozenset({"noun.substance", "noun.food", "noun.plant"})
WORDS_PER_ROLE = 3
MOST_STATED = 2
PLACE = 0.03  # the cosine that a place in the book's own order is worth
# The cosine with the concept from which a noun phrase names something that it sells.
SOLD_THERE = 0.33


def find_adjectives(doc: "Doc", product: Product, book: Book) -> list[str]:
    """The selling points, most stressed first, and then the usual ones of its kind."""
    merits: dict[str, float] = defaultdict(float)
    first: dict[str, str] = {}
    named = all_stems(product.name)
    for token, entry in _adjectives(doc, book):
        quality = entry.qualities(product.traits)[0]
        if entry.word not in named:
            first.setdefault(quality, entry.word)
            of_product = bool(named & all_stems(token.head.text))
            merits[quality] += 1 / (1 + token.i / 40) + 0.4 * of_product
            merits[quality] += 0.6 * (quality in product.qualities) + 0.2 * (entry.word == quality)
    stated = [first[quality] for quality in sorted(merits, key=lambda name: -merits[name])]
    return [*stated[:MOST_STATED], *_by_aptness(product.qualities, doc)]


def _by_aptness(qualities: Sequence[str], doc: "Doc") -> list[str]:
    """What such products are sold on, with those that the description hints at moved up."""
    whole, *vectors = load_encoder().embed([doc.text, *qualities])
    aptness = [float(whole @ vector) - PLACE * at for at, vector in enumerate(vectors)]
    return [quality for _, quality in sorted(zip(aptness, qualities, strict=True), reverse=True)]


def _adjectives(doc: "Doc", book: Book) -> Iterator[tuple["Token", Adjective]]:
    at = 0
    while at < len(doc):
        token, step = doc[at], 1
        for length in (5, 3, 2, 1):
            span = doc[at : at + length]
            text = (
                span.text.removesuffix("ly") if length == 1 and token.pos_ == "ADV" else span.text
            )
            entry = book.adjectives.get(key(text)) if span[-1].is_alpha and token.is_alpha else None
            if entry and (len(span) > 1 or _describes(token)):
                if not is_negated(token) and entry.word not in INCIDENTAL:
                    yield span[-1], entry
                step = length
                break
        at += step


def _describes(token: "Token") -> bool:
    hyphenated = any(word.text == "-" for word in token.doc[max(0, token.i - 1) : token.i + 2])
    is_adjective = token.pos_ in ("ADJ", "ADV") or token.dep_ == "amod" or token.i == 0
    of_customers = (
        token.head.head.lower_ == "for" and token.head.dep_ == "pobj"
    )  # "for busy families"
    return is_adjective and not hyphenated and not of_customers and not is_name(token)


def find_own_words(
    doc: "Doc", concept: str, product: Product, book: Book
) -> dict[str, tuple[str, ...]]:
    phrases = [(token, text) for token in doc if (text := _noun_phrase(token, book))][:40]
    whole, *vectors = load_encoder().embed([concept, *(text for _, text in phrases)])
    found: dict[str, list[str]] = defaultdict(list)
    for (token, text), vector in zip(phrases, vectors, strict=True):
        for role, word in _roles(token, text, float(whole @ vector), product, book):
            found[role].append(word)
    for token in doc:
        verb = token.lemma_.lower()
        if token.pos_ == "VERB" and verb in _makers_verbs(book) and not is_negated(token):
            is_passive = token.tag_ == "VBN" and token.dep_ != "amod"
            by_us = is_passive or any(word.lower_ == "we" for word in token.children)
            found["work"] += [verb] * by_us
    return {role: tuple(dict.fromkeys(ws))[:WORDS_PER_ROLE] for role, ws in found.items() if ws}


def _noun_phrase(token: "Token", book: Book) -> str | None:
    """The noun with up to two words before it that a slogan could keep."""
    if token.pos_ != "NOUN" or token.dep_ in ("compound", "amod", "nmod", "npadvmod"):
        return None
    doc, start = token.doc, token.i
    while start > max(token.sent.start, token.i - 2):
        word = doc[start - 1]
        is_part = word.dep_ == "compound" or (word.pos_ == "ADJ" and word.dep_ == "amod")
        if not is_part or word.is_stop or is_name(word) or doc[max(0, start - 2)].text == "-":
            break
        start -= 1
    span = doc[start : token.i + 1]
    before = doc[max(0, start - 1)]
    halved = before.lower_ in ("same", "next") and start < token.i  # "same day repairs"
    broken = before.text == "-" or before.dep_ == "compound" or halved
    if (broken and start) or not all(word.is_alpha for word in span) or len(span.text) > 26:
        return None
    return None if is_name(token) else span.text.lower()


def _roles(
    token: "Token", text: str, nearness: float, product: Product, book: Book
) -> Iterator[tuple[str, str]]:
    pack = load_pack()
    noun = token.lemma_.lower()
    first = token
    while first.dep_ == "conj":
        first = first.head
    governor = first.head.lemma_.lower()
    stands_bare = inflect.is_plural(text) or not inflect.is_countable(text)
    counted = any(word.dep_ == "nummod" for word in token.children)
    kind = pack.noun_class(noun)
    if counted:
        return
    if any(word.lower_ == "your" for word in token.children):
        yield from [("care", text)] * (" " not in text)
    elif (first.dep_ == "dobj" and governor in ENDING) or governor == "without" or _after_no(token):
        yield from [("foe", text)] * stands_bare
    elif is_negated(token) or (first.dep_ == "dobj" and governor in MENDING):
        return
    elif governor == "for" and pack.flags(noun) & Flag.HUMAN and inflect.is_plural(text):
        yield "fan", inflect.singular(text)
    elif governor == "for":
        is_occasion = kind in ("noun.time", "noun.event", "noun.act") and " " in text
        yield from [("moment", text)] * (is_occasion and inflect.is_plural(text))
    elif stands_bare and governor in ("from", "with", "of", "use") and kind in MATERIALS:
        yield "stuff", text
    elif stands_bare and not pack.flags(noun) & Flag.HUMAN:
        is_sold = first.dep_ != "pobj" and nearness >= SOLD_THERE
        if is_sold and (" " in text or kind in ("noun.food", "noun.artifact")):
            yield "wares", text
        if text.split()[0] in book.adjectives.keys() - INCIDENTAL and " " in text:
            yield "gain", text


def _after_no(token: "Token") -> bool:
    return any(word.lower_ == "no" for word in token.children)


@lru_cache(2)
def _makers_verbs(book: Book) -> frozenset[str]:
    """Verbs that are the `work` of several products, less those that any business could use."""
    cells = (table.get("work", "").split(",") for table in book.product_tables.values())
    verbs = {verb.strip() for cell in cells for verb in cell}
    return frozenset(verb for verb in verbs if load_pack().zipf(verb) < 4.7)
