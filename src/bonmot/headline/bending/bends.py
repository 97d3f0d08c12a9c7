"""Every way in which a piece of a story can be put into an expression."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from bonmot.headline.angles import CLAIMS, angles
from bonmot.headline.bending.expression import Expression
from bonmot.headline.bending.pieces import Pieces
from bonmot.headline.bending.starring import starring
from bonmot.headline.bent import ECHO, PUN, number_clashes
from bonmot.headline.book import SWAP, patterns_by_topic
from bonmot.headline.cast import Party
from bonmot.headline.events import events
from bonmot.headline.filling import in_general
from bonmot.headline.guard import IMPERSONAL
from bonmot.headline.keywords import Keyword
from bonmot.headline.notes import echo
from bonmot.headline.reading import Reading
from bonmot.knowledge.pack import load_pack
from bonmot.language import sounds
from bonmot.language.inflect import head, is_plural, plural, singular, with_article
from bonmot.language.words import FUNCTION_WORDS, all_stems, words
from bonmot.twist.by_sound import SAME_SOUND
from bonmot.twist.by_syntax import Slot, opened, replaced

STRONG_TOPIC = 0.35
PUNNABLE = frozenset({"here", "there", "more", "all"})
MODIFIERS = ("amod", "compound")
MODIFIERS_TRIED = 4


@dataclass(frozen=True)
class Bend:
    way: str
    text: str
    old: str = ""  # empty where the new words are only added
    new: str = ""
    piece: Keyword | None = None
    slot: Slot | None = None


def bends(expression: Expression, pieces: Pieces, reading: Reading) -> list[Bend]:
    """Each line once, by the first way that makes it."""
    made = [
        Bend("unchanged", expression.text),
        *_ready_puns(expression, reading),
        *_by_sound(expression, pieces),
        *(bend for slot in expression.slots for bend in _in_slot(expression, slot, pieces)),
        *_said_of_party(expression, pieces, reading),
        *_addressed(expression, pieces),
    ]
    found: dict[str, Bend] = {}
    for bend in made:
        # "The best lager" has nothing to gain from a story's "best".
        repeats = all_stems(bend.new) & (expression.stems - all_stems(bend.old) - FUNCTION_WORDS)
        keeps_names = all(name in bend.text for name in expression.names)
        if keeps_names and not repeats and not _slights_someone(bend, reading):
            found.setdefault(bend.text.lower(), replace(bend, text=_cased(bend.text, expression)))
    return list(found.values())


def _slights_someone(bend: Bend, reading: Reading) -> bool:
    """By making a thing of them, as "Waitress lickin' good" does, or a boast of their bad day."""
    if not bend.piece:
        return False
    people = {name.short for name in reading.names if name.label not in IMPERSONAL}
    is_named = bend.piece.pos == "name" and bend.piece.lemma in people
    if not is_named and not (bend.piece.pos == "noun" and _is_human(head(bend.piece.lemma))):
        return False
    if events()[reading.event].mood == "-":
        return True
    is_pun_on_name = is_named and bend.way == "sound"
    return bend.slot is not None and not _is_human(bend.slot.lemma) and not is_pun_on_name


def _is_human(noun: str) -> bool:
    return load_pack().noun_class(noun) == "noun.person"


def _cased(line: str, expression: Expression) -> str:
    if expression.text.isupper():
        return line.upper()
    return line if expression.text.islower() else opened(line)


def _swap(
    way: str, expression: Expression, old: str, new: str, piece: Keyword, slot: Slot | None
) -> Bend:
    return Bend(way, replaced(expression.text, old, new), old, new, piece, slot)


def _in_slot(expression: Expression, slot: Slot, pieces: Pieces) -> Iterator[Bend]:
    token = next(token for token in expression.doc if token.text == slot.word)
    if token.dep_ in MODIFIERS:
        single = [noun for noun in pieces.nouns if noun.origin != "pair"]
        for piece in (*single[:MODIFIERS_TRIED], *pieces.adjectives, *pieces.names):
            yield _swap("modifier", expression, slot.word, piece.lemma, piece, slot)
    elif slot.pos == "noun":
        yield from _for_noun(expression, slot, token, pieces)
    for piece in {"verb": pieces.verbs, "adj": pieces.adjectives}.get(slot.pos, ()):
        if " " not in (new := slot.inflected(piece.lemma)):
            yield _swap("word", expression, slot.word, new, piece, slot)


def _for_noun(expression: Expression, slot: Slot, token: Any, pieces: Pieces) -> Iterator[Bend]:
    doc = expression.doc
    described = [child.left_edge.i for child in token.lefts if child.dep_ in MODIFIERS]
    phrase = doc[min(described, default=token.i) : token.i + 1].text
    for piece in pieces.nouns:
        for new in _noun_forms(slot, token, piece):
            yield _swap("word", expression, slot.word, new, piece, slot)
            if described:
                yield _swap("phrase", expression, phrase, new, piece, slot)
    whole = doc[token.left_edge.i : token.i + 1].text
    for piece in pieces.names:
        for old in dict.fromkeys([slot.word, whole]):
            yield _swap("name", expression, old, piece.lemma, piece, slot)
    for piece in pieces.subjects:
        yield _swap("whole", expression, whole, _whole_form(token, piece), piece, slot)


def _must_agree(noun: Any) -> bool:
    """With a verb, but for one that has no number, as in "Let your roof pay"."""
    is_subject = noun.dep_.startswith("nsubj") and noun.head.head.lower_ != "let"
    return is_subject or any(child.dep_ == "relcl" for child in noun.rights)


def _noun_forms(slot: Slot, token: Any, noun: Keyword) -> list[str]:
    """In the old word's number, and in the story's where no verb or article has to agree."""
    before = {child.lower_ for child in token.lefts if child.dep_ in ("det", "poss")}
    matched = noun.written if is_plural(noun.written) else slot.inflected(noun.lemma)
    matched = matched if is_plural(token.lower_) else singular(noun.lemma)
    forms = [] if number_clashes(slot, matched) else [matched]
    if not _must_agree(token) and before <= {"the", "your", "our", "my", "no"}:
        forms.append(noun.written if before else in_general(noun))
    return list(dict.fromkeys(forms))


def _whole_form(token: Any, noun: Keyword) -> str:
    """With its own article: "Chutney that cheers" becomes "A satnav that cheers"."""
    one, many = with_article(singular(noun.lemma)), plural(singular(noun.lemma))
    if _must_agree(token):
        return many if is_plural(token.lower_) else one
    return noun.written if is_plural(noun.written) else one


def _may_give_way(old: str, new: str) -> bool:
    """A small word holds the sentence together, so its stand-in must be heard as it."""
    if old not in FUNCTION_WORDS or old in PUNNABLE:
        return True
    return old != "to" and echo(old, new) >= SAME_SOUND


def _by_sound(expression: Expression, pieces: Pieces) -> Iterator[Bend]:
    """A true rhyme may take any word's place, a pronoun's too: "Because EU're worth it"."""
    slots, whole = {slot.word: slot for slot in expression.slots}, words(expression.text)
    for token in expression.doc:
        if token.pos_ == "DET" or token.lower_ not in whole:
            continue
        slot = slots.get(token.text)
        for piece in pieces.heard:
            is_alike = slot and slot.pos == piece.pos
            new = slot.inflected(piece.lemma) if slot and is_alike else piece.written or piece.lemma
            like = echo(token.text, new)
            is_pun = like >= PUN or (like >= ECHO and (is_alike or sounds.rhymes(token.text, new)))
            if (
                is_pun
                and _may_give_way(token.lower_, new)
                and not all_stems(new) & expression.stems
            ):
                yield _swap("sound", expression, token.text, new, piece, slot)


@cache
def _topic_puns(topic: str) -> list[tuple[str, str]]:
    """The pairs of sound-alikes in the topic's written lines, such as real and reel."""
    pairs = (pair for line in patterns_by_topic()[topic] for pair in SWAP.findall(line.text))
    return sorted({
        (old.lower(), new if topic.startswith("@") or new.isupper() else new.lower())
        for old, new in pairs
        if old.isalpha() and new.isalpha() and echo(old, new) >= ECHO
    })  # fmt: skip


