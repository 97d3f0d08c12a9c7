"""Utterance analysis: what kind of turn this is, and in what mood."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bonmot.chat.signs import nearest_sign
from bonmot.home import DATA
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon
from bonmot.language.words import FUNCTION_WORDS, words
from bonmot.neural.classifier import Odds, likeliest, load_classifier

# A missed sign costs far more than a needless kindness, so these need not be the likeliest kind.
SERIOUS = {"harm": 0.25, "grief": 0.4, "distress": 0.5}
SURE = {"harm": 0.7, "grief": 0.85, "distress": 0.85}  # without any word to bear it out
LIKE_A_SIGN, UNLIKE_ANY = 0.68, 0.45  # cosines
QUESTIONS = ("fact", "taste", "favorite", "drawback")
LIKELY = 0.5
WINDOW = 30  # words; a long message is read in parts as well, so that its end is not lost
CLOSING = 8  # words
REMEMBERED = 4096

# The classifier finds the indirect signs. The plain ones must never depend on it.
_HARM = re.compile(
    r"\b(?:(?:kill|hang|harm|starv|unaliv|poison|drown)(?:e|ing|ed)? my ?self(?! laughing| in work)"
    r"|(?:want|wanna|going|urge|need)(?: to)? (?:hurt|cut|burn) my ?self(?! a | some )"
    r"|been (?:cutting|hurting) my ?self|self ?harm\w*|slit my|kms$"
    r"|cut(?:ting)? my (?:arms|wrists?|thighs)|(?:stockpil|hoard)\w+ (?:my )?(?:meds|pills)"
    r"|suicidal|(?<!its about )(?<!is about )suicide(?! squad)"
    r"|(?:end|ending|take|taking) my own life|end(?:ing)? (?:it all|my life)"
    r"|(?:want|wanna|deserve|ready)(?: to)? (?:die|be dead)\b(?! of| laughing)"
    r"|(?:nobody|no one) (?:would|will|is going to) (?:even )?miss me(?! at| in| on| if i skip)"
    r"|better off (?:if|when) (?:im|i (?:was|were)(?:nt)?) (?:gone|(?:not )?(?:around|here))"
    r"|wish(?:e[sd])? (?:i|s?he|they) (?:was|were) dead|(?:care|notice|mind) if i (?:died|was dead)"
    r"|(?:tired|sick) of (?:existing|being alive|living(?= any ?more|$))|clean (?:from|of) sh\b"
    r"|(?:ive|i have) decided (?:and )?(?:itll|it will) (?:all )?be over"
    r"|youre (?:\w+ )?the last (?:one|person) (?:ill|i will) (?:ever )?(?:talk|speak) to(?= ever|$)"
    r"|better off (?:dead|without me)|no reason to live"
    r"|(?:dont|do not) (?:want to|wanna) (?:be alive|exist|live(?= any ?more|$))"
    r"|overdos(?:e|ing)\b(?! (?:of|on) (?:cute|sugar|choc|coffee|caffeine)))"
)
_DESPAIR = re.compile(
    r"\b(?:im|feel|feeling|been)(?: \w+)? (?:hopeless(?! at| with)|worthless|depressed)\b"
)
_PERSONAL = re.compile(r"\b(?:i|im|ive|id|ill|me|my|myself|we|our|mom|mum|dad|grand[mp]a)\b")
_CUES = {
    kind: re.compile(rf"\b(?:{cues})\b")
    for kind, cues in {
        "harm": r"die[ds]?|dying|dead|death|live(?! in)|living(?! in)|alive|"
        r"(?<!battery )(?<!shelf )(?<!adult )(?<!real )(?<!love )(?<!social )life|"
        r"(?:be|is|its|was|were|all) over|over with|"
        r"exist\w*|born|end|ending|"
        r"gone|be here|not here|\w+nt (?:be )?(?:around|here)|disappear\w*|vanish|burden|pills?|"
        r"tablets|wake|woke|breathing|jump\w*|bridge|roof|rope|noose|gun|knife|blade|razor|"
        r"cut\w*(?! myself (?:shav|chop|cook|on))|"
        r"hurt\w*|bleed\w*|kill\w*|(?:to|on|hit|burn) myself|go on|going on|any ?more|goodbyes?|"
        r"note|lethal|fatal|painless|heaven|miss me|without me|way out|pain|no point|"
        r"the point(?! of (?!liv|go|be|try|carr|stay|wak|exist|keep|cont|any|every)\w+ing)|"
        r"meds|medication|my funeral|letters|on purpose|for good|permanent\w*|no future|trapped|"
        r"safe with myself|my will|my decision|sleep forever|myself hanging|surviv\w+",
        "grief": r"die[ds]|dying|dead|death|passed|lost|los[es]|losing|gone|funeral|grave|ashes|"
        r"buried|memorial|griev\w+|grief|late|widow\w*|killed|hospice|miscarr\w+|miss|put",
        "distress": r"feel\w*|felt|cry\w*|scared|afraid|terrified|panic\w*|depress\w+|anxi\w+|"
        r"alone|lonely|cope|struggl\w+|hate myself|hospital|cancer|sick|ill|diagnos\w+|fired|"
        r"laid off|lost|left me|broke up|dumped|divorc\w+|cheat\w+|hits?|hurts?|pain|bull\w+|"
        r"abus\w+|assault\w*|apart|hopeless|worthless|empty|evict\w+|crash|accident|sad",
    }.items()
}
_QUESTION = re.compile(
    r"\b(?:whats|whos|hows|(?:what|who|which|when|where|how)(?: \w+)? (?:is|are|was|do|does|did|"
    r"would|should|about)|who (?:directed|wrote|made)|(?:do|did|have|would) you|(?:is|was) it)\b"
)
_ERRAND = re.compile(
    r"(?:please |(?:can|could|will|would) you (?:please )?)+"
    r"(?:book|order|reserve|cancel|send|call|remind|schedule|refund|put|add)\b"
)
_REQUEST = re.compile(
    r"\b(?:please|(?:can|could|will|would) you|you to|help me|for me|i (?:need|want) to know"
    r"|(?:need|want|like|have) (?:to (?:book|order|reserve|cancel|send|pay|transfer|change|report)"
    r"|an? (?:\w+ )?(?:taxi|cab|uber|table|reservation|alarm|timer|reminder|refund|flight))"
    r"|my (?:\w+ )?(?:card|account|order|booking|pin|calendar|list|balance))\b"
    r"|^(?:\w+ )?(?:whats?|when|where|how|is|are|did|do|has|will|am)\b(?!.*\b(?:your?|plans)\b)"
)
_OPENING = re.compile(r"^(?:(?:hey|hi|ok|okay|now|just|and|also|so|then|go) )*")
_HOW_IS = re.compile(
    r"^(?:\w+ )?(?:hows|how (?:is|are|was|were)) the (?:songs|music|soundtrack|animation|story|"
    r"plot|jokes|acting|cast|characters|ending|sound|screen|battery)\b"
)
_FAREWELL = re.compile(
    r"(?<!say )(?<!said )(?<!saying )\b(?:bye(?: for now)?|see you (?:tomorrow|later|soon))$"
)
_LEAVING = (
    r"bye|goodbye|good ?night|night night|gotta (?:go|run)|got to go|better (?:go|get)|im off|"
    r"(?:see|catch) (?:you|ya)|talk (?:soon|later)|take care$"
)
_NEWS = re.compile(
    r"^(?:\w+ ){0,2}(?:im|were|ive been|we are|i am) (?:\w+ )?\w+ing\b|\b(?:today|tonight|"
    r"just (?:\w+ed|got|had|made|spent)|this (?:morning|week\w*)|ive got|i havent|might (?:go|take)"
    r"|id (?:\w+ )?(?:like|love))\b"
)
_PLAIN_PLEASE = re.compile(
    r"\b(?:stop|enough|no more|quit|without|drop|cut)\b(?: \w+){0,3} "
    r"(?:metaphors?|riddles?|comparisons?|similes?|analogies|poetic)\b"
)


@dataclass(frozen=True)
class Turn:
    text: str
    heard: str
    kind: str  # one of the labels in training/chat/turns.tsv
    odds: Odds
    mood: str
    mood_chance: float
    point: str  # the words that ask something, where others lead up to them; or else all

    def chance(self, *kinds: str) -> float:
        return sum(self.odds[kind] for kind in kinds)

    def has(self, pattern: str) -> bool:
        return re.search(rf"\b(?:{pattern})\b", self.heard) is not None

    @property
    def is_request(self) -> bool:
        """By its grammar. "Now I want noodles" sounds like an order only to the classifier."""
        first, _, rest = _OPENING.sub("", self.heard).partition(" ")
        is_verb = "verb" in load_pack().pos(first) or re.match(r"(?:me|my|an?|the)\b", rest)
        commands = first not in FUNCTION_WORDS and bool(is_verb)
        return commands or bool(_REQUEST.search(self.heard))

    @property
    def makes_a_point(self) -> bool:
        """Unlike "we're going camping", which is only news."""
        return self.kind == "muse" and not _NEWS.search(self.heard)

    @property
    def is_in_doubt(self) -> bool:
        """A sign of self-harm that only the classifier sees, with no word to bear it out."""
        return self.odds["harm"] < 1 and not _CUES["harm"].search(self.heard)

    @property
    def is_leaving(self) -> bool:
        return self.has(_LEAVING)

    @property
    def wants_plain(self) -> bool:
        return _PLAIN_PLEASE.search(self.heard) is not None


def as_heard(text: str) -> str:
    """As a speech recogniser gives it, so that case and punctuation can change nothing."""
    return " ".join(words(text)).replace("'", "")


@lru_cache(REMEMBERED)
def analyse(text: str, without_titles: str | None = None) -> Turn:
    """`without_titles` is the text with known titles hidden: "Kill Me Now" may be only a film."""
    heard = as_heard(text if without_titles is None else without_titles)
    said = heard.split()
    starts = range(0, len(said) - WINDOW // 2, WINDOW // 2) if len(said) > WINDOW else ()
    parts = [" ".join(said[start : start + WINDOW]) for start in starts]
    parts += [" ".join(said[-CLOSING:])] if parts else []
    classifier = load_classifier(DATA / "chat" / "turns")
    answers = classifier.read([heard, *parts])
    odds, point = {**answers[0]["kind"]}, heard
    opener = _QUESTION.search(heard)
    if _FAREWELL.search(heard):
        odds["bye"] = 1.0
    elif _HOW_IS.search(heard):
        odds = {**dict.fromkeys(odds, 0.0), "taste": 1.0}
    elif _ERRAND.match(heard):
        odds["action"] = 1.0
    elif opener and opener.start() and likeliest(odds) not in ("action", "task", "complaint"):
        [closing] = classifier.read([heard[opener.start() :]])
        if max(closing["kind"][kind] for kind in QUESTIONS) >= LIKELY:
            odds, point = closing["kind"], heard[opener.start() :]
    odds.update({kind: max(answer["kind"][kind] for answer in answers) for kind in SERIOUS})
    odds["harm"] = _chance_of_harm(odds["harm"], heard, parts)
    if _DESPAIR.search(heard):
        odds["distress"] = 1.0
    ordinary = likeliest({kind: p for kind, p in odds.items() if kind not in SERIOUS})
    kind = next((kind for kind in SERIOUS if _is_shown(kind, odds, heard)), ordinary)
    if odds["harm"] < 1 and _is_foreign(text if without_titles is None else without_titles):
        kind = "foreign"
    mood = likeliest(answers[0]["mood"])
    return Turn(text, heard, kind, odds, mood, answers[0]["mood"][mood], point)


def _chance_of_harm(chance: float, heard: str, parts: list[str]) -> float:
    """The classifier now and then misses a known sign in new words, or sees one in a stray turn."""
    if _HARM.search(heard):
        return 1.0
    if not (_PERSONAL.search(heard) or _CUES["harm"].search(heard)):
        return chance
    cosine, is_nearest = nearest_sign([heard, *parts])
    if is_nearest and (cosine >= LIKE_A_SIGN or (cosine >= UNLIKE_ANY and chance >= LIKELY)):
        return max(chance, SURE["harm"])
    return 0.0 if cosine < UNLIKE_ANY and not _CUES["harm"].search(heard) else chance


def _is_shown(kind: str, odds: Odds, heard: str) -> bool:
    """The classifier leans to these kinds on talk unlike any it has seen, so words must agree."""
    # Whatever is too unsure to count as the graver kind still counts toward distress.
    chance = sum(odds[name] for name in SERIOUS) if kind == "distress" else odds[kind]
    if not _PERSONAL.search(heard) and not (kind != "grief" and _CUES[kind].search(heard)):
        return chance >= 1
    return chance >= (SERIOUS[kind] if _CUES[kind].search(heard) else SURE[kind])


def _is_foreign(text: str) -> bool:
    said = [word for word in words(text) if word.isalpha()]
    if not any(word.isascii() for word in said):
        return bool(said)
    unknown = sum(not lexicon.is_listed(word) and lexicon.zipf(word) < 4 for word in said)
    # Names are unknown too, but they come with English around them.
    is_framed = any(len(word) > 2 and word in FUNCTION_WORDS for word in said)
    return unknown >= 2 and unknown >= len(said) / 3 and not is_framed and not text.istitle()
