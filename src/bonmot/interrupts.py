"""Keep Ctrl-C from worker processes, so that only their parent decides how to stop."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def starting_workers() -> Iterator[None]:
    """A terminal sends Ctrl-C to every process. Those started here inherit that it is ignored."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
