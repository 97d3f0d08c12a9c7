"""Teach MiniLM the labels of a table: `text`, and one column for each question."""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from rich.console import Console
from rich.progress import track

from bonmot.home import write_whole
from bonmot.neural.classifier import ADAPTER, HEADS, VERSION, Classifier, likeliest
from bonmot.tables import read_table
from bonmot.workshop.adapters import adapter_bytes
from bonmot.workshop.training import UNLABELLED, adapted_minilm, pooled, shuffled_batches, stepper

RANK = 16
BATCH = 24
EPOCHS = 6
LEARNING_RATE = 1.5e-3
HEAD_RATE = 6e-3
SMOOTHING = 0.03
HELD_OUT = 10  # one row in this many

Rows = Sequence[dict[str, str]]


def train_classifier(
    table: Path, out: Path, *, shown: Callable[[str], str] = str
) -> dict[str, Any]:
    """Write the classifier to `out`, and report it on rows that it has not seen.

    `shown` gives a text as the job will give it. An empty cell is left out of the loss.
    """
    rows = [{**row, "text": shown(row["text"])} for row in read_table(table, ["text"])]
    unseen = [row for row in rows if zlib.crc32(row["text"].encode()) % HELD_OUT == 0]
    seen = [row for row in rows if row not in unseen]
    labels = {
        question: sorted({row[question] for row in rows} - {""})
        for question in rows[0]
        if question != "text"
    }
    out.mkdir(parents=True, exist_ok=True)
    _fit(seen, labels, out)
    answers = Classifier(out).read([row["text"] for row in unseen])
    report: dict[str, Any] = {"trained on": len(seen), "held out": len(unseen)}
    for question in labels:
        pairs = [
            (row[question], likeliest(answer[question]))
            for row, answer in zip(unseen, answers, strict=True)
            if row[question]
        ]
        slips = Counter(f"{right} as {given}" for right, given in pairs if right != given)
        accuracy = round(1 - slips.total() / max(1, len(pairs)), 3)
        report[question] = {"accuracy": accuracy, "slips": dict(slips.most_common())}
    return report


def _fit(rows: Rows, labels: dict[str, list[str]], out: Path) -> None:
    tokenizer, model = adapted_minilm(RANK, attention_probs_dropout_prob=0.0)
    model.train()
    width = model.config.hidden_size
    heads = torch.nn.ModuleDict({q: torch.nn.Linear(width, len(labels[q])) for q in labels})

    batches = shuffled_batches([len(row["text"]) for row in rows], BATCH, EPOCHS)
    step = stepper(
        [(model.parameters(), LEARNING_RATE), (heads.parameters(), HEAD_RATE)], len(batches)
    )
    for batch in track(batches, f"Training {out.name}", console=Console(stderr=True)):
        inputs = tokenizer([rows[at]["text"] for at in batch], padding=True, return_tensors="pt")
        vectors = pooled(model, inputs)
        losses = [
            torch.nn.functional.cross_entropy(
                heads[q](vectors),
                torch.tensor(
                    [names.index(rows[at][q]) if rows[at][q] else UNLABELLED for at in batch]
                ),
                reduction="sum",
                label_smoothing=SMOOTHING,
            )
            for q, names in labels.items()
        ]
        step(sum(losses) / len(batch))

    weights = {
        q: {
            name: [round(value, 4) for value in (*row.tolist(), bias.item())]
            for name, row, bias in zip(labels[q], head.weight, head.bias, strict=True)
        }
        for q, head in heads.items()
    }
    stored = json.dumps({"version": VERSION, "heads": weights}).encode()
    write_whole({out / ADAPTER: adapter_bytes(model), out / HEADS: stored})
