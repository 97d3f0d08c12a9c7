"""Find a topic's name in what someone typed or said, in any case and with no punctuation."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from bonmot.language import lexicon
from bonmot.language.words import FUNCTION_WORDS, key, suggestions
from bonmot.opinion.subjects import without_year

EVERYDAY = 4.0  # Zipf; a word this common is part of a name only by chance
TELLING = 4.6  # "how to train your dragon" opens a title, but "how to train" may be anything
MOST_WORDS = 12
_SAME = {"versus": "vs", "ii": "2", "iii": "3", "iv": "4", "two": "2", "three": "3", "four": "4"}
# After these, even a title such as "Up" or "Cars" is meant as one.
_CUES = {"like", "about", "of", "seen", "watched", "saw", "directed", "is", "was", "recommend"}

Words = tuple[str, ...]


def plain_words(text: str) -> Words:
    return tuple(_SAME.get(word, word.replace("'", "")) for word in key(text).split())


class Titles:
    def __init__(self, topics: Iterable[str], goods: Collection[str] = ()) -> None:
        """Of `goods`, the last word alone will do: "the kettle" for "Aurora Kettle"."""
        self.goods = goods
        self.topics = list(dict.fromkeys(topics))
        self._whole: dict[Words, str] = {}
        parts: dict[Words, list[str]] = defaultdict(list)
        for topic in self.topics:
            name = _name(topic)
            self._whole.setdefault(name, topic)
            for part in _parts(topic, name, topic in goods):
                parts[part].append(topic)
        self._parts = dict(parts)
        self._spelled = {" ".join(name): topic for name, topic in self._whole.items()}

    def named(self, text: str) -> list[str]:
        """The topic that the whole text names, or all those that it is a part of."""
        if text in self.topics:
            return [text]
        whole = self.whole(text)
        return [whole] if whole else self._parts.get(_without_article(plain_words(text)), [])

    def whole(self, text: str) -> str | None:
        return self._whole.get(_without_article(plain_words(text)))

    def is_shortened(self, topic: str, text: str) -> bool:
        """Whether the text has only the opening of its name, which may be an earlier film's."""
        name, said = _name(topic), " ".join(plain_words(text))
        if topic in self.goods or not (name and (len(name) > 2 or name[-1].isdigit())):
            return False
        numbers = [at for at, word in enumerate(name) if word.isdigit()]
        telling = name[max(0, numbers[0] - 1) : numbers[0] + 1] if numbers else name[-1:]
        return name[0] in said.split() and " ".join(telling) not in said

    def near(self, text: str) -> list[str]:
        name = " ".join(_without_article(plain_words(text)))
        return [self._spelled[found] for found in suggestions(name, self._spelled)]

    def mentioned(self, text: str, instead: str = "") -> tuple[list[list[str]], Words]:
        """For each mention, the topics that it may mean. Also, the words that are left."""
        said, at = plain_words(text), 0
        mentions: list[list[str]] = []
        rest: list[str] = []
        while at < len(said):
            for end in range(min(len(said), at + MOST_WORDS), at, -1):
                if topics := self._meant(said, at, end):
                    mentions.append(topics)
                    if rest[-1:] == ["the"]:
                        rest.pop()
                    rest += instead.split()
                    at = end
                    break
            else:
                rest.append(said[at])
                at += 1
        return mentions, tuple(rest)

    def _meant(self, said: Words, at: int, end: int) -> list[str]:
        name, before, after = said[at:end], said[at - 1 : at], said[end : end + 1]
        if after and after[0] in ("2", "3", "4", "5"):  # a sequel is another topic
            return []
        everyday = len(name) == 1 and lexicon.zipf(name[0]) >= EVERYDAY
        if name in self._whole:
            cued = not before or before[0] in _CUES or before == ("the",)
            stray = name[0] in FUNCTION_WORDS and (bool(after) or name[0] in ("it", "her", "them"))
            return [] if everyday and (stray or not cued) else [self._whole[name]]
        if name in self._parts:
            return [] if everyday and before != ("the",) else self._parts[name]
        phrase = " ".join(name)
        # Without its article, or "the croods" would be taken before "croods a new age" is tried.
        is_bare = name == _without_article(name)
        if is_bare and len(phrase) > 5 and len(name) <= 4 and not lexicon.zipf(name[-1]):
            return self.near(phrase)[:1]
        return []


def _name(topic: str) -> Words:
    return _without_article(plain_words(without_year(topic)))[:MOST_WORDS]


def _without_article(name: Words) -> Words:
    return name[1:] if len(name) > 1 and name[0] in ("the", "a", "an") else name


def _parts(topic: str, name: Words, is_goods: bool) -> set[Words]:
    """What people shorten a name to: either side of a colon, its opening, or its last word."""
    parts = {_without_article(plain_words(side)) for side in topic.split(":")}
    parts |= {name[:end] for end in range(2, len(name)) if lexicon.zipf(name[end - 1]) < TELLING}
    if name and (lexicon.zipf(name[0]) < EVERYDAY - 0.5 or lexicon.is_name(name[0])):
        parts.add(name[:1])
    if name and name[-1].isdigit():
        parts.add(name[:-1])
    if is_goods and name and name[-1].isalpha():
        parts.add(name[-1:])
    return parts - {name, ()}
