"""Teach MiniLM to read a line as a judge would, with a low-rank adapter and a linear head."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from rich.console import Console
from rich.progress import track

from bonmot.critic.scorer import Head
from bonmot.workshop.adapters import save_adapter
from bonmot.workshop.training import adapted_minilm, pooled, stepper

RANK = 32
BATCH = 48
LEARNING_RATE = 5e-4  # at 1.2e-3 a run can collapse to one rating for every line
WARM_UP = 0.06


def train_reader(
    prompts: Sequence[str],
    targets: Sequence[tuple[float, float]],
    adapter: Path,
    *,
    passes: Sequence[Sequence[int]],
) -> Head:
    """Read the lines of each pass, write the adapter, and return the head. NaN is no target."""
    tokenizer, model = adapted_minilm(RANK, attn_implementation="eager")
    head = torch.nn.Linear(model.config.hidden_size, 2)
    wanted = torch.tensor(targets, dtype=torch.float32)
    head.bias.data = wanted.nanmean(0).nan_to_num()

    ids = tokenizer(list(prompts), truncation=True, max_length=64)["input_ids"]
    batches = [batch for lines in passes for batch in _batches(lines, ids)]
    rates = [(part.parameters(), LEARNING_RATE) for part in (model, head)]
    step = stepper(rates, len(batches), WARM_UP)
    model.eval()  # no dropout: few lines are read twice
    for batch in track(batches, "Training the critic", console=Console(stderr=True)):
        inputs = tokenizer.pad({"input_ids": [ids[at] for at in batch]}, return_tensors="pt")
        errors = head(pooled(model, inputs)) - wanted[batch].nan_to_num()
        step((errors * ~wanted[batch].isnan()).square().mean())

    save_adapter(model, adapter)
    return [*head.weight.T.tolist(), head.bias.tolist()]


def _batches(lines: Sequence[int], ids: Sequence[Sequence[int]]) -> list[list[int]]:
    """Lines of one length together, so that no time goes on padding."""
    ordered = sorted(lines, key=lambda at: len(ids[at]))
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    random.Random(len(lines)).shuffle(batches)
    return batches
