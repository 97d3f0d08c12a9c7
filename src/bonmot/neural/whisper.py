"""Speech to text with Whisper. PyAV, from the `speech` extra, reads the file."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bonmot.errors import InputError
from bonmot.home import install_once
from bonmot.neural import hub
from bonmot.neural.adapters import Weights, merged_weights, read_json, save_int8
from bonmot.neural.runnable import open_int8
from bonmot.tables import read_bytes

WHISPER = "openai/whisper-tiny"
# Fixed by the model: 30 s of 16 kHz sound, in 25 ms frames every 10 ms, in 80 mel bands.
RATE, WINDOW, FRAME, HOP, BANDS = 16_000, 480_000, 400, 160, 80
MOST_SECONDS = 120
PRIMER_TOKENS = 150
SILENT = 0.6  # Whisper's own threshold on its probability of no speech
PROMPT = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
# Playlists and other containers that point to further files are not opened.
FORMATS = "wav,mp3,flac,ogg,mov,matroska,aac,aiff,caf,amr"

Samples = NDArray[np.float32]


def transcribe(path: Path | str, names: Sequence[str] = ()) -> str:
    """`names` are ones that may come up. Without them, an unusual title is misheard."""
    import ctranslate2

    samples = _samples(path)
    model, tokenizer = _load()
    primer = tokenizer.encode(f" {', '.join(names)}.", add_special_tokens=False).tokens
    prompt = ["<|startofprev|>", *primer[:PRIMER_TOKENS], *PROMPT] if names else PROMPT
    heard = []
    while np.any(samples):
        end = _pause(samples)
        features = ctranslate2.StorageView.from_array(_log_mel(samples[:end])[None])
        [result] = model.generate(features, [prompt], return_no_speech_prob=True)
        if result.no_speech_prob < SILENT:
            heard.append(tokenizer.decode(result.sequences_ids[0]).strip())
        samples = samples[end:]
    if not any(heard):
        raise InputError(f"No speech was heard in {path}.")
    return " ".join(heard)


def _samples(path: Path | str) -> Samples:
    import av

    pieces, count = [np.zeros(0, np.float32)], 0
    resampler = av.AudioResampler("flt", "mono", RATE)
    try:
        with av.open(
            io.BytesIO(read_bytes(path)), "r", options={"format_whitelist": FORMATS}
        ) as file:
            for frame in file.decode(audio=0):
                for piece in resampler.resample(frame):
                    pieces.append(np.asarray(piece.to_ndarray()[0], np.float32))
                    count += piece.samples
                if count > MOST_SECONDS * RATE:
                    raise InputError(f"{path} is over the limit of {MOST_SECONDS} seconds a turn.")
    except (av.FFmpegError, IndexError) as error:
        raise InputError(f"{path} is not a sound file. Give a WAV, MP3, M4A or Ogg.") from error
    return np.concatenate(pieces)


def _pause(samples: Samples) -> int:
    """Where to end a window: at its quietest late tenth of a second, so that no word is cut."""
    if len(samples) <= WINDOW:
        return len(samples)
    start, step = WINDOW - 5 * RATE, RATE // 10
    loudness = np.abs(samples[start:WINDOW]).reshape(-1, step).mean(axis=1)
    return start + int(loudness.argmin()) * step + step // 2


def _log_mel(samples: Samples) -> Samples:
    padded = np.pad(np.pad(samples, (0, WINDOW - len(samples))), FRAME // 2, mode="reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, FRAME)[::HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(FRAME + 1)[:-1])) ** 2
    bands = np.log10(np.maximum(_mel_filters() @ power.T, 1e-10))
    return np.ascontiguousarray((np.maximum(bands, bands.max() - 8) + 4) / 4, np.float32)


def _mel_filters() -> NDArray[np.float64]:
    """Slaney's scale: linear to 1 kHz (15 mels), logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(FRAME, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low))


@cache
def _load() -> tuple[Any, Any]:
    import ctranslate2

    folder = install_once(f"{hub.folder_name(WHISPER)}-int8", _convert)
    return open_int8(ctranslate2.models.Whisper, folder)


def _convert(folder: Path) -> None:
    from ctranslate2.specs.whisper_spec import WhisperSpec
    from tokenizers import Tokenizer

    base = hub.fetch(WHISPER)
    config, generation = read_json(base, "config"), read_json(base, "generation_config")
    sides = ("encoder", "decoder")
    spec = WhisperSpec(
        *(config[f"{s}_{size}"] for s in sides for size in ("layers", "attention_heads"))
    )
    _fill(spec, merged_weights(base, None))
    vocabulary = Tokenizer.from_file(str(base / "tokenizer.json")).get_vocab()
    spec.register_vocabulary(sorted(vocabulary, key=vocabulary.__getitem__))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    save_int8(spec, base, folder)


def _fill(spec: Any, weights: Weights) -> None:
    def linear(part: Any, *names: str) -> None:
        matrices = [weights[f"model.{name}.weight"] for name in names]
        no_bias = np.zeros(len(matrices[0]), np.float32)
        part.weight = np.concatenate(matrices)
        part.bias = np.concatenate([weights.get(f"model.{name}.bias", no_bias) for name in names])

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = weights[f"model.{name}.weight"], weights[f"model.{name}.bias"]

    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    tokens = weights["model.decoder.embed_tokens.weight"]
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = tokens
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights[f"model.{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            at = f"{side}.layers.{number}"
            linear(layer.self_attention.linear[0], *(f"{at}.self_attn.{p}_proj" for p in "qkv"))
            linear(layer.self_attention.linear[1], f"{at}.self_attn.out_proj")
            norm(layer.self_attention.layer_norm, f"{at}.self_attn_layer_norm")
            linear(layer.ffn.linear_0, f"{at}.fc1")
            linear(layer.ffn.linear_1, f"{at}.fc2")
            norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")
            if side == "decoder":
                linear(layer.attention.linear[0], f"{at}.encoder_attn.q_proj")
                linear(layer.attention.linear[1], *(f"{at}.encoder_attn.{p}_proj" for p in "kv"))
                linear(layer.attention.linear[2], f"{at}.encoder_attn.out_proj")
                norm(layer.attention.layer_norm, f"{at}.encoder_attn_layer_norm")
