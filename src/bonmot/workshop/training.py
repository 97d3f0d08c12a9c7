"""What the training loops share."""

import random
from collections.abc import Callable, Sequence
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer
from transformers.utils import logging

from bonmot.neural import hub
from bonmot.workshop.precision import fastest_precision

UNLABELLED = -100  # what cross_entropy ignores


def hush_transformers() -> None:
    """Its loading bars and its advice to model authors would bury the training's own progress."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()


def adapted_minilm(rank: int, **settings: Any) -> tuple[Any, Any]:
    """The tokenizer, and the encoder with a new adapter."""
    hush_transformers()
    torch.manual_seed(0)
    base = hub.fetch(hub.MINILM)
    encoder = AutoModel.from_pretrained(base, add_pooling_layer=False, **settings)
    config = LoraConfig(r=rank, lora_alpha=rank, target_modules=["query", "value", "dense"])
    return AutoTokenizer.from_pretrained(base), get_peft_model(encoder, config)


def adapted_roberta(repo: str, layers: range, rank: int = 16) -> tuple[Any, Any]:
    """Only `layers` learn, which saves the backward pass of those below. Any above are cut off."""
    hush_transformers()
    torch.manual_seed(0)
    base = hub.fetch(repo)
    whole: Any = AutoModelForMaskedLM.from_pretrained(base, num_hidden_layers=layers.stop)
    config = LoraConfig(
        r=rank,
        lora_alpha=rank,
        target_modules=["query", "key", "value", "dense"],
        layers_to_transform=list(layers),
    )
    # No dropout: few lessons are read twice.
    return AutoTokenizer.from_pretrained(base), get_peft_model(whole, config).eval()


def pooled(model: Any, inputs: Any) -> Any:
    """The mean of each text's token vectors."""
    mask = inputs["attention_mask"].unsqueeze(-1)
    with fastest_precision(model.device):
        states = model(**inputs).last_hidden_state
    return (states.float() * mask).sum(1) / mask.sum(1)


def shuffled_batches(lengths: Sequence[int], size: int, epochs: int) -> list[list[int]]:
    """Texts of about one length together, so that little time goes on padding."""
    chance = random.Random(0)
    batches = []
    for _ in range(epochs):
        order = sorted(range(len(lengths)), key=lambda at: lengths[at] * chance.uniform(0.7, 1.3))
        epoch = [order[start : start + size] for start in range(0, len(order), size)]
        batches += chance.sample(epoch, len(epoch))
    return batches


def pace(step: int, steps: int, warm_up: float) -> float:
    """The share of the learning rate: it rises over `warm_up` of the steps, then falls to zero."""
    return min((step + 1) / (warm_up * steps), 1 - step / steps)


def descend(loss: Any, optimizer: Any) -> None:
    loss.backward()
    torch.nn.utils.clip_grad_norm_([p for g in optimizer.param_groups for p in g["params"]], 1.0)
    optimizer.step()
    optimizer.zero_grad()


def stepper(
    rates: Sequence[tuple[Any, float]], steps: int, warm_up: float = 0.1
) -> Callable[[Any], None]:
    """One AdamW step on a loss, with a rate for each group of parameters."""
    groups: list[dict[str, Any]] = [
        {"params": [p for p in group if p.requires_grad], "lr": rate} for group, rate in rates
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda at: pace(at, steps, warm_up))

    def step(loss: Any) -> None:
        descend(loss, optimizer)
        schedule.step()

    return step
