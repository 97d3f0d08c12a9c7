"""A user's file as bytes, text or a list."""

import codecs
import re
from pathlib import Path

from bonmot.errors import InputError

MAX_FILE_BYTES = 100_000_000
# More NULs than this share make a binary file. Fewer are litter from a database.
MOST_NULS = 0.01

_COLOR_CODE = re.compile(r"\x1b\[[\d;]*m")
# Round text that was pasted from a chat or a README.
_FENCE = re.compile(r"\s*```[\w ]*(.*)```\s*", re.DOTALL)


def read_bytes(path: Path | str, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            raw = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(raw) > max_bytes:
        raise InputError(f"{path} is over the limit of {max_bytes / 1e6:g} MB. Split it up.")
    return raw


def read_text(path: Path | str, max_bytes: int = MAX_FILE_BYTES) -> str:
    return decoded(path, read_bytes(path, max_bytes))


def read_lines(path: Path | str) -> list[str]:
    """A plain list, one entry a line, without blank lines or # comments."""
    lines = (" ".join(line.split()) for line in read_text(path).splitlines())
    return [line for line in lines if line and not line.startswith("# ")]


def decoded(path: Path | str, raw: bytes) -> str:
    try:
        text = raw.decode("utf-8-sig")
        is_binary = text.count("\0") > max(1, MOST_NULS * len(text))
    except UnicodeDecodeError:
        from bs4.dammit import UnicodeDammit

        if raw in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            return ""
        text = UnicodeDammit(raw, user_encodings=["windows-1252"]).unicode_markup or ""
        is_binary = "\0" in text
    if is_binary:
        raise InputError(f"{path} is not a text file. Save it as CSV or plain text, in UTF-8.")
    text = _COLOR_CODE.sub("", text.replace("\0", ""))
    return fenced[1] if (fenced := _FENCE.fullmatch(text)) else text
