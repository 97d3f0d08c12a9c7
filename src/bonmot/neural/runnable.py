"""Open a model that has been converted for CTranslate2."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from bonmot.home import reading_model
from bonmot.neural.threads import threads


def open_int8(kind: Callable[..., Any], folder: Path, **options: Any) -> tuple[Any, Any]:
    """The model, as a CTranslate2 `kind` such as Encoder, and its tokenizer."""
    from tokenizers import Tokenizer

    with reading_model(folder):
        model = kind(str(folder), compute_type="int8", **{"intra_threads": threads(), **options})
        return model, Tokenizer.from_file(str(folder / "tokenizer.json"))
