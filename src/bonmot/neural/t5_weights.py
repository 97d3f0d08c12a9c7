"""Lay FLAN-T5's weights out for CTranslate2. Its own converter would need PyTorch."""

from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec

from bonmot.neural import hub
from bonmot.neural.adapters import Weights, merged_weights, read_json, save_int8


def convert_t5(repo: str, adapter: Path, folder: Path) -> None:
    base = hub.fetch(repo)
    weights = merged_weights(base, adapter)
    config = read_json(base, "config")
    spec = transformer_spec.TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        pre_norm=True,
        activation=common_spec.Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = weights["shared.weight"]
    spec.decoder.projection.weight = weights["lm_head.weight"]
    for name in ("encoder", "decoder"):
        _stack(getattr(spec, name), name, weights, config["relative_attention_max_distance"])

    pieces = read_json(base, "tokenizer")["model"]["vocab"]
    tokens = [piece for piece, _ in pieces]
    tokens += [f"<unused_{n}>" for n in range(config["vocab_size"] - len(tokens))]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    save_int8(spec, base, folder)


def _stack(stack: Any, name: str, weights: Weights, max_distance: int) -> None:
    def joined(at: str, *parts: str) -> Any:
        return np.concatenate([weights[f"{at}.{part}.weight"] for part in parts])

    def attend(spec: Any, at: str, kind: str, groups: tuple[str, ...]) -> None:
        spec.queries_scale = 1.0
        spec.layer_norm.gamma = weights[f"{at}.layer_norm.weight"]
        for linear, group in zip(spec.linear, groups, strict=True):
            linear.weight = joined(f"{at}.{kind}", *group)

    stack.scale_embeddings = False
    stack.layer_norm.gamma = weights[f"{name}.final_layer_norm.weight"]
    bias = weights[f"{name}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
    for number, layer in enumerate(stack.layer):
        at = f"{name}.block.{number}.layer"
        attend(layer.self_attention, f"{at}.0", "SelfAttention", ("qkv", "o"))
        layer.self_attention.relative_attention_bias = bias
        layer.self_attention.relative_attention_max_distance = np.int32(max_distance)
        if name == "decoder":
            attend(layer.attention, f"{at}.1", "EncDecAttention", ("q", "kv", "o"))
        feed = f"{at}.{2 if name == 'decoder' else 1}"
        layer.ffn.layer_norm.gamma = weights[f"{feed}.layer_norm.weight"]
        for linear, part in (("linear_0", "wi_0"), ("linear_0_noact", "wi_1"), ("linear_1", "wo")):
            getattr(layer.ffn, linear).weight = weights[f"{feed}.DenseReluDense.{part}.weight"]
