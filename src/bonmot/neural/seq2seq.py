"""Run a description-to-slogan model through CTranslate2, in int8."""

import json
import re
import zlib
from functools import lru_cache
from pathlib import Path

from bonmot.errors import OptionError, SetupError, reading_shipped
from bonmot.home import DATA, install_once, is_intact, reading_model
from bonmot.neural.runnable import open_int8

VERSION = 1
SHIPPED = DATA / "t5"
SETTINGS, ADAPTER, RUNNABLE = "settings.json", "adapter.safetensors", "int8"
# Stands for the company's name in training and in use, so that the name comes back exactly.
BRAND = "BRAND"
DESCRIPTION_TOKENS, SLOGAN_TOKENS = 96, 24
# A small model's steps are so short that sharing each among threads takes longer than it saves.
SMALL_BYTES = 150_000_000


def prompt(description: str, encoder_decoder: bool) -> str:
    return f"Write a slogan: {description}" if encoder_decoder else f"{description}\nSlogan:"


def masked(text: str, company: str) -> str:
    if not company:
        return text
    # A name that is a plain word, such as Bloom, is masked only with its capital.
    flags = re.IGNORECASE if " " in company else re.NOFLAG
    return re.sub(rf"(?<!\w){re.escape(company)}(?!\w)", BRAND, text, flags=flags)


class SloganModel:
    def __init__(self, folder: Path, encoder_decoder: bool) -> None:
        import ctranslate2

        kind = ctranslate2.Translator if encoder_decoder else ctranslate2.Generator
        with reading_model(folder):
            is_small = (folder / "model.bin").stat().st_size < SMALL_BYTES
        alone = {"intra_threads": 1} if is_small else {}
        self._runner, self._tokenizer = open_int8(kind, folder, **alone)
        self.encoder_decoder = encoder_decoder
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def write(self, descriptions: list[str], beams: int) -> list[dict[str, float]]:
        """Each description's likeliest slogans, with their mean log-probabilities.

        It is a beam search, because a small model's samples are seldom whole sentences.
        """
        options = {
            "beam_size": beams, "num_hypotheses": beams, "no_repeat_ngram_size": 2,
            "max_batch_size": 32, "return_scores": True,
        }  # fmt: skip
        sources = [self._tokens(description) for description in descriptions]
        if self.encoder_decoder:
            found = self._runner.translate_batch(
                sources, max_decoding_length=SLOGAN_TOKENS, **options
            )
            return [self._scored(result.hypotheses, result.scores) for result in found]
        found = self._runner.generate_batch(
            sources, max_length=SLOGAN_TOKENS, include_prompt_in_result=False, **options
        )
        return [self._scored(result.sequences, result.scores) for result in found]

    def _scored(self, found: list[list[str]], scores: list[float]) -> dict[str, float]:
        return dict(zip(map(self._text, found), scores, strict=True))

    def _tokens(self, description: str) -> list[str]:
        kept = self._tokenizer.encode(description, add_special_tokens=False).offsets
        opening = description[: kept[:DESCRIPTION_TOKENS][-1][1]] if kept else ""
        ids = self._tokenizer.encode(prompt(opening, self.encoder_decoder)).ids
        return [self._tokenizer.id_to_token(at) or "" for at in ids]

    def _text(self, tokens: list[str]) -> str:
        """Empty for a slogan that was cut off or that has a letter the model cannot write."""
        ids = [at for at in map(self._tokenizer.token_to_id, tokens) if at is not None]
        if len(tokens) >= SLOGAN_TOKENS or len(ids) < len(tokens) or "<unk>" in tokens:
            return ""
        return " ".join(self._tokenizer.decode(ids).split())


@lru_cache(2)
def load_slogan_model(folder: Path | str | None = None) -> SloganModel:
    """The shipped model, or one that `bonmot train t5` wrote."""
    source = Path(folder or SHIPPED)
    try:
        settings = json.loads((source / SETTINGS).read_bytes())
        version, encoder_decoder = settings["version"], settings["encoder_decoder"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise OptionError(
            f"{source} holds no finished model. Make one, or finish it, with `bonmot train t5`."
        ) from error
    if version != VERSION:
        raise SetupError(f"The model in {source} is from a later Bonmot. Upgrade Bonmot.")
    if (source / RUNNABLE / "model.bin").exists():
        if not is_intact(source / RUNNABLE):
            raise SetupError(f"{source / RUNNABLE} is damaged. Copy or train it again.")
        return SloganModel(source / RUNNABLE, encoder_decoder)
    if folder and source.resolve() != SHIPPED.resolve():
        raise OptionError(f"{source} lacks its {RUNNABLE} folder. Copy the whole model folder.")

    def merge(to: Path) -> None:
        from bonmot.neural.t5_weights import convert_t5

        convert_t5(settings["base"], source / ADAPTER, to)

    with reading_shipped(source / ADAPTER):
        name = f"t5-int8-{zlib.crc32((source / ADAPTER).read_bytes()):08x}"
    return SloganModel(install_once(name, merge), encoder_decoder)
