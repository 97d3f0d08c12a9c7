"""Which of the book's kinds a text is near."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import log

import numpy as np

from bonmot.knowledge.book import Book, Product
from bonmot.knowledge.book.roles import IDIOM_ROLES
from bonmot.knowledge.pack import load_pack, pack_folder
from bonmot.language.words import content_words
from bonmot.neural.index import Index, Vectors

# Sentence vectors are misled by spelling ("unicycle", "recycling") and word vectors by compounds,
# so nearness takes both. These weights best find each product's sector with that product left out.
BY_NAME, BY_PROFILE, BY_WORDS, BY_SECTOR = 0.25, 0.3, 0.45, 0.6
NEAREST = 100
# MiniLM reads a word rarer than this (Zipf) by its letters, so it is given the word's kin too.
RARE = 3.3
TELLING = ("wares", "unit", "stuff", "work")
PROFILED = ("also", "traits", *TELLING)  # reading only these is several times quicker
FIGURATIVE = frozenset({*IDIOM_ROLES, "puns", "traits", "qualities"})


def nearest_kinds(text: str, book: Book, *, gloss: bool = False) -> dict[str, float]:
    """Nearest first. About 0.85 is a near relative, and under 0.65 a guess."""
    return _kinds(book).nearest(text, _glossed(text) if gloss else text)


def echoed_kinds(text: str, book: Book) -> Counter[str]:
    """How much of each kind's own vocabulary the text uses, rare words counting for more."""
    kinds, echoes = _kinds_by_word(book), Counter[str]()
    for root in sorted(set(map(_root, content_words(text))) & kinds.keys()):
        rarity = round(100 * log(len(book.product_tables) / len(kinds[root])) ** 2)
        echoes.update(dict.fromkeys(kinds[root], rarity))
    return echoes


@lru_cache(2)
def _kinds_by_word(book: Book) -> dict[str, list[str]]:
    kinds = defaultdict(list)
    for name, table in book.product_tables.items():
        literal = " ".join(
            [name, *(cell for role, cell in table.items() if role not in FIGURATIVE)]
        )
        for root in set(map(_root, content_words(literal))):
            kinds[root].append(name)
    return kinds


@lru_cache(50_000)
def _root(word: str) -> str:
    return re.sub(r"(?<=...)(e?s|e|ed|ing|ers?)$", "", word)


class _Kinds:
    def __init__(self, book: Book) -> None:
        products = [
            Product.from_table(name, {field: table.get(field, "") for field in PROFILED})
            for name, table in book.product_tables.items()
        ]
        self.names = [product.name for product in products]
        place = {name: at for at, name in enumerate(self.names)}
        self.owners = np.array([place[name] for name in book.product_names.values()])
        self.sectors = np.unique([product.sector for product in products], return_inverse=True)[1]
        profiles = list(map(_profile, products))
        self.by_name = Index(list(book.product_names))
        self.by_profile = Index(profiles)
        self.by_words = Index(profiles, _word_vectors, str(pack_folder()))

    def nearest(self, text: str, glossed: str) -> dict[str, float]:
        named = np.full(len(self.names), -1.0, np.float32)
        np.maximum.at(named, self.owners, self.by_name.cosines(glossed))
        own = BY_NAME * named + BY_PROFILE * self.by_profile.cosines(glossed)
        own += BY_WORDS * self.by_words.cosines(text)
        of_sector = np.bincount(self.sectors, own) / np.bincount(self.sectors)
        nearness = own + BY_SECTOR * (of_sector[self.sectors] - own.mean())
        best = np.argsort(-nearness, kind="stable")[:NEAREST].tolist()
        return {self.names[at]: float(nearness[at]) for at in best}


_kinds = lru_cache(2)(_Kinds)


def _profile(product: Product) -> str:
    telling = (product.roles.get(role, ())[:2] for role in TELLING)
    named = (product.name, *product.also[:3], product.sector)
    return ", ".join([*named, *(word for listed in telling for word in listed)])


def _word_vectors(texts: Sequence[str]) -> Vectors:
    """Rare words weigh more: "falconry shop" is about falconry."""
    pack = load_pack()
    totals = []
    for text in texts:
        lemmas = [pack.lemma(word) or word for word in content_words(text)]
        weights = np.array([max(1.0, 6.5 - pack.zipf(lemma)) for lemma in lemmas], np.float32)
        total = weights @ pack.vectors(pack.ids(lemmas))
        totals.append(total / (np.linalg.norm(total) or 1))
    return np.array(totals, np.float32)


def _glossed(concept: str) -> str:
    pack = load_pack()
    lemmas = (pack.lemma(word) or word for word in content_words(concept))
    kin = [
        other
        for lemma in lemmas
        if pack.zipf(lemma) < RARE
        for other in (*pack.ancestors(lemma)[:1], *(word for word, _ in pack.related(lemma, 3)))
    ]
    return ", ".join([concept, *dict.fromkeys(kin)])
