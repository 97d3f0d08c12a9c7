"""Say which extra a command needs, in place of an import error."""

from collections.abc import Iterator
from contextlib import contextmanager

from bonmot.errors import SetupError


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise SetupError(
            f"This command needs {error.name}. Install Bonmot again with its {extra} extra. "
            f"From a clone, that is: pip install '.[{extra}]'"
        ) from error
