"""Teach SmolLM2 a manner: a short reaction, then a question, and no invented life of its own."""

from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from rich.console import Console
from rich.progress import track
from transformers import AutoModelForCausalLM, AutoTokenizer

from bonmot.neural import hub
from bonmot.neural.talker import CLOSE, OPEN, SMOLLM, as_prompt
from bonmot.tables import read_table
from bonmot.workshop.adapters import save_adapter
from bonmot.workshop.precision import fastest_precision
from bonmot.workshop.training import UNLABELLED, hush_transformers, shuffled_batches, stepper

RANK = 8
BATCH = 8
EPOCHS = 3
LEARNING_RATE = 1e-3
# Manner sits in the later layers, and leaving the rest alone nearly halves the training time.
LAYERS = range(12, 32)
TURNS = {"user before": "user", "bot before": "assistant", "user": "user"}


def train_manner(table: Path, adapter: Path, persona: str) -> int:
    """`persona` stands in for an empty cell of that column. Returns the number of replies read."""
    hush_transformers()
    torch.manual_seed(0)
    base = hub.fetch(SMOLLM)
    tokenizer = AutoTokenizer.from_pretrained(base)
    examples = []
    for row in read_table(table, ["persona", *TURNS, "reply"]):
        messages = [{"role": "system", "content": row["persona"] or persona}]
        messages += [{"role": role, "content": row[at]} for at, role in TURNS.items() if row[at]]
        prompt = tokenizer.encode(f"{as_prompt(messages)}{OPEN}assistant\n")
        reply = tokenizer.encode(row["reply"] + CLOSE)
        examples.append((prompt + reply, [UNLABELLED] * len(prompt) + reply))

    config = LoraConfig(
        r=RANK,
        lora_alpha=RANK,
        target_modules=["q_proj", "v_proj", "o_proj", "down_proj"],
        layers_to_transform=list(LAYERS),
    )
    model = get_peft_model(AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32), config)
    batches = shuffled_batches([len(ids) for ids, _ in examples], BATCH, EPOCHS)
    step = stepper([(model.parameters(), LEARNING_RATE)], len(batches))
    for batch in track(batches, "Training the manner", console=Console(stderr=True)):
        ids, labels = (
            torch.nn.utils.rnn.pad_sequence(
                [torch.tensor(examples[at][side]) for at in batch], True, padding
            )
            for side, padding in enumerate((0, UNLABELLED))
        )
        with fastest_precision(model.device):
            loss = model(input_ids=ids, labels=labels, use_cache=False).loss
        step(loss)
    save_adapter(model, adapter)
    return len(examples)
