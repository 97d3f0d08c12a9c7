"""The ways of putting one metaphor into words. Each gives its reason as well as its image."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bonmot.knowledge.pack import Pack
from bonmot.language import inflect
from bonmot.language.words import all_stems, capitalized
from bonmot.metaphor.forms import be, listed, said_of
from bonmot.metaphor.properties import find_property, salience
from bonmot.metaphor.terms import find_term, nearness
from bonmot.metaphor.topic import Topic
from bonmot.metaphor.vehicles import Vehicle

# The least cosine between the property and a virtue or act that is to stand for it.
SAYS_IT = 0.28
# A second property must be this salient for the topic, or this near to the first.
SUITS_TOPIC, SUITS_PROPERTY = 2.4, 0.3
SAYS_NO_MORE = 0.45
# A hug or sunshine can come in a cup. A pebble is too likely to.
_POURABLE = {"noun.act", "noun.event", "noun.phenomenon", "noun.time", "noun.communication"}


@dataclass(frozen=True)
class Wording:
    text: str
    pattern: str
    merit: float  # from 0 to 1
    reason: str = ""  # the book's, if the text gives it


def _nearest(options: Iterable[str], word: str, pack: Pack) -> str | None:
    closeness, best = max(((nearness(o, word, pack), o) for o in options), default=(0, ""))
    return best if closeness >= SAYS_IT else None


def companions(topic: Topic, vehicle: Vehicle) -> list[str]:
    """The image's other properties that could be said of the topic in the same breath."""
    pack, word = topic.term.pack, vehicle.meaning.property
    image = vehicle.term.image if vehicle.is_pictured else None

    def suits(other: str) -> bool:
        if other[:4] in word or other[:4] == topic.term.head[:4]:
            return False
        if pack.polarity(other) * (pack.polarity(word) or 1) < -0.02:
            return False
        is_near = nearness(other, word, pack) >= SUITS_PROPERTY
        if not topic.term:
            return is_near
        return salience(topic.term, find_property(other)) >= (0 if is_near else SUITS_TOPIC)

    return [other for other in (image.properties if image else ()) if suits(other)]


def _patterns(
    topic: Topic, vehicle: Vehicle, wanted: list[str]
) -> Iterator[tuple[str, float, str]]:
    pack, it, word = topic.term.pack, topic.phrase, vehicle.meaning.property
    roles = vehicle.term.image.roles if vehicle.term.image and vehicle.is_pictured else {}
    one, is_counted = vehicle.phrase, vehicle.phrase.startswith(("a ", "an "))
    is_animal = pack.noun_class(vehicle.term.head) == "noun.animal"
    is_many = it in ("we", "they") or (topic.is_plural and inflect.singular(it) != it)
    many = is_many and is_counted
    image = inflect.plural(vehicle.name) if many else one
    is_, has = be(topic), "have" if topic.is_plural else "has"
    others = [
        other for other in dict.fromkeys(wanted + companions(topic, vehicle)) if other != word
    ]
    both = listed([word, *others[:1]])

    yield "simile", 0.45, f"{it} {is_} as {word} as {image}."
    yield "every bit", 0.4, f"{it} {is_} {image}, and every bit as {word}."
    if not topic.is_pronoun:
        yield "that is", 0.3, f"{word} as {image}: that's {it}."
    yield "plain", 0.0, f"{it} {is_} {image}: {word}."
    if others:
        yield "reasons", 0.8, f"{it} {is_} {image}: {listed([word, *others[:2]])}."
    if others and not topic.is_pronoun:
        yield "think", 0.55, f"Think of {it} as {image}: {both}."
    for other in [other for other in others if nearness(other, word, pack) < SAYS_NO_MORE][:1]:
        yield "two", 0.6, f"{it} {is_} as {word} as {image}, and just as {other}."
    if virtue := _nearest(roles.get("virtue", ()), word, pack):
        yield "virtue", 0.75, f"{it} {has} the {virtue} of {image}."
    is_place = topic.product is not None and "place" in topic.product.traits
    if not is_place and (act := _nearest(roles.get("act", ()), word, pack)):
        does = act if topic.is_plural else inflect.conjugate(act, "VBZ")
        is_echo = any(said[:3] == act[:3] for said in [word, *others[:1]])
        if not is_echo and not all_stems(act) & {"feel", "taste", "smell", "look", "sound"}:
            yield "act", 0.7, f"{capitalized(both)}, {it} {does} like {image}."
    for feature in roles.get("feature", ())[:1]:
        lacked = inflect.without_article(feature)
        # "Without the fins" needs a part that can be seen, and that the topic plainly lacks.
        part = find_term(lacked).head
        is_part = is_animal or part in dict(pack.parts(vehicle.term.head))
        is_visible = is_part and lacked.count(" ") < 2 and pack.abstractness(part) < 0.25
        if is_visible and is_counted and nearness(lacked, it, pack) < SAYS_IT:
            yield "without", 0.7, f"{it} {is_} {image} without the {lacked}, and just as {word}."
    if is_counted and vehicle.is_pictured and (is_animal or vehicle.is_human):
        title = inflect.plural(vehicle.name) if many else vehicle.name
        for scene in topic.role("scene")[:1]:
            yield "scene", 0.5, f"{it} {is_} the {title} of the {scene}: {both}."
    if topic.product and topic.product.traits & {"edible", "drinkable", "applied"}:
        pours = "goods" in topic.product.traits and pack.noun_class(vehicle.term.head) in _POURABLE
        for vessel in topic.role("vessel")[:1] if pours else ():
            holder = f"{inflect.article(vessel)} {vessel}"
            yield "vessel", 0.9, f"{it} {is_} {image} in {holder}: {both}."


def wordings(
    topic: Topic, vehicle: Vehicle, wanted: Iterable[str] = (), reason: str = ""
) -> list[Wording]:
    """`wanted` are further adjectives that the user asks to have in the line."""
    patterns = _patterns(topic, vehicle, list(wanted))
    found = [Wording(capitalized(text), pattern, merit) for pattern, merit, text in patterns]
    if reason:
        explained = f"{found[0].text.removesuffix('.')}: {said_of(topic, reason)}."
        found.append(Wording(explained, "explained", 1.0, reason))
    return found
