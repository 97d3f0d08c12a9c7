"""Fine-tune a low-rank adapter, with checkpoints, and write a folder that `--model` runs."""

import json
import math
import random
import shutil
import tempfile
import warnings
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from ctranslate2.converters import TransformersConverter
from peft import LoraConfig, get_peft_model
from rich.console import Console
from rich.progress import track
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

from bonmot.errors import InputError, reading_stored
from bonmot.home import write_checksums
from bonmot.neural import hub
from bonmot.neural.seq2seq import ADAPTER, RUNNABLE, SETTINGS, VERSION
from bonmot.workshop.adapters import save_adapter
from bonmot.workshop.precision import fastest_precision
from bonmot.workshop.t5.noise import batch_loss
from bonmot.workshop.t5.pairs import Example, split
from bonmot.workshop.training import descend, hush_transformers, pace

FAMILIES = ("t5", "bart", "gpt2")
CHECKPOINT = "checkpoint.pt"
PAIRS_PER_STEP = 24
WARM_UP = 0.05
# Three passes over a few dozen pairs are three steps, which teach nothing.
FEWEST_EPOCHS, FEWEST_STEPS = 3, 60


@dataclass(frozen=True)
class Recipe:
    base: str
    theta: float
    epochs: int | None = None  # by default, enough for the number of pairs
    rank: int = 16
    learning_rate: float = 2e-3
    seed: int = 0


def train_t5(
    examples: Sequence[Example], out: Path, recipe: Recipe, *, checkpoint_every: int = 25
) -> dict[str, Any]:
    """Run again with the same pairs and recipe, it goes on from the last checkpoint."""
    training, test = split(examples)
    epochs = recipe.epochs or max(
        FEWEST_EPOCHS, math.ceil(FEWEST_STEPS / len(_batches(training, recipe.seed)))
    )
    run = {
        **asdict(recipe),
        "epochs": epochs,
        "pairs": f"{zlib.crc32(repr(examples).encode()):08x}",
    }
    saved = _last_checkpoint(out, run)
    tokenizer, model = _load(recipe)
    sigma = float(model.get_input_embeddings().weight.std())
    trained = {name: p for name, p in model.named_parameters() if p.requires_grad}
    optimizer = torch.optim.AdamW(trained.values(), recipe.learning_rate)
    if saved:
        model.load_state_dict(saved["adapter"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])

    out.mkdir(parents=True, exist_ok=True)
    batches = [b for n in range(epochs) for b in _batches(training, recipe.seed + n)]
    # No dropout: it would blur the effect of the noise, and is slow on a CPU.
    model.eval()
    steps = range(saved["step"] if saved else 0, len(batches))
    title = f"Resuming at step {steps.start}" if saved else "Training"
    for step in track(steps, title, console=Console(stderr=True)):
        # Seeded by step, so that a resumed run draws the same noise as an unbroken one.
        torch.manual_seed(recipe.seed * 1_000_003 + step)
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * pace(step, len(batches), WARM_UP)
        with fastest_precision(model.device):
            loss = batch_loss(model, tokenizer, batches[step], recipe.theta, sigma)
        descend(loss, optimizer)
        if (step + 1) % checkpoint_every == 0 or step + 1 == len(batches):
            state = {
                "run": run,
                "step": step + 1,
                "adapter": trained,
                "optimizer": optimizer.state_dict(),
            }
            torch.save(state, out / f"{CHECKPOINT}.partial")
            (out / f"{CHECKPOINT}.partial").replace(out / CHECKPOINT)

    with torch.no_grad():
        losses = [float(batch_loss(model, tokenizer, b, 0, sigma)) for b in _batches(test, 0)]
    settings = {
        "version": VERSION, **run, "encoder_decoder": model.config.is_encoder_decoder,
        "sigma": round(sigma, 4), "test_loss": round(sum(losses) / len(losses), 4),
        "training_pairs": sum(len(example.slogans) for example in training),
    }  # fmt: skip
    _export(model, tokenizer, out)
    (out / SETTINGS).write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")
    (out / CHECKPOINT).unlink()
    return settings


def _last_checkpoint(out: Path, run: dict[str, Any]) -> Any:
    if (out / SETTINGS).exists() or out.is_file():
        raise InputError(
            f"{out} already holds a finished model or another file. Give another --out."
        )
    if not (out / CHECKPOINT).exists():
        if (out / RUNNABLE).exists() or (out / ADAPTER).exists():
            raise InputError(f"{out} holds files that training would replace. Give another --out.")
        return None
    with reading_stored(out / CHECKPOINT, "Delete it to train from the start."):
        saved = torch.load(out / CHECKPOINT, map_location="cpu", weights_only=True)
    if changed := [name for name in run if saved["run"].get(name) != run[name]]:
        raise InputError(
            f"{out} holds an unfinished run with other {' and '.join(changed)}. "
            "Repeat its command to finish it, or give another --out."
        )
    return saved


def _load(recipe: Recipe) -> tuple[Any, Any]:
    hush_transformers()
    folder = Path(recipe.base) if Path(recipe.base).is_dir() else hub.fetch(recipe.base)
    if not (folder / "config.json").exists():
        raise InputError(f"--base {folder} has no config.json, so it is not a model's folder.")
    config = AutoConfig.from_pretrained(folder)
    if config.model_type not in FAMILIES:
        raise InputError(
            f"--base is a {config.model_type} model, not one of: {', '.join(FAMILIES)}."
        )
    kind = AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM
    torch.manual_seed(recipe.seed)
    lora = LoraConfig(
        r=recipe.rank,
        lora_alpha=recipe.rank,
        target_modules="all-linear",
        fan_in_fan_out=config.model_type == "gpt2",
    )
    base = kind.from_pretrained(folder, dtype=torch.float32, attn_implementation="eager")
    model = get_peft_model(base, lora)
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    return AutoTokenizer.from_pretrained(folder), model.to(device)


def _batches(examples: Sequence[Example], seed: int) -> list[list[Example]]:
    """Descriptions of like length together, so that little time goes on padding."""
    draw = random.Random(seed)
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda e: len(e.description) * draw.uniform(0.85, 1.15)):
        for start in range(0, len(example.slogans), PAIRS_PER_STEP):
            if sum(len(each.slogans) for each in batches[-1]) >= PAIRS_PER_STEP:
                batches.append([])
            some = example.slogans[start : start + PAIRS_PER_STEP]
            batches[-1].append(Example(example.company, example.description, some))
    draw.shuffle(batches)
    return batches


def _export(model: Any, tokenizer: Any, out: Path) -> None:
    save_adapter(model, out / ADAPTER)
    if model.config.model_type == "bart":
        # The converter reads this setting, which transformers no longer writes.
        model.config.normalize_before = False
    with tempfile.TemporaryDirectory(dir=out) as merged, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Input and output embeddings are no longer tied")
        model.merge_and_unload().save_pretrained(merged)
        tokenizer.save_pretrained(merged)
        TransformersConverter(merged).convert(str(out / RUNNABLE), quantization="int8", force=True)
        shutil.copy(Path(merged) / "tokenizer.json", out / RUNNABLE)
    write_checksums(out / RUNNABLE)
