"""Read reviews for opinions: the rules first, since they are cheap, and then the classifier."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bonmot.home import DATA
from bonmot.knowledge.pack import load_pack
from bonmot.language import lexicon
from bonmot.language.words import FUNCTION_WORDS, content_words, fold, stems, words
from bonmot.neural.classifier import Classifier, Odds, likeliest, load_classifier
from bonmot.opinion.columns import Review
from bonmot.opinion.fluency import stumbles
from bonmot.opinion.screen import dangles, fault, is_spliced
from bonmot.opinion.sentences import clauses, sentences
from bonmot.opinion.subjects import MASK, Subject
from bonmot.opinion.wording import completed, spoken

LEAST_STANDING = 0.7
MOST_RISK = 0.08  # of being private, a spoiler or abuse
LEAST_SHAPE = 0.75
PLAIN_WORTH = 0.45  # of "X is great", beside a vivid opinion
AWKWARD, STUMBLE, DOUBTFUL = 0.05, 0.1, 0.15
RATING_ODDS = 4.0  # how much likelier a sentence is to agree with its review's stars than not
AHEAD = 3  # chunks that may wait for the classifier
LEANINGS = {"positive": 1.0, "mixed": 0.5, "negative": 0.0}
# Listed as adjectives, but they describe nothing.
COUNTING = {"first", "second", "third", "fourth", "last", "many", "much", "less", "least", "enough"}

# The thing reviewed is the sentence's subject, or no other definite thing is named in it.
_KEEPS_SUBJECT = re.compile(rf"(?i){MASK} |(?!.*\b(?:the|my|our|an?|his|her) (?!{MASK}\b))")
# Hard to say aloud, or sounding like something that happened to the speaker.
_AWKWARD = re.compile(r'[(–;:]|"\w|(?:,[^,]*){3}|\b(?:was|were|had|made|got|did|here|now)\b|\$')
# It names the thing reviewed or opens with a part of it, so it is not about films at large.
_ANCHORED = re.compile(rf"\b{MASK}\b|^The |^I.{{4,28}} (?:the|how|that) |^(?:.*, )?[Tt]his ")
_VERB_FIRST = re.compile(r"(?:Works|Sounds|Looks|Feels|Makes|Does|Has|Takes|Plays|Keeps|Fits) ")


@dataclass(frozen=True, slots=True)
class Opinion:
    text: str
    source: str  # the sentence as the reviewer wrote it
    row: int
    topic: str
    polarity: str
    certainty: float  # of the polarity
    quality: float
    adjectives: list[str]
    terms: list[str]


class Draft(NamedTuple):
    """A sentence that the rules let through."""

    review: Review
    source: str
    text: str
    masked: str


Answers = list[dict[str, Odds]]


def sentence_classifier() -> Classifier:
    return load_classifier(DATA / "chat" / "sentences")


class Reader:
    """It keeps count of why sentences were left out, and of how each topic is spoken of."""

    def __init__(self, subjects: dict[str, Subject], public: frozenset[str]) -> None:
        self._subjects, self._public = subjects, public
        self._seen: set[tuple[str, str]] = set()
        self.left_out: Counter[str] = Counter()
        self.leanings: dict[str, list[float]] = defaultdict(list)

    def opinions(self, chunks: Iterable[Sequence[Review]]) -> Iterator[Opinion]:
        """The classifier reads each chunk while the rules, which hold the GIL, read the next."""
        classifier = sentence_classifier()
        waiting: deque[tuple[list[Draft], Future[Answers]]] = deque()
        with ThreadPoolExecutor(AHEAD) as thread:
            for chunk in chunks:
                drafts = [draft for review in chunk for draft in self._drafts(review)]
                waiting.append((drafts, thread.submit(classifier.read, [d.masked for d in drafts])))
                if len(waiting) > AHEAD:
                    yield from self._judged(*waiting.popleft())
            for drafts, answers in waiting:
                yield from self._judged(drafts, answers)

    def _judged(self, drafts: list[Draft], answers: Future[Answers]) -> Iterator[Opinion]:
        for (review, source, text, _), answer in zip(drafts, answers.result(), strict=True):
            odds = _with_rating(answer["polarity"], review.liked)
            polarity = likeliest(odds)
            if polarity in LEANINGS:
                self.leanings[review.topic].append(LEANINGS[polarity])
            subject, kind = self._subjects[review.topic], answer["kind"]
            said = _whole(text, answer["shape"], subject)
            if kind["life"] + kind["spoiler"] + kind["abuse"] > MOST_RISK:
                self.left_out["private, a spoiler or abuse"] += 1
            elif kind["vivid"] + kind["plain"] < LEAST_STANDING or polarity not in LEANINGS:
                self.left_out["no opinion that stands alone"] += 1
            elif not said or dangles(masked := subject.masked(said)):
                self.left_out["leans on another sentence"] += 1
            else:
                worth = kind["vivid"] + PLAIN_WORTH * kind["plain"]
                worth = max(0, worth - _blemishes(masked))
                yield Opinion(
                    said, source, review.row, review.topic, polarity, round(odds[polarity], 3),
                    round(worth, 3), adjectives(masked), terms(said),
                )  # fmt: skip

    def _drafts(self, review: Review) -> Iterator[Draft]:
        subject = self._subjects[review.topic]
        it_is_subject = True
        whole = sentences(review.text, subject.title)
        for source, clause in ((one, part) for one in whole for part in clauses(one)):
            text = spoken(clause, subject, it_is_subject=it_is_subject)
            masked = subject.masked(text)
            # "It" goes on meaning the thing reviewed only while no other subject comes up.
            it_is_subject = bool(_KEEPS_SUBJECT.match(masked))
            identity = (review.topic, " ".join(words(text)))
            reason = "a repeat" if identity in self._seen else fault(masked, self._public)
            if not reason and re.match(r"(?:Its?|They|He|She)\b", masked):
                reason = "leans on another sentence"
            if reason:
                self.left_out[reason] += 1
            else:
                self._seen.add(identity)
                yield Draft(review, source, text, masked)


def _blemishes(masked: str) -> float:
    adrift = not _ANCHORED.search(masked)
    # With an "and" to come, what looks like a splice may be a list.
    doubts = adrift + is_spliced(masked) * (1 if " and " in masked else 2)
    return AWKWARD * len(_AWKWARD.findall(masked)) + STUMBLE * stumbles(masked) + DOUBTFUL * doubts


def _with_rating(odds: Odds, liked: float | None) -> Odds:
    if liked is None:
        return odds
    pull = RATING_ODDS ** (2 * liked - 1)
    weighted = {**odds, "positive": odds["positive"] * pull, "negative": odds["negative"] / pull}
    return {label: weight / sum(weighted.values()) for label, weight in weighted.items()}


def _whole(text: str, odds: Odds, subject: Subject) -> str | None:
    if _VERB_FIRST.match(text):
        return completed(text, "verb", subject)
    shape = likeliest(odds)
    if odds[shape] < LEAST_SHAPE or shape == "other":
        return None
    return text if shape == "whole" else completed(text, shape, subject)


def adjectives(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z]+", fold(text)) if _is_adjective(word)]


@lru_cache(lexicon.REMEMBERED)
def _is_adjective(word: str) -> bool:
    if word in FUNCTION_WORDS or word in COUNTING:
        return False
    return load_pack().pos(lexicon.us_spelling(word))[:1] == ("adj",)


def terms(text: str) -> list[str]:
    """The content words, each in one form."""
    return [_term(word) for word in content_words(text)]


@lru_cache(lexicon.REMEMBERED)
def _term(word: str) -> str:
    return min(stems(word), key=lambda stem: (len(stem), stem))
