"""spaCy by itself on every core, with the components that the corpus build needs."""

import os
import re
from functools import cache
from pathlib import Path

import spacy

from bonmot.language.parser import PARSER

LONGEST = 2000  # characters, as in the build


def parse(corpus: str) -> int:
    """It keeps and counts nothing but the number of tokens."""
    text = Path(corpus).read_text("utf-8")
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    passages = [p for whole in paragraphs for p in re.findall(rf".{{1,{LONGEST}}}(?: |$)", whole)]
    return sum(map(len, _pipeline().pipe(passages, n_process=os.cpu_count(), batch_size=16)))


@cache
def _pipeline():
    return spacy.load(PARSER.fetch(), exclude=["ner", "senter"])
