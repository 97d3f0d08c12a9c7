"""Fill a sentence's blank with RoBERTa, in int8 through CTranslate2."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bonmot.home import install_once, reading_model
from bonmot.neural import hub
from bonmot.neural.adapters import merged_weights
from bonmot.neural.encoder import save_encoder
from bonmot.neural.runnable import open_int8

ROBERTA = "FacebookAI/roberta-base"
# Tokens kept on each side of the blank.
REACH = 60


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

    def state(self, before: str, after: str) -> NDArray[np.float32]:
        start, mask, end = map(self._tokenizer.token_to_id, ("<s>", "<mask>", "</s>"))
        left, right = self._encode(before.rstrip())[-REACH:], self._encode(after)[:REACH]
        output = self._model.forward_batch([[start, *left, mask, *right, end]])
        head, state = self._head, np.array(output.last_hidden_state)[0, 1 + len(left)]
        state = head["dense.weight"] @ state + head["dense.bias"]
        state *= (1 + np.vectorize(math.erf)(state / math.sqrt(2))) / 2
        state = (state - state.mean()) / state.std()
        return np.asarray(state * head["layer_norm.weight"] + head["layer_norm.bias"], np.float32)

    def logits(self, before: str, after: str, words: Sequence[str]) -> NDArray[np.float32]:
        """How well each word fits between the two texts. NaN for one of several tokens."""
        weights, biases = self.rows(words)
        is_whole = [len(self._ids(f" {word}")) == 1 for word in words]
        found = weights @ self.state(before, after) + biases
        return np.where(is_whole, found, np.nan).astype(np.float32)

    def rows(self, words: Sequence[str]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The weights and biases that turn a state into the logit of each word's first token."""
        first = [self._ids(f" {word}")[0] for word in words]
        return self._head["words"][first].astype(np.float32), self._head["bias"][first]


@cache
def load_cloze() -> Cloze:
    return Cloze(install_once(f"{hub.folder_name(ROBERTA)}-cloze", _convert))


def _convert(folder: Path) -> None:
    from safetensors.numpy import save_file

    base = hub.fetch(ROBERTA)
    weights = merged_weights(base, None)
    head = {n.removeprefix("lm_head."): w for n, w in weights.items() if n.startswith("lm_head.")}
    head["words"] = weights["roberta.embeddings.word_embeddings.weight"].astype(np.float16)
    save_file(head, folder / "head.safetensors")
    save_encoder(weights, base, folder)