def _ready_puns(expression: Expression, reading: Reading) -> Iterator[Bend]:
    slots, said = {slot.word.lower(): slot for slot in expression.slots}, words(expression.text)
    for name, topic in reading.topics.items():
        if topic.in_title or topic.closeness >= STRONG_TOPIC:
            for old, new in _topic_puns(name):
                if old in said and _may_give_way(old, new):
                    piece = Keyword(new, "noun", "topic")
                    yield _swap("pun", expression, old, new, piece, slots.get(old))


def _said_of_party(expression: Expression, pieces: Pieces, reading: Reading) -> Iterator[Bend]:
    """Slogans boast, so they are said only of those for whom things have not gone badly."""
    angle = next(angles(reading))
    if events()[reading.event].mood == "-" or angle.event != reading.event:
        return
    if reading.stance != "stated" and angle.event in CLAIMS:
        return
    parties = {
        noun: Party(said, is_plural(said), said)
        for noun in pieces.subjects[:2]
        for said in [in_general(noun)]
    }
    if angle.party and (name := angle.party.name):
        parties[Keyword(name, "name", "party")] = angle.party
    for piece, party in parties.items():
        for way, text, swap in starring(expression, party):
            yield Bend(way, text, *(swap or ("", party.name)), piece)


def _addressed(expression: Expression, pieces: Pieces) -> Iterator[Bend]:
    body = expression.text.rstrip(".!?")
    for piece in pieces.names:
        text = f"{body}, {piece.lemma}{expression.text[len(body) :]}"
        yield Bend("address", text, "", piece.lemma, piece)
