"""Merge a low-rank adapter into a model's weights, without PyTorch."""

import json
import shutil
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bonmot.errors import reading_shipped
from bonmot.home import reading_model

Weights = dict[str, NDArray[np.float32]]


def merged_weights(base: Path, adapter: Path | None) -> Weights:
    """To each weight W is added the product of the adapter's "W.up" and "W.down"."""
    from safetensors.numpy import load_file

    with reading_shipped(adapter):
        changes = load_file(adapter) if adapter else {}
    with reading_model(base):
        weights = load_file(base / "model.safetensors")
    for name in weights:
        if f"{name}.up" in changes:
            up, down = (changes[f"{name}.{half}"].astype(np.float32) for half in ("up", "down"))
            weights[name] = weights[name] + up @ down
    return weights


def version(adapter: Path) -> str:
    with reading_shipped(adapter):
        return f"{zlib.crc32(adapter.read_bytes()):08x}"


def read_json(base: Path, name: str) -> Any:
    with reading_model(base):
        return json.loads((base / f"{name}.json").read_bytes())


def save_int8(spec: Any, base: Path, folder: Path) -> None:
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
    shutil.copy(base / "tokenizer.json", folder)
