"""The paper's experiment: give each metaphor a form at random, and count who answers.

The log holds no one's words. Each line is an event, with a digest of the conversation until then.
"""

import hashlib
import json
import math
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock

from bonmot.errors import InputError, OptionError
from bonmot.metaphor.forms import FORMS
from bonmot.neural.talker import Message
from bonmot.tables import read_table

VERSION = 1
COLUMNS = ("version", "event", "form", "offer")
Z = 1.96


class Experiment:
    def __init__(self, log: Path | str) -> None:
        self._path = Path(log)
        self._append("")
        with self._path.open("rb") as file:
            if file.read(11) not in (b"", b'{"version":'):
                raise OptionError(f"{log} is not a Bonmot log. Give --log a new file.")

    def assign(self) -> str:
        return random.SystemRandom().choice(FORMS)

    def record(self, event: str, form: str, messages: Sequence[Message]) -> None:
        """`messages` end with the turn that the metaphor answered."""
        said = json.dumps([message["content"] for message in messages])
        offer = hashlib.sha256(said.encode()).hexdigest()[:16]
        self._append(
            json.dumps(dict(zip(COLUMNS, (VERSION, event, form, offer), strict=True))) + "\n"
        )

    def _append(self, text: str) -> None:
        try:
            with self._path.open("a", encoding="utf-8") as file, FileLock(f"{self._path}.lock"):
                file.write(text)
                file.flush()
        except OSError as error:
            raise OptionError(f"Cannot write to {self._path}: {error.strerror}.") from error


def follow_up_rates(log: Path | str) -> list[dict[str, Any]]:
    """For each form: how often it was shown and answered, with a 95% Wilson interval."""
    rows = read_table(log, COLUMNS) if not Path(log).is_file() or Path(log).stat().st_size else []
    if any(row["version"] != str(VERSION) for row in rows):
        raise InputError(f"{log} was written by another version of Bonmot.")
    events = Counter((row["event"], row["form"], row["offer"]) for row in rows)
    shown: Counter[str] = Counter()
    followed: Counter[str] = Counter()
    for (event, form, offer), count in events.items():
        if event == "shown":
            shown[form] += count
            # A request that a client sent twice is still one answer.
            followed[form] += min(count, events["followed", form, offer])
    return [
        {"form": form, "shown": shown[form], "followed": followed[form]}
        | _rate(followed[form], shown[form])
        for form in FORMS
    ]


def _rate(hits: int, total: int) -> dict[str, Any]:
    if not total:
        return dict.fromkeys(("rate", "low", "high"))
    middle = (hits + Z**2 / 2) / (total + Z**2)
    half = Z * math.sqrt(hits * (total - hits) / total + Z**2 / 4) / (total + Z**2)
    bounds = {"rate": hits / total, "low": max(0, middle - half), "high": middle + half}
    return {name: round(value, 3) for name, value in bounds.items()}
