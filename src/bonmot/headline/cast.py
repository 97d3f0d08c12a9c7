"""Who did what to whom, read from a title's word order.

A parser trained on sentences misreads headlines ("Bike sales boom" has no verb for it), so the
verb is found with the help of the events' cues, and the rest by position.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from bonmot.headline.events import Event, events
from bonmot.headline.keywords import vague_words
from bonmot.headline.names import Name
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon
from bonmot.language.inflect import is_plural
from bonmot.language.words import FUNCTION_WORDS, stems

SPEECH = frozenset(
    """say tell warn urge claim insist suggest believe ask call want admit fear expect
    announce confirm report predict vow demand""".split()  # noqa: SIM905
)
BEATS = frozenset(
    """beat thrash defeat stun crush sink edge overcome rout demolish hammer down outclass
    thump shock eliminate dump knock humiliate trounce destroy see sweep ease cruise
    gun slay shatter hold dominate kill""".split()  # noqa: SIM905
)
SUCCEEDS = frozenset(
    """win clinch seal reach score secure claim take lift fire inspire help send give star
    storm chase complete retain earn advance shine strike hit net lead promote battle
    survive pull snatch into through back rally fight""".split()  # noqa: SIM905
)
# To do these is to succeed, but to be sent off or fired is not.
SUFFERED = frozenset({"send", "fire", "hit", "strike", "take", "give", "pull", "chase"})
FAILS = frozenset(
    {"lose", "crash", "miss", "suffer", "slump", "fail", "relegate", "exit", "fall", "out", "slip"}
)
BREAKS = frozenset({":", ";", "as", "after", "but", "despite", "while", "?", "."})
SCORELINE = re.compile(r"^([A-Z][\w&'. ]+?) (\d{1,3})[-–](\d{1,3}) ([A-Z][\w&'. ]+?)(?=:| - |$)")
BAD_RUN_ENDS = re.compile(
    r"((?:[A-Z][\w&']+ )*[A-Z][\w&']+) (?:end|halt|snap)(s?) (?:[\w-]+ ){0,2}(?:losing|winless) "
)
QUOTES = frozenset("'\"‘“")
LONGEST_PARTY = 3
FEATS = frozenset(
    """goal double hat-trick header strike penalty free-kick century brace winner volley
    stunner""".split()  # noqa: SIM905
)
TAKINGS = frozenset({"sales", "profits", "numbers", "shares", "revenues", "bookings", "opening"})


@dataclass(frozen=True)
class Party:
    text: str
    plural: bool
    name: str = ""  # as a headline would call it, if it has a name
    is_person: bool = False

    @property
    def possessive(self) -> str:
        return self.name + ("'" if self.name.endswith("s") else "'s")


@dataclass(frozen=True)
class Clause:
    subject: Party | None
    verb: frozenset[str]
    passive: bool
    object: Party | None
    after: str = ""  # the word that follows the verb

    def theme(self, event: Event) -> Party | None:
        """What the event is said of."""
        has_object = self.object or self.after in QUOTES
        if self.verb & set(event.done_to) and has_object and not self.passive:
            return self.object
        return None if self.verb & SPEECH and not self.passive else self.subject


@dataclass(frozen=True)
class Contest:
    winners: tuple[Party, ...] = ()
    losers: tuple[Party, ...] = ()
    scored: str = ""  # "win" or "draw", where the title gives the score
    led_by: str = ""  # "win" or "lose": the side that the title starts from


def clauses(title: Any, names: Sequence[Name]) -> list[Clause]:
    found = (_clause(part, names) for part in _parts(title))
    return [clause for clause in found if clause]


def _parts(title: Any) -> Iterator[Any]:
    start = 0
    for token in title:
        if token.lower_ in BREAKS or (token.text in "-–" and token.whitespace_):
            yield title[start : token.i]
            start = token.i + 1
    yield title[start:]


@cache
def _cue_verbs() -> frozenset[str]:
    cues = {cue for event in events().values() for cue in (*event.cues, *event.done_to)}
    return frozenset(cue for cue in cues | BEATS | SUCCEEDS | FAILS if lexicon.form(cue, "VBG"))


def _verb(part: Any, names: Sequence[Name]) -> Any:
    """The first word that can be the verb of the words before it."""
    for token in part[1:]:
        before = token.nbor(-1)
        if not token.is_lower or "-" in (before.text, token.doc[token.i + 1 : token.i + 2].text):
            continue
        if token.pos_ in ("VERB", "AUX") and token.tag_ != "VBG" and before.pos_ != "ADJ":
            return token
        follows = before.pos_ in ("NOUN", "PROPN") or any(n.end == token.i for n in names)
        tagged_next = any(t.pos_ in ("VERB", "AUX") for t in part[token.i - part.start + 1 :][:1])
        agrees = token.text.endswith("s") != before.text.endswith("s") or before.is_title
        if follows and agrees and _mostly_verb(token.lower_, before.is_title):
            return token
        if follows and agrees and not tagged_next and stems(token.lower_) & _cue_verbs():
            return token
    return None


def _mostly_verb(word: str, after_name: bool) -> bool:
    pack = load_pack()
    tags = pack.tags(pack.lemma(word) or "")
    as_verb = sum(count for tag, count in tags.items() if tag.startswith("VB"))
    if after_name and (as_verb > tags.get("NNS", 0) or stems(word) & _cue_verbs()):
        return word.endswith("s")
    return word.endswith("s") and tags.get("VBZ", 0) > tags.get("NNS", 0)


def _clause(part: Any, names: Sequence[Name]) -> Clause | None:
    first = _verb(part, names)
    if first is None:
        return _verbless(part, names)
    doc, verb = part.doc, first
    while (verb.pos_ == "AUX" or verb.lower_ in ("set", "to", "not")) and verb.i + 1 < part.end:
        if verb.nbor().pos_ not in ("VERB", "AUX", "PART"):
            break
        verb = verb.nbor()
    end = first.i - (first.nbor(-1).lower_ == "to")
    rest = doc[verb.i + 1 : part.end]
    after = rest[0].lower_ if len(rest) else ""
    participle = verb.text.endswith("ed") or any(
        tag in ("VBN", "VBD") for _, tag in lexicon.analyses(verb.lower_)
    )
    is_bare = bool(lexicon.form(verb.lower_, "VBG"))
    passive = participle and not is_bare and (not after or after in FUNCTION_WORDS - {"a", "the"})
    number = None
    if (
        end == first.i
        and first.pos_ != "AUX"
        and (is_bare or not first.text.endswith("ed"))
        and not passive
    ):
        number = not any(tag == "VBZ" for _, tag in lexicon.analyses(first.lower_))
    subject = _party(doc[part.start : end], names, number)
    # In "Diaz header sinks Rovers", it is Diaz who did it.
    opener = next((name for name in names if name.end == end - 1 or name.end == end - 3), None)
    if opener and doc[opener.end : end].text in FEATS and not opener.text.endswith(" Cup"):
        subject = _party(doc[opener.start : opener.end], names, False)
    # And in "Skylark passenger numbers climb", it is Skylark that is doing well.
    firm = next(
        (n for n in names if n.start == part.start and n.label not in ("GPE", "NORP")), None
    )
    if firm and firm.end < end and doc[end - 1].text in TAKINGS:
        subject = Party(firm.text, False, firm.text)
    return Clause(subject, stems(verb.lower_), passive, _party(_object(rest), names), after)


def _verbless(part: Any, names: Sequence[Name]) -> Clause | None:
    """In "Evans through to final", the word after the name does a verb's work."""
    for name in names:
        if name.start == part.start and name.end < part.end:
            word = part.doc[name.end]
            if word.pos_ in ("ADP", "ADJ", "ADV") and word.lower_ not in ("v", "vs", "of"):
                subject = _party(part.doc[name.start : name.end], names)
                return Clause(subject, frozenset({word.lower_}), False, None)
    return None


