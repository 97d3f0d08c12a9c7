"""Swap one word of an expression for a word that fits its grammar."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bonmot.knowledge.pack import load_pack
from bonmot.language.inflect import article, comparative, conjugate, plural
from bonmot.language.parser import load_parser
from bonmot.language.words import FUNCTION_WORDS, capitalized

CLASSES = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
# What an unseen pair counts for, so that likelihoods stay comparable.
UNSEEN = 0.01
FIXED = FUNCTION_WORDS - {"do", "have", "here", "more"}


@dataclass(frozen=True)
class Slot:
    """A word of an expression, with every relation that it is in."""

    expression: str
    word: str
    lemma: str
    pos: str
    tag: str
    is_name: bool
    links: tuple[tuple[str, str, bool], ...]  # (relation, the other lemma, whether this is head)

    def inflected(self, lemma: str) -> str:
        if self.tag in ("NNS", "NNPS"):
            return plural(lemma)
        if self.tag in ("VBZ", "VBG", "VBD", "VBN"):
            return conjugate(lemma, self.tag)
        if self.tag == "JJS":
            return re.sub(r"^more ", "most ", re.sub(r"^(\w+)er$", r"\1est", comparative(lemma)))
        return comparative(lemma) if self.tag in ("JJR", "RBR") else lemma

    def filled(self, new: str) -> str:
        return replaced(self.expression, self.word, new)


def opened(text: str) -> str:
    """With a capital, unless it starts with a name such as "iPad"."""
    return capitalized(text) if text.partition(" ")[0].islower() else text


def replaced(text: str, old: str, new: str) -> str:
    """Wherever the word stands, with "a" or "an" to suit."""

    def replace(found: re.Match[str]) -> str:
        before = f"{found[1][0]}{article(new)[1:]} " if found[1] else ""
        return before + (opened(new) if found[2][0].isupper() else new)

    return re.sub(rf"(?i)(\ban? )?\b({re.escape(old)})\b", replace, text)


def _is_clipped(token: Any) -> bool:
    """As in "lickin'" or "don't": the ending would be left on the new word."""
    ending = "'|n't" if token.pos_ == "VERB" else "'(?!s)"
    return bool(re.match(ending, token.doc.text[token.idx + len(token) :]))


def slots_of(doc: Any) -> list[Slot]:
    def links(token: Any) -> tuple[tuple[str, str, bool], ...]:
        below = [(c.dep_, c.lemma_.lower(), True) for c in token.children if not c.is_punct]
        above = [] if token.dep_ == "ROOT" else [(token.dep_, token.head.lemma_.lower(), False)]
        return (*above, *below)

    return [
        Slot(
            doc.text, token.text, token.lemma_.lower(), CLASSES[token.pos_], token.tag_,
            token.pos_ == "PROPN" and not token.is_lower, links(token),
        )
        for token in doc
        if token.pos_ in CLASSES and token.is_alpha
        and token.lower_ not in FIXED and not _is_clipped(token)
    ]  # fmt: skip


class Slots:
    """The slots of many expressions, scored against many words at once."""

    def __init__(self, expressions: Sequence[str]) -> None:
        docs = load_parser().pipe(expressions, disable=["ner"])
        self.slots = [slot for doc in docs for slot in slots_of(doc)]
        pack = load_pack()
        links = defaultdict(list)
        for at, slot in enumerate(self.slots):
            for relation, other, is_head in slot.links:
                links[relation, is_head].append((at, pack.index(other)))
        self._links = {kind: np.array(pairs).T for kind, pairs in links.items()}
        self._counts = np.array([len(slot.links) for slot in self.slots])[:, None]

    def likelihoods(self, lemmas: Sequence[str]) -> tuple[NDArray[Any], NDArray[Any]]:
        """For each slot and lemma, the log geometric mean of p_r(g, d) over the slot's
        relations, and the share of those relations in which the pair has been seen."""
        pack = load_pack()
        ids = pack.ids(lemmas)
        logs, seen = np.zeros((2, len(self.slots), len(ids)))
        for (relation, is_head), (rows, others) in self._links.items():
            pair = (ids, others[:, None]) if is_head else (others[:, None], ids)
            counts = pack.counts(pair[0], relation, pair[1])
            total = pack.relations.get(relation) or sum(pack.relations.values())
            np.add.at(logs, rows, np.log(np.maximum(counts, UNSEEN) / total))
            np.add.at(seen, rows, counts > 0)
        links = np.maximum(self._counts, 1)
        return np.where(self._counts > 0, logs / links, -np.inf), seen / links
