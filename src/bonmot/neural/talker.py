"""A local SmolLM2-Instruct, converted to int8 and run without PyTorch."""

import atexit
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from bonmot.errors import OptionError, reading_shipped
from bonmot.home import install_once
from bonmot.neural import hub
from bonmot.neural.adapters import Weights, merged_weights, read_json, save_int8
from bonmot.neural.runnable import open_int8

SMOLLM = "HuggingFaceTB/SmolLM2-360M-Instruct"
OPEN, CLOSE = "<|im_start|>", "<|im_end|>"

Message = Mapping[str, str]


def as_prompt(messages: Sequence[Message]) -> str:
    """ChatML. Its markers are broken up in the messages, so that no text can pose as a turn."""
    return "".join(
        f"{OPEN}{message['role']}\n{message['content'].replace('<|', '< |')}{CLOSE}\n"
        for message in messages
    )


class Talker:
    def __init__(self, folder: Path) -> None:
        import ctranslate2

        self._model, self._tokenizer = open_int8(ctranslate2.Generator, folder)
        # Its thread lets go of the last callback late, and aborts if Python is exiting by then.
        atexit.register(delattr, self, "_model")

    def reply(
        self, messages: Sequence[Message], *, tokens: int, enough: Callable[[str], bool]
    ) -> str:
        """The likeliest reply, stopped as soon as `enough` is true of it."""
        said: list[int] = []

        def step(made: Any) -> bool:
            said.append(made.token_id)
            return enough(self._tokenizer.decode(said))

        self._model.generate_batch(
            [self._tokenizer.encode(f"{as_prompt(messages)}{OPEN}assistant\n").tokens],
            max_length=tokens,
            include_prompt_in_result=False,
            repetition_penalty=1.1,
            end_token=CLOSE,
            callback=step,
        )
        return str(self._tokenizer.decode(said)).strip()


@cache
def load_talker(model: str = SMOLLM, adapter: Path | None = None) -> Talker:
    """`model` is a hub name or a folder."""
    local = Path(model).expanduser()
    is_local = local.is_dir()
    with reading_shipped(adapter):
        source = adapter.read_bytes() if adapter else b""
    if is_local:
        source += f"{local.resolve()}{local.stat().st_mtime}".encode()
    name = f"{local.name if is_local else hub.folder_name(model)}-int8-{zlib.crc32(source):08x}"
    return Talker(
        install_once(
            name, lambda to: _convert(local if is_local else hub.fetch(model), adapter, to)
        )
    )


def _convert(base: Path, adapter: Path | None, folder: Path) -> None:
    import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16, which the weights are stored in)

    try:
        (base / "model.safetensors").stat()
        config = read_json(base, "config")
        vocabulary = read_json(base, "tokenizer")["model"]["vocab"]
        if config["model_type"] != "llama" or OPEN not in vocabulary:
            raise ValueError(config["model_type"])
        spec = _llama_spec(merged_weights(base, adapter), config)
    except (OSError, KeyError, ValueError) as error:
        raise OptionError(
            f"{base.name} is not a SmolLM2-Instruct model. Serve any other model with --llm."
        ) from error
    spec.register_vocabulary(sorted(vocabulary, key=vocabulary.get))
    save_int8(spec, base, folder)


def _llama_spec(weights: Weights, config: Mapping[str, Any]) -> Any:
    from ctranslate2.specs import common_spec, transformer_spec

    def taken(*names: str) -> Any:
        # Half precision until it is quantised keeps the conversion's peak memory down.
        return np.concatenate([weights.pop(f"model.{name}.weight") for name in names]).astype(
            np.float16
        )

    heads, shared = config["num_attention_heads"], config["num_key_value_heads"]
    spec = transformer_spec.TransformerDecoderModelSpec.from_config(
        config["num_hidden_layers"],
        heads,
        activation=common_spec.Activation.SWISH,
        pre_norm=True,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=config["rope_theta"],
        num_heads_kv=None if shared == heads else shared,
    )
    decoder = spec.decoder
    decoder.scale_embeddings = False
    decoder.embeddings.weight = decoder.projection.weight = taken("embed_tokens")
    decoder.layer_norm.gamma = taken("norm").astype(np.float32)
    for number, layer in enumerate(decoder.layer):
        at, attention = f"layers.{number}", layer.self_attention
        attention.layer_norm.gamma = taken(f"{at}.input_layernorm").astype(np.float32)
        attention.linear[0].weight = taken(*(f"{at}.self_attn.{part}_proj" for part in "qkv"))
        attention.linear[1].weight = taken(f"{at}.self_attn.o_proj")
        layer.ffn.layer_norm.gamma = taken(f"{at}.post_attention_layernorm").astype(np.float32)
        layer.ffn.linear_0.weight = taken(f"{at}.mlp.gate_proj")
        layer.ffn.linear_0_noact.weight = taken(f"{at}.mlp.up_proj")
        layer.ffn.linear_1.weight = taken(f"{at}.mlp.down_proj")
    spec.config.bos_token, spec.config.eos_token = OPEN, CLOSE
    spec.config.unk_token = "<|endoftext|>"
    spec.config.layer_norm_epsilon = config["rms_norm_eps"]
    return spec
