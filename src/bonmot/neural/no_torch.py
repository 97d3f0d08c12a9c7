"""Keep PyTorch out of a process that only runs models."""

import sys


def leave_out_torch() -> None:
    """CTranslate2 and spaCy import PyTorch if it is installed, which takes seconds."""
    for unneeded in ("torch", "transformers"):
        sys.modules.setdefault(unneeded, None)  # type: ignore[arg-type]
