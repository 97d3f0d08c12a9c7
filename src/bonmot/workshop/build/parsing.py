"""Parse one shard and keep the result, since parsing is nearly all of a build's time."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bonmot.errors import reading_stored
from bonmot.home import write_whole
from bonmot.language.parser import load_parser

# Larger batches are no faster, since they do not fit the processor's cache.
BATCH = 16
_COLUMNS = ("LOWER", "LEMMA", "TAG", "POS", "DEP")


@dataclass(frozen=True)
class Parsed:
    """One entry a token. The first five columns index `strings`; `head` indexes the tokens."""

    strings: list[str]
    surface: NDArray[np.int32]
    lemma: NDArray[np.int32]
    tag: NDArray[np.int32]
    pos: NDArray[np.int32]
    relation: NDArray[np.int32]
    head: NDArray[np.int32]
    sentence: NDArray[np.int32]


def parse_shard(shard: Path) -> Path:
    from spacy.parts_of_speech import NAMES

    target = shard.with_suffix(".npz")
    if target.exists():
        return target
    nlp = load_parser("ner")
    passages = shard.read_text("utf-8").split("\n")
    # The zone frees each shard's strings, which spaCy would otherwise keep for ever.
    with nlp.memory_zone():
        docs = nlp.pipe(passages, batch_size=BATCH)
        table = np.concatenate([doc.to_array([*_COLUMNS, "HEAD", "SENT_START"]) for doc in docs])
        hashes, columns = np.unique(table[:, :5], return_inverse=True)
        strings = [NAMES.get(key) or nlp.vocab.strings[key] for key in hashes.tolist()]
    signed = table[:, 5:].astype(np.int64)
    packed = io.BytesIO()
    np.savez_compressed(
        packed,
        strings=np.frombuffer("\n".join(strings).encode(), np.uint8),
        columns=columns.reshape(-1, 5).T.astype(np.int32),
        offset=signed[:, 0].astype(np.int32),
        starts=signed[:, 1] == 1,
    )
    write_whole({target: packed.getvalue()})
    return target


def read_parsed(path: Path) -> Parsed:
    with reading_stored(path, "Delete it and run the command again."), np.load(path) as file:
        surface, lemma, tag, pos, relation = file["columns"]
        return Parsed(
            file["strings"].tobytes().decode().split("\n"),
            surface,
            lemma,
            tag,
            pos,
            relation,
            head=file["offset"] + np.arange(len(surface), dtype=np.int32),
            sentence=np.cumsum(file["starts"], dtype=np.int32),
        )
