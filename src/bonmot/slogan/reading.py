"""Turn what the user typed into a brief."""

from bonmot.critic.limits import check_choice
from bonmot.errors import InputError
from bonmot.knowledge.book import Book, Image, Product
from bonmot.knowledge.book.roles import TONES
from bonmot.knowledge.taste import found_in
from bonmot.language.inflect import without_article
from bonmot.language.words import tidy, words
from bonmot.slogan import about as reader
from bonmot.slogan.brief import Brief
from bonmot.slogan.products import clean, find_offer, is_only_a_name
from bonmot.slogan.qualities import Quality, find_qualities, find_quality
from bonmot.slogan.vehicles import find_vehicle

MOST_CHARS = 100
USUAL_QUALITIES = 3


def read_brief(
    book: Book,
    concept: str = "",
    property: str = "",
    *,
    about: str = "",
    brand: str = "",
    vehicle: str = "",
    audience: str = "",
    tone: str = "",
    spelling: str = "us",
    required: tuple[str, ...] = (),
) -> Brief:
    concept, property, vehicle, audience = map(tidy, (concept, property, vehicle, audience))
    brand = " ".join(brand.split())
    tone, spelling = tone.strip().lower(), spelling.strip().lower()
    _check(
        tone,
        spelling,
        brand,
        concept=concept,
        property=property,
        vehicle=vehicle,
        audience=audience,
    )
    if not concept and not about.strip():
        raise InputError(
            'Name a concept, as in `bonmot slogan car elegant`, or give --about "...".'
        )

    doc = reader.parse_description(about, brand) if about.strip() else None
    if doc is not None and (not concept or is_only_a_name(concept, book)):
        # `bonmot slogan Zorbix --about "..."` names the brand.
        brand = brand or concept
        doc = reader.parse_description(about, brand)
        concept = reader.find_concept(doc, book, brand)
    offer = find_offer(concept, book)
    product = offer.product
    image = find_vehicle(vehicle, book) if vehicle else None
    if property:
        qualities = find_qualities(property, product.traits, book)
    else:
        stated = reader.find_adjectives(doc, product, book) if doc else []
        qualities = _unasked_qualities(stated, image, product, book)
    return Brief(
        book,
        offer,
        qualities,
        given=" . ".join((concept, property, about, brand, vehicle, audience, *required)),
        asked_qualities=bool(property),
        about=about.strip(),
        brand=brand,
        audience=without_article(clean(audience)),
        tone=tone,
        spelling=spelling,
        vehicle=image,
        own_words=reader.find_own_words(doc, offer.concept, product, book) if doc else {},
        benefits=reader.find_benefits(doc) if doc else (),
    )


def _unasked_qualities(
    stated: list[str], image: Image | None, product: Product, book: Book
) -> tuple[Quality, ...]:
    """The vehicle's own, or the description's, made up with what such products are sold on."""
    if image and image.properties:
        return (find_quality(image.properties[0], product.traits, book),)
    by_sense: dict[str, Quality] = {}
    for word in (*stated, *product.qualities, "excellent"):
        quality = find_quality(word, product.traits, book)
        by_sense.setdefault(quality.main, quality)
    return tuple(by_sense.values())[:USUAL_QUALITIES]


def _check(tone: str, spelling: str, brand: str, **named: str) -> None:
    if tone and tone not in TONES:
        raise InputError(f'--tone "{tone}" is not one of: {", ".join(TONES)}.')
    check_choice("--spelling", spelling, ("us", "uk"))
    for name, text in {**named, "brand": brand}.items():
        if len(text) > MOST_CHARS:
            raise InputError(
                f"The {name} is over {MOST_CHARS} characters long. Put a description in --about."
            )
    for name, text in named.items():
        if text and not words(text):
            raise InputError(f'The {name} "{text}" has no word in it.')
        if word := found_in(text, "profane"):
            raise InputError(f'The {name} holds "{word}", which Bonmot does not print.')
