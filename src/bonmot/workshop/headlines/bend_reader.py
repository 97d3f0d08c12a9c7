"""Teach RoBERTa to rate a bent slogan beside its story."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from rich.console import Console
from rich.progress import track
from transformers import AutoModelForMaskedLM, AutoTokenizer

from bonmot.neural import hub
from bonmot.neural.cloze import ROBERTA
from bonmot.neural.encoder import MAX_TOKENS
from bonmot.workshop.adapters import save_adapter
from bonmot.workshop.training import hush_transformers, pooled, shuffled_batches, stepper

RANK = 16
# The lowest layers have little to learn, and leaving them out saves their backward pass.
LAYERS = list(range(4, 12))
BATCH = 24
LEARNING_RATE, HEAD_RATE = 6e-4, 1e-3
WARM_UP = 0.05

# A prompt, and the rating to learn for it.
Lesson = tuple[str, float]


def train_bend_reader(courses: Sequence[Sequence[Sequence[Lesson]]], adapter: Path) -> list[float]:
    """Write the adapter, and return the head: a weight for each output, then the bias.

    Each course is some passes over lessons, in which the learning rate rises and falls once.
    """
    hush_transformers()
    torch.manual_seed(0)
    base = hub.fetch(ROBERTA)
    tokenizer = AutoTokenizer.from_pretrained(base)
    whole: Any = AutoModelForMaskedLM.from_pretrained(base)
    config = LoraConfig(
        r=RANK,
        lora_alpha=RANK,
        target_modules=["query", "key", "value", "dense"],
        layers_to_transform=LAYERS,
    )
    adapted = get_peft_model(whole, config).eval()  # no dropout: few lines are read twice
    head = torch.nn.Linear(whole.config.hidden_size, 1)
    head.bias.data.fill_(fmean(rating for _, rating in courses[0][0]))
    for passes in courses:
        teach(adapted, head, tokenizer, passes)
    save_adapter(adapted, adapter)
    return [*head.weight[0].tolist(), head.bias.item()]


def teach(adapted: Any, head: Any, tokenizer: Any, passes: Sequence[Sequence[Lesson]]) -> None:
    batches = []
    for lessons in passes:
        texts = [text for text, _ in lessons]
        ids = tokenizer(texts, truncation=True, max_length=MAX_TOKENS)["input_ids"]
        for batch in shuffled_batches(list(map(len, ids)), BATCH, 1):
            batches.append(([ids[at] for at in batch], [lessons[at][1] for at in batch]))
    rates = [(adapted.parameters(), LEARNING_RATE), (head.parameters(), HEAD_RATE)]
    step = stepper(rates, len(batches), WARM_UP)
    for given, ratings in track(batches, "Training the reader", console=Console(stderr=True)):
        inputs = tokenizer.pad({"input_ids": given}, return_tensors="pt")
        rated = head(pooled(adapted.roberta, inputs))[:, 0]
        step((rated - torch.tensor(ratings)).square().mean())
