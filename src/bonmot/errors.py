"""Errors meant for users: each gives the value, the cause and the fix in a sentence or two."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager


class BonmotError(Exception):
    """Any failure that the user can mend."""


class InputError(BonmotError, ValueError):
    """A word, option or file that cannot be used."""


class OptionError(InputError):
    """An option that is wrong for every input, so a batch stops rather than skip each row."""


@contextmanager
def reading_options() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise OptionError(str(error)) from error


class SetupError(BonmotError):
    """A model or data file is missing, damaged or cannot be stored."""


@contextmanager
def reading_stored(path: object, fix: str) -> Iterator[None]:
    """For loading a model or data file. Each library has its own errors for a damaged one."""
    try:
        yield
    except (BonmotError, ImportError, MemoryError):
        raise
    except PermissionError as error:
        raise SetupError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
    except Exception as error:
        raise SetupError(f"{path} is damaged. {fix}") from error


def reading_shipped(path: object) -> AbstractContextManager[None]:
    return reading_stored(path, "Install Bonmot again or, if you trained it, train it again.")
