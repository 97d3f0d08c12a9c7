"""Find the faults in a book folder that would print a broken line."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from bonmot.errors import InputError
from bonmot.knowledge.book import roles
from bonmot.knowledge.book.entries import ANY, Adjective, Expression, Frame, Image, Product
from bonmot.knowledge.book.files import read_products, read_rows, section_files
from bonmot.knowledge.book.likeness_lint import likeness_faults
from bonmot.knowledge.book.shelf import Book
from bonmot.knowledge.taste import found_in
from bonmot.language.inflect import is_plural
from bonmot.language.words import key

Row = Mapping[str, str]

_NUMBERED = "|".join(sorted(roles.NUMBERED_ROLES - {"virtue", "feature"}))
# A noun slot that opens its clause, followed by a verb with only one form.
_FIXED_AGREEMENT = re.compile(
    rf"(^|[.?!:;] )((our|the|this|your) )?\{{({_NUMBERED})2?\}}( that| which)? "
    r"(is|are|has|have|was|were|does|do|isn't|aren't|doesn't|don't)\b",
    re.IGNORECASE,
)


def lint(folder: Path, book: Book) -> list[str]:
    """One sentence for each fault. `book` says which qualities exist."""
    qualities = set(book.qualities)
    problems = []
    for section, (columns, check) in TABLE_CHECKS.items():
        seen = set()
        for path in section_files(folder, section):
            for row in read_rows(path, columns):
                name = row["text" if "text" in columns else columns[0]]
                faults = list(check(row, qualities))
                if identity(section, name) in seen:
                    faults.append("it is listed twice")
                seen.add(identity(section, name))
                problems += [f'"{name}" in {path}: {fault}.' for fault in faults]
    names = set()
    for path in section_files(folder, "products"):
        for name, table in read_products(path).items():
            faults = list(product_faults(name, table, qualities))
            if key(name) in names:
                faults.append("it is listed twice")
            names.add(key(name))
            problems += [f'"{name}" in {path}: {fault}.' for fault in faults]
    return problems + likeness_faults(folder, book)


def identity(section: str, name: str) -> str:
    return key(re.sub(r"^(an?|the) ", "", name) if section == "images" else name)


def _unknown(what: str, given: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    for name in sorted(set(given).difference(known)):
        yield f'"{name}" is not a known {what}'


def _profane(text: str) -> Iterator[str]:
    if word := found_in(text, "profane"):
        yield f'"{word}" is profane'


def _frame_faults(row: Row, qualities: set[str]) -> Iterator[str]:
    frame = Frame.from_row(row)
    if not frame.qualities:
        yield "it needs a quality, or * for any"
    if not frame.image:
        yield "it needs an image, such as: a swan"
    yield from _unknown("tone", [frame.tone], roles.TONES)
    yield from _unknown("trait", re.findall(r"[^\s|!]+", frame.needs), roles.TRAITS)
    yield from _profane(frame.text)
    try:
        slots = frame.skeleton.slots
    except InputError as error:
        yield str(error)
        return
    if (frame.image == ANY) != any(slot.role in roles.IMAGE_ROLES for slot in slots):
        yield "its image should be * if, and only if, it has image slots"
    if not re.search(r"""([.?!]["')]?|\{saying\})$""", frame.text):
        yield "it should end in . ? or !"
    if found := _FIXED_AGREEMENT.search(frame.text):
        yield f'"{found[6]}" needs both forms, as in [is|are]'
    if found := re.search(r"\b(an?|every|each) \{(wares|moment|stuff)2?\}", frame.text, re.I):
        yield f'"{found[0]}" puts a mass or plural noun after "{found[1]}"'


def product_faults(name: str, table: Row, qualities: set[str]) -> Iterator[str]:
    product = Product.from_table(name, table)
    yield from _unknown("key", table, {*roles.PRODUCT_ROLES, "also", "traits", "qualities", "puns"})
    yield from _unknown("trait", product.traits, roles.TRAITS)
    yield from _unknown("quality", product.qualities, qualities)
    yield from _profane(" , ".join(table.values()))
    if len(product.traits & roles.KINDS) != 1:
        yield f"its traits need exactly one of {', '.join(sorted(roles.KINDS))}"
    if "thing" not in product.roles:
        yield 'it needs a name, such as thing = "a bakery"'
    if re.search(r"[{}\[\]|]", "".join(table.values())):
        yield "its words may not hold brackets or |"
    if not all(word and heard for word, heard in product.puns):
        yield "each pun is written word=heard, as in knead=need"
    for role in ("unit", "part", "vessel", "maker", "fan", "scene"):
        for word in product.roles.get(role, ()):
            if is_plural(word) or re.match(r"(an?|the) ", word):
                yield f'the {role} "{word}" should be singular, with no article'
    for span in product.roles.get("span", ()):
        if " to " not in span or span.startswith("from "):
            yield f'the span "{span}" should read "X to Y"'


def _adjective_faults(row: Row, qualities: set[str]) -> Iterator[str]:
    senses = Adjective.from_row(row).senses
    yield from _unknown("quality", (quality for quality, _ in senses), qualities)
    needs = " ".join(needs for _, needs in senses)
    yield from _unknown("trait", re.findall(r"[^\s|!]+", needs), roles.TRAITS)


def _image_faults(row: Row, qualities: set[str]) -> Iterator[str]:
    yield from _unknown("class", [row["class"]], ("general", "human"))
    yield from _profane(" , ".join(row.values()))
    if not Image.from_row(row).properties:
        yield 'it needs an adjective under "is"'


def _expression_faults(row: Row, qualities: set[str]) -> Iterator[str]:
    entry = Expression.from_row(row)
    yield from _unknown("kind", [entry.kind], ("proverb", "idiom", "title", "catchphrase"))
    yield from _unknown("shape", [entry.shape], ("line", "deed", "pride", "manner"))
    yield from _unknown("fame", [entry.fame], "123")
    yield from _unknown("mood", [entry.mood], "+0-")
    yield from _unknown("quality", entry.qualities, qualities)
    yield from _profane(entry.text)
    if re.search(r"[{}\[\]]", re.sub(r"\[[^\[\]{}]+\]", "", entry.marked)):
        yield "its brackets do not pair up"


TABLE_CHECKS: dict[str, tuple[tuple[str, ...], Callable[[Row, set[str]], Iterator[str]]]] = {
    "frames": (Frame.COLUMNS, _frame_faults),
    "adjectives": (Adjective.COLUMNS, _adjective_faults),
    "images": (Image.COLUMNS, _image_faults),
    "expressions": (Expression.COLUMNS, _expression_faults),
}
