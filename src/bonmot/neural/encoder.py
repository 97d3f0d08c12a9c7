"""Sentence vectors from MiniLM, with or without an adapter, in int8 through CTranslate2."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bonmot.home import install_once
from bonmot.neural import hub
from bonmot.neural.adapters import Weights, merged_weights, read_json, save_int8, version
from bonmot.neural.runnable import open_int8
from bonmot.neural.threads import threads

MAX_TOKENS = 96
# A larger batch needs buffers that the system maps afresh each time, which costs a third more.
BATCH = 12
# Batches that wait for each core, so that it does not idle while Python is busy elsewhere.
QUEUED = 4
POSITIONS = "embeddings.position_embeddings.weight"


class Encoder:
    def __init__(self, folder: Path, is_small: bool = False) -> None:
        """A small model is quicker with a batch on each core than with all cores on one batch."""
        import ctranslate2

        lanes = threads() or 1 if is_small else 1
        spread = {"inter_threads": lanes, "intra_threads": 1} if lanes > 1 else {}
        self._model, self._tokenizer = open_int8(ctranslate2.Encoder, folder, **spread)
        self._lanes = ThreadPoolExecutor(QUEUED * lanes)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def pooled(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The mean of each text's token vectors."""
        ids = [self._tokenizer.encode(text).ids for text in texts]
        by_length = sorted(range(len(ids)), key=lambda at: len(ids[at]))
        vectors: dict[int, NDArray[np.float32]] = {}
        batches = [by_length[start : start + BATCH] for start in range(0, len(ids), BATCH)]
        given = ([ids[at] for at in batch] for batch in batches)
        outputs = self._lanes.map(self._model.forward_batch, given)
        for batch, output in zip(batches, outputs, strict=True):
            for at, states in zip(batch, np.array(output.last_hidden_state), strict=True):
                vectors[at] = states[: len(ids[at])].mean(axis=0)
        return np.array([vectors[at] for at in range(len(ids))], np.float32)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors, so that a dot product is a cosine."""
        vectors = self.pooled(texts)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


@lru_cache(4)
def load_encoder(adapter: Path | None = None) -> Encoder:
    name = f"minilm-int8-{version(adapter) if adapter else 'base'}"
    folder = install_once(name, partial(_convert, hub.MINILM, adapter))
    return Encoder(folder, is_small=True)


@lru_cache(2)
def load_larger(repo: str, adapter: Path | None = None, layers: int | None = None) -> Encoder:
    """Another model with BERT's or RoBERTa's layout. An adapter may use its first layers only."""
    name = f"{hub.folder_name(repo)}-int8" + (f"-{version(adapter)}" if adapter else "")
    return Encoder(install_once(name, partial(_convert, repo, adapter, layers=layers)))


def _convert(repo: str, adapter: Path | None, folder: Path, layers: int | None = None) -> None:
    base = hub.fetch(repo)
    save_encoder(merged_weights(base, adapter), base, folder, layers)


def save_encoder(published: Weights, base: Path, folder: Path, layers: int | None = None) -> None:
    config = read_json(base, "config") | ({"num_hidden_layers": layers} if layers else {})
    weights = {name.removeprefix("roberta."): weight for name, weight in published.items()}
    is_roberta = config["model_type"] == "roberta"
    if is_roberta:  # it counts positions from after its padding token
        weights[POSITIONS] = weights[POSITIONS][config["pad_token_id"] + 1 :]
    spec = _bert_spec(weights, config)
    vocabulary = read_json(base, "tokenizer")["model"]["vocab"]
    spec.register_vocabulary(sorted(vocabulary, key=vocabulary.get))
    spec.config.unk_token = "<unk>" if is_roberta else "[UNK]"
    save_int8(spec, base, folder)


def _bert_spec(weights: Weights, config: Mapping[str, Any]) -> Any:
    from ctranslate2.specs import common_spec, transformer_spec

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = (weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))

    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    encoder.position_encodings.encodings = weights[POSITIONS]
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        heads = (f"{at}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(layer.self_attention.linear[0], *heads)
        linear(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")
    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec
