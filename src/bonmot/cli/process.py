"""How the command starts and ends. Whatever stops it, the user gets a sentence and a status."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from bonmot.errors import BonmotError, InputError

INTERRUPTED = 130  # Typer's status for Ctrl-C


def prepare() -> None:
    # Loading makes many objects and few cycles, so collecting often only slows the start and exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="replace")


@contextmanager
def clear_endings() -> Iterator[None]:
    try:
        try:
            yield
        except SystemExit as ending:
            if ending.code == INTERRUPTED:
                raise KeyboardInterrupt from None
            # Left to the interpreter's exit, a full disk would pass with no clear message.
            print(end="", flush=True)
            raise
    except KeyboardInterrupt:
        _end("Stopped.", INTERRUPTED)
    except BonmotError as error:
        _end(str(error), 2 if isinstance(error, InputError) else 1)
    except MemoryError:
        _end("There is not enough memory. Split the input up, or close other programs.", 1)
    except BrokenPipeError:
        _end("", 1)  # the reader, such as `head`, has all that it wants
    except OSError as error:
        what = f"use {error.filename}" if error.filename else "write the results"
        _end(f"Cannot {what}: {error.strerror or error}.", 1)


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("The work so far is kept. Run the same command to go on.", file=sys.stderr)
        raise


def _end(message: str, status: int) -> NoReturn:
    try:
        print(end="", flush=True)
    except OSError:  # so that the interpreter does not try again, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if message:
        print(message, file=sys.stderr)
    sys.exit(status)
