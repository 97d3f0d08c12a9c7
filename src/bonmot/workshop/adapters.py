"""Write a trained low-rank adapter in the form that `neural.adapters` merges."""

from pathlib import Path
from typing import Any

from safetensors.numpy import save

from bonmot.home import write_whole

HALVES = {".lora_B.default.weight": ".weight.up", ".lora_A.default.weight": ".weight.down"}


def save_adapter(model: Any, path: Path) -> None:
    write_whole({path: adapter_bytes(model)})


def adapter_bytes(model: Any) -> bytes:
    """`model` is peft's, with alpha equal to the rank, so that the product needs no scaling."""
    changes = {
        name.removeprefix("base_model.model.").replace(suffix, half): weight.detach()
        .cpu()
        .half()
        .numpy()
        for name, weight in model.named_parameters()
        for suffix, half in HALVES.items()
        if name.endswith(suffix)
    }
    return save(changes)
