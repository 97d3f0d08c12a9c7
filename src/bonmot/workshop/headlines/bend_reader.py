"""Teach RoBERTa to rate a bent slogan beside its story."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from rich.console import Console
from rich.progress import track

from bonmot.headline.bending.judge import LAYERS, MODEL
from bonmot.neural.encoder import MAX_TOKENS
from bonmot.workshop.adapters import save_adapter
from bonmot.workshop.training import adapted_roberta, pooled, shuffled_batches, stepper

TAUGHT_LAYERS = range(8, LAYERS)
BATCH = 16
LEARNING_RATE, HEAD_RATE = 3e-4, 1e-3
WARM_UP = 0.05
SAMPLE = 64

# A prompt, and the rating to learn for it.
Lesson = tuple[str, float]


class Pupil:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.tokenizer, self.model = adapted_roberta(MODEL, TAUGHT_LAYERS)
        self.head = torch.nn.Linear(self.model.config.hidden_size, 1)
        self.head.bias.data.fill_(fmean(rating for _, rating in lessons))
        # What all texts share is a hundred times what sets them apart, and would upset the head.
        with torch.no_grad():
            self.center = self._read(self._tokens(lessons[:SAMPLE])).mean(0)

    def _tokens(self, lessons: Sequence[Lesson]) -> Any:
        texts = [text for text, _ in lessons]
        return self.tokenizer(texts, truncation=True, max_length=MAX_TOKENS)["input_ids"]

    def _read(self, ids: Any) -> Any:
        inputs = self.tokenizer.pad({"input_ids": ids}, return_tensors="pt")
        return pooled(self.model.roberta, inputs)

    def teach(self, lessons: Sequence[Lesson]) -> None:
        """One pass, in which the learning rate rises and falls."""
        ids = self._tokens(lessons)
        batches = shuffled_batches(list(map(len, ids)), BATCH, 1)
        rates = [(self.model.parameters(), LEARNING_RATE), (self.head.parameters(), HEAD_RATE)]
        step = stepper(rates, len(batches), WARM_UP)
        for batch in track(batches, "Training the reader", console=Console(stderr=True)):
            rated = self.head(self._read([ids[at] for at in batch]) - self.center)[:, 0]
            step((rated - torch.tensor([lessons[at][1] for at in batch])).square().mean())

    def save(self, adapter: Path) -> list[float]:
        """Write the adapter, and return the head: a weight for each output, then the bias."""
        save_adapter(self.model, adapter)
        return [*self.head.weight[0].tolist(), self.head(-self.center).item()]
