import os
import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def book():
    from bonmot.knowledge.book import load_book

    return load_book()


def _invocation(arguments, settings):
    """`before` is Python code to run first. Upper-case keywords are environment variables."""
    variables = {name: settings.pop(name) for name in list(settings) if name.isupper()}
    # A test run in the background would pass on its deafness to Ctrl-C.
    code = f"""import signal; signal.signal(signal.SIGINT, signal.default_int_handler)
{settings.pop("before", "")}
from bonmot.cli.app import main; main()"""
    return {
        "args": [sys.executable, "-c", code, *map(str, arguments)],
        "env": {**os.environ, **variables},
        "encoding": "utf-8",
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
        **settings,
    }


@pytest.fixture(scope="session")
def command():
    """Runs `bonmot` as a user would, in a process of its own."""

    def run(*arguments, **settings):
        return subprocess.run(**_invocation(arguments, settings), timeout=300)

    return run


@pytest.fixture
def started():
    """Starts `bonmot` in a process group of its own, as a shell does."""
    running = []

    def start(*arguments, **settings):
        invocation = _invocation(arguments, settings)
        running.append(subprocess.Popen(**invocation, start_new_session=True))
        return running[-1]

    yield start
    for process in running:
        with process:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
