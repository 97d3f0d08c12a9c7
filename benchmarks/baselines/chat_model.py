"""SmolLM2-1.7B-Instruct in int8, on the same runtime and threads as Bonmot's own models.

It is stopped at the end of the last line asked for, so that chatter does not count against it,
and given many inputs as one batch, which is its fastest way.
"""

import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from bonmot.home import download_once, models_folder
from bonmot.neural import hub
from bonmot.neural.threads import threads

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
FOLDER = "smollm2-int8"
PROMPT = "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"
AS_LIST = "One a line, and nothing else."
TOKENS_PER_LINE = 30


def slogans(concept: str = "", property: str = "", about: str = "") -> list[str]:
    return _written([_for_slogans(concept, property, about)], lines=5)


def many_slogans(briefs: Sequence[dict[str, str]]) -> list[str]:
    return _written([_for_slogans(**brief) for brief in briefs], lines=5)


def metaphors(topic: str) -> list[str]:
    return _written([f"Write five short metaphors for {topic}, each with its reason. {AS_LIST}"], 5)


def headlines(stories: Sequence[dict[str, str]], expression: str = "") -> list[str]:
    task = f'Twist the slogan "{expression}" to' if expression else "Write one witty headline for"
    asked = f"{task} this story, and nothing else.\n"
    return _written([f"{asked}{s['title']}. {s['description']}" for s in stories], lines=1)


def _for_slogans(concept: str, property: str, about: str = "") -> str:
    brief = f"this business: {about}" if about else f"{concept} that convey: {property}."
    return f"Write five short advertising slogans for {brief} {AS_LIST}"


def _written(requests: Sequence[str], lines: int) -> list[str]:
    model, tokenizer = _loaded()
    said: list[list[int]] = [[] for _ in requests]

    def has_enough(step) -> bool:
        said[step.batch_id].append(step.token_id)
        *whole, _ = tokenizer.decode(said[step.batch_id]).split("\n")
        return sum(bool(line.strip()) for line in whole) >= lines

    model.generate_batch(
        [tokenizer.encode(PROMPT.format(request)).tokens for request in requests],
        max_length=TOKENS_PER_LINE * lines,
        include_prompt_in_result=False,
        callback=has_enough,
    )
    return tokenizer.decode_batch(said)


@cache
def _loaded():
    """Not by Bonmot's loader, whose checksum of so large a model would count against it."""
    import ctranslate2
    from tokenizers import Tokenizer

    folder = models_folder() / FOLDER
    model = ctranslate2.Generator(str(folder), compute_type="int8", intra_threads=threads())
    return model, Tokenizer.from_file(str(folder / "tokenizer.json"))


def prepare() -> None:
    """Fetch and convert it, once. Only this needs PyTorch."""

    def convert(folder: Path) -> None:
        from ctranslate2.converters import TransformersConverter

        base = hub.fetch(MODEL)
        TransformersConverter(str(base)).convert(str(folder), quantization="int8", force=True)
        shutil.copy(base / "tokenizer.json", folder)

    # Read once, so that its cold start is from the page cache, as Bonmot's is.
    for file in download_once(FOLDER, convert).iterdir():
        with file.open("rb") as opened:
            while opened.read(1 << 20):
                pass
