"""Everything that is read from a story before a line is written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bonmot.critic.candidate import Subject
from bonmot.headline.book import known_names, topic_finder, topic_index, topics
from bonmot.headline.cast import Clause, Contest, clauses, contest
from bonmot.headline.classifier import Floats, Verdict
from bonmot.headline.keywords import Aliases, Keyword, expanded, own_words
from bonmot.headline.names import Name, in_sentence_case, names_in
from bonmot.headline.story import Story, as_sentence
from bonmot.language.parser import load_parser
from bonmot.language.words import words

LIKELY_EVENT = 0.1
# Below this cosine, a topic's word is being used in another sense.
ON_TOPIC = 0.12
UNNAMED_SPORT = 0.27
# It must be almost as close as the topics that the title does name, and lead other sports.
LEEWAY, LEAD = 0.05, 0.02
SPORTS = (
    "football", "cricket", "Formula 1", "tennis", "rugby", "golf", "boxing", "snooker", "cycling",
    "horse", "athletics", "swimming", "darts", "basketball", "NFL",
)  # fmt: skip
HEDGES = re.compile(
    r"(?i)\?|\b(could|(?-i:may)|might|should|would|if|when will|"
    r"urged?|calls?|wants?|considers?)\b"
)
NEGATIONS = re.compile(
    r"(?i)\b(no|not|never|unlikely|den(?:y|ie[sd])|rules? out|rejects?|refuses?|fails?)\b|n't\b"
)
OPPOSITE = {"win": "lose", "lose": "win"}


@dataclass(frozen=True)
class Topic:
    word: str
    in_title: bool
    closeness: float


@dataclass(frozen=True)
class Reading:
    story: Story
    title: str
    events: Mapping[str, float]  # the likely ones, likeliest first
    topics: Mapping[str, Topic]
    names: list[Name]
    title_names: list[Name]
    clauses: list[Clause]
    contest: Contest
    words: list[Keyword]
    keywords: list[Keyword]
    doc: Any  # the title and the summary, parsed
    vector: Floats  # the classifier's

    @property
    def event(self) -> str:
        return next(iter(self.events))

    @property
    def subject(self) -> Subject:
        return Subject(self.story.headline)

    @property
    def stance(self) -> str:
        """Whether the title says that its event has happened."""
        if NEGATIONS.search(self.title.replace("No 10", "")):
            return "negated"
        return "hedged" if HEDGES.search(self.title) else "stated"

    def understood(self) -> dict[str, Any]:
        return {
            "event": self.event,
            "topics": list(dict.fromkeys(name.lstrip("@") for name in self.topics)),
            "keywords": [keyword.lemma for keyword in self.keywords],
        }


def read_story(story: Story, verdict: Verdict, aliases: Aliases) -> Reading:
    title = in_sentence_case(story.headline, story.summary)
    doc = load_parser()(f"{as_sentence(title)} {story.summary}".strip())
    title_end = sum(token.idx < len(title) for token in doc)
    names = names_in(doc)
    told = clauses(doc[:title_end], names)
    sides = contest(title, told)
    parties = " ".join(p.text for c in told[:1] for p in (c.subject, c.object) if p)
    own = own_words(doc, title_end, names, parties)
    return Reading(
        story, title, _events(verdict, sides), _topics(title, story, names), names,
        [name for name in names if name.start < title_end], told, sides, own,
        expanded(own, names, doc, aliases), doc, verdict.vector,
    )  # fmt: skip


def _events(verdict: Verdict, sides: Contest) -> dict[str, float]:
    """The classifier knows a contest when it sees one, but word order says who won."""
    if sides.scored:
        return {sides.scored: 1.0}
    shares = dict(verdict.events)
    if sides.led_by:
        shares[sides.led_by] += shares.pop(OPPOSITE[sides.led_by])
    else:
        del shares[min(OPPOSITE, key=shares.__getitem__)]
    ranked = sorted(shares.items(), key=lambda item: -item[1])
    return dict(ranked[:1] + [item for item in ranked[1:3] if item[1] >= LIKELY_EVENT])


def _topics(title: str, story: Story, names: list[Name]) -> dict[str, Topic]:
    closeness = dict(zip(topics(), topic_index().cosines(story.text).tolist(), strict=True))
    found: dict[str, Topic] = {}
    proper = known_names() | {name.text for name in names if name.label == "GPE"}
    for text in (title, story.summary):
        for name, word in topic_finder().found_in(text):
            # "Wolves" are not wolves, "Red Bull" is not a bull, and Turkey is no bird.
            clash = word.islower() and any(
                word in words(known) for known in proper if known in text
            )
            is_cased = not clash if word.islower() else re.search(rf"\b{re.escape(word)}", text)
            if is_cased and (text is title if name[0] == "@" else closeness[name] >= ON_TOPIC):
                found.setdefault(name, Topic(word, text is title, closeness[name]))
    # A match report may never say which sport it is.
    *_, second, nearest = sorted(SPORTS, key=closeness.__getitem__)
    rivals = [name for name, topic in found.items() if topic.in_title and name[0] != "@"]
    least = max(
        [UNNAMED_SPORT, closeness[second] + LEAD, *(closeness[name] - LEEWAY for name in rivals)]
    )
    if found.keys().isdisjoint(SPORTS) and closeness[nearest] >= least:
        found.setdefault(nearest, Topic("", False, closeness[nearest]))
    return dict(sorted(found.items(), key=lambda item: -item[1].closeness))
