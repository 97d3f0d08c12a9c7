"""The paper's Diverse ranking in spaCy and scikit-learn. It screens and rewrites nothing."""

import csv
import os
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import fmean

from sklearn.feature_extraction.text import TfidfVectorizer

from bonmot.language.parser import PARSER

# With fewer, more processes take longer to start than they save.
REVIEWS_PER_PROCESS = 150


def opinions(reviews: str, text_column: str, topic: str) -> list[str]:
    with Path(reviews).open(encoding="utf-8", newline="") as file:
        texts = [row[text_column] for row in csv.DictReader(file)]
    cores = max(1, min(os.cpu_count(), len(texts) // REVIEWS_PER_PROCESS))
    found = [
        (sentence.text, adjectives)
        for doc in _pipeline().pipe(texts, n_process=cores, batch_size=64)
        for sentence in doc.sents
        if (adjectives := [token.lower_ for token in sentence if token.tag_.startswith("JJ")])
    ]
    counts = Counter(word for _, adjectives in found for word in adjectives)
    tfidf = TfidfVectorizer(stop_words="english")
    scores = (tfidf.fit_transform(text for text, _ in found) @ tfidf.transform([topic]).T).toarray()
    kept = [found[at] for at in (-scores[:, 0]).argsort()[: int(0.3 * len(found))]]
    kept = [(text, words) for text, words in kept if 15 <= len(text.split()) <= 20]
    kept.sort(key=lambda pair: fmean(counts[word] for word in pair[1]))
    return [text for text, _ in kept[:5]]


@cache
def _pipeline():
    # Only now, since SciPy cannot be imported once PyTorch is ruled out.
    sys.modules["torch"] = sys.modules["transformers"] = None
    import spacy

    return spacy.load(PARSER.fetch(), exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
