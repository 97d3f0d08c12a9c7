"""`transformers` searching with Bonmot's T5 weights, at the same beams. It ranks nothing."""

import json
import zlib
from functools import cache
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from bonmot.home import download_once, models_folder
from bonmot.neural import hub, seq2seq
from bonmot.neural.adapters import merged_weights

ADAPTER = seq2seq.SHIPPED / seq2seq.ADAPTER
FOLDER = f"t5-transformers-{zlib.crc32(ADAPTER.read_bytes()):08x}"


def search(about: str, beams: int) -> list[str]:
    model, tokenizer = _loaded()
    with torch.inference_mode():
        ids = model.generate(
            **tokenizer(seq2seq.prompt(about, True), return_tensors="pt"),
            num_beams=beams,
            num_return_sequences=beams,
            no_repeat_ngram_size=2,
            max_new_tokens=seq2seq.SLOGAN_TOKENS,
            early_stopping=True,  # as CTranslate2 does, once enough beams have ended
        )
    return tokenizer.batch_decode(ids, skip_special_tokens=True)


@cache
def _loaded():
    folder = models_folder() / FOLDER
    return AutoModelForSeq2SeqLM.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)


def prepare() -> None:
    """Merge the adapter beforehand, so that a cold start only loads."""

    def merge(folder: Path) -> None:
        base = hub.fetch(json.loads((seq2seq.SHIPPED / seq2seq.SETTINGS).read_bytes())["base"])
        model = AutoModelForSeq2SeqLM.from_pretrained(base)
        weights = {name: torch.from_numpy(w) for name, w in merged_weights(base, ADAPTER).items()}
        model.load_state_dict(weights, strict=False)
        model.save_pretrained(folder)
        AutoTokenizer.from_pretrained(base).save_pretrained(folder)

    download_once(FOLDER, merge)