def _object(rest: Any) -> Any:
    start = 0
    while start < len(rest) and rest[start].lower_ in ("a", "an", "the", "off", "out", "past"):
        start += 1
    end = start
    while end < len(rest) and rest[end].lower_ not in FUNCTION_WORDS and rest[end].is_alpha:
        end += 1
    return rest[start:end]


def _party(span: Any, names: Sequence[Name], plural: bool | None = None) -> Party | None:
    cut = (
        next((t.i for t in span if t.text == "," or t.pos_ == "ADP"), span.end) if len(span) else 0
    )
    if cut <= span.start or any(token.lower_ == "and" for token in span):
        return None
    is_cut = cut < span.end and span.doc[cut].text != ","
    span = span.doc[span.start : cut]
    if name := next((name for name in names if name.end == span.end), None):
        many = name.text.endswith("s") and name.label != "PERSON" if plural is None else plural
        return Party(name.short, many, name.short, name.label == "PERSON" and not many)
    plain = not is_cut and all(
        t.is_alpha and t.lower_ not in FUNCTION_WORDS and not t.like_num for t in span
    )
    if not plain or len(span) > LONGEST_PARTY or span[-1].pos_ not in ("NOUN", "PROPN"):
        return None
    is_vague = span[-1].lemma_.lower() in vague_words() - {"firm", "company", "government"}
    return None if is_vague and len(span) == 1 else Party(span.text, is_plural(span[-1].lower_))


def contest(title: str, told: Sequence[Clause]) -> Contest:
    winners: list[Party | None] = []
    losers: list[Party | None] = []
    led_by = ""
    if score := SCORELINE.match(title):
        home, away = (Party(score[at], True, score[at]) for at in (1, 4))
        lead = int(score[2]) - int(score[3])
        if lead == 0:
            return Contest(scored="draw")
        winner, loser = (home, away) if lead > 0 else (away, home)
        return Contest((winner,), (loser,), "win", "win")
    if turned := BAD_RUN_ENDS.search(title):
        return Contest((Party(turned[1], not turned[2], turned[1]),), led_by="win")
    for clause in told:
        beats = bool(clause.verb & BEATS) and (
            clause.verb.isdisjoint({"hold", "see"}) or clause.after == "off"
        )
        if (
            (beats and clause.passive)
            or clause.verb & FAILS
            or (clause.after == "out" and not beats)
        ):
            losers.append(clause.subject)
            led_by = led_by or "lose"
        elif beats or clause.verb & (SUCCEEDS - SUFFERED if clause.passive else SUCCEEDS):
            winners.append(clause.subject)
            if beats and clause.object and clause.object.name:
                alike = clause.subject or clause.object
                losers.append(replace(clause.object, plural=alike.plural))
            led_by = led_by or "win"
    return Contest(tuple(filter(None, winners)), tuple(filter(None, losers)), led_by=led_by)
