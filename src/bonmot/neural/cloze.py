"""Fill a sentence's blank with RoBERTa, in int8 through CTranslate2."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from operator import add
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bonmot.home import install_once, reading_model
from bonmot.neural import hub
from bonmot.neural.adapters import merged_weights, version
from bonmot.neural.encoder import save_encoder
from bonmot.neural.runnable import open_int8

ROBERTA = "FacebookAI/roberta-base"
# Tokens kept on each side of the blank.
REACH = 60

Blank = tuple[str, str]  # the texts before and after it


class Cloze:
    def __init__(self, folder: Path) -> None:
        import ctranslate2
        from safetensors.numpy import load_file

        # One short sentence at a time is too little work to share among threads.
        self._model, self._tokenizer = open_int8(ctranslate2.Encoder, folder, intra_threads=1)
        with reading_model(folder):
            self._head = load_file(folder / "head.safetensors")
        self._ids = lru_cache(10_000)(self._encode)

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def states(self, blanks: Sequence[Blank]) -> NDArray[np.float32]:
        start, mask, end = map(self._tokenizer.token_to_id, ("<s>", "<mask>", "</s>"))
        lefts = [[start, *self._encode(before.rstrip())[-REACH:]] for before, _ in blanks]
        rights = [[mask, *self._encode(after)[:REACH], end] for _, after in blanks]
        output = self._model.forward_batch(list(map(add, lefts, rights)))
        states = np.array(output.last_hidden_state)[range(len(blanks)), list(map(len, lefts))]
        head = self._head
        states = states @ head["dense.weight"].T + head["dense.bias"]
        states *= (1 + np.vectorize(math.erf)(states / math.sqrt(2))) / 2
        states = (states - states.mean(1, keepdims=True)) / states.std(1, keepdims=True)
        return np.asarray(states * head["layer_norm.weight"] + head["layer_norm.bias"], np.float32)

    def tokens(self, words: Sequence[str]) -> list[list[int]]:
        spaced = [f" {word}" for word in words]
        found = self._tokenizer.encode_batch_fast(spaced, add_special_tokens=False)
        return [encoding.ids for encoding in found]

    def logits(self, before: str, after: str, words: Sequence[str]) -> NDArray[np.float32]:
        """How well each word fits between the two texts. NaN for one of several tokens."""
        weights, biases = self.rows(words)
        is_whole = [len(self._ids(f" {word}")) == 1 for word in words]
        found = weights @ self.states([(before, after)])[0] + biases
        return np.where(is_whole, found, np.nan).astype(np.float32)

    def rows(self, words: Sequence[str]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The weights and biases that turn a state into the logit of each word's first token."""
        first = [self._ids(f" {word}")[0] for word in words]
        return self._head["words"][first].astype(np.float32), self._head["bias"][first]


@lru_cache(2)
def load_cloze(adapter: Path | None = None) -> Cloze:
    name = f"{hub.folder_name(ROBERTA)}-cloze" + (f"-{version(adapter)}" if adapter else "")
    return Cloze(install_once(name, partial(_convert, adapter)))


def _convert(adapter: Path | None, folder: Path) -> None:
    from safetensors.numpy import save_file

    base = hub.fetch(ROBERTA)
    weights = merged_weights(base, adapter)
    head = {n.removeprefix("lm_head."): w for n, w in weights.items() if n.startswith("lm_head.")}
    head["words"] = weights["roberta.embeddings.word_embeddings.weight"].astype(np.float16)
    save_file(head, folder / "head.safetensors")
    save_encoder(weights, base, folder)
