"""The three ways to reach a job: a Python process, a command and a server. Linux only."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from time import perf_counter
from typing import IO, Any
from urllib.parse import urlencode

from bonmot.home import models_folder

ROOT = Path(__file__).parents[1]
BONMOT = Path(sys.executable).with_name("bonmot")
# CTranslate2 and spaCy import these if they are installed. A plain install of Bonmot has neither.
TORCH = ("torch", "transformers")

Call = dict[str, Any]


class Failed(Exception):
    """What was to be timed did not do its job."""


@dataclass(frozen=True)
class Session:
    """A running process. `call` returns the seconds that it took."""

    call: Callable[[Call], float]
    pid: int


def megabytes(pid: int, field: str = "VmHWM") -> float:
    """The most that a running process has held, or with VmRSS, what it holds now."""
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


@contextmanager
def new_home() -> Iterator[str]:
    """It has the models, but no index or parse that an earlier run left."""
    with tempfile.TemporaryDirectory(prefix="bonmot-benchmark-") as home:
        models_folder().mkdir(parents=True, exist_ok=True)
        Path(home, "models").symlink_to(models_folder())
        yield home


@contextmanager
def _started(words: Sequence[Any], home: str, **pipes: Any) -> Iterator[subprocess.Popen]:
    """Any failure shows the end of what the process wrote to standard error."""
    variables = {**os.environ, "BONMOT_HOME": home, "BONMOT_TOKEN": ""}
    with tempfile.TemporaryFile("w+") as log:
        options = {"stderr": log, "text": True, "cwd": ROOT, "env": variables, **pipes}
        with subprocess.Popen(list(map(str, words)), **options) as process:
            try:
                yield process
            except Failed as error:
                raise Failed(f"{error}\n{_end_of(log)}") from None
            finally:
                process.terminate()


def _end_of(log: IO[str]) -> str:
    log.seek(0)
    return log.read()[-1500:]


def command(words: Sequence[Any], home: str, typed: str = "") -> tuple[float, float]:
    """The seconds that `bonmot WORDS` takes, and the megabytes of its largest process."""
    start = perf_counter()
    with _started([BONMOT, *words], home, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as run:
        with suppress(BrokenPipeError), run.stdin:
            run.stdin.write(typed)
        _, status, usage = os.wait4(run.pid, 0)
        if status:
            raise Failed(f"bonmot {words[0]} failed.")
        return perf_counter() - start, usage.ru_maxrss / 1024


@contextmanager
def python(function: str, unneeded: Sequence[str] = TORCH) -> Iterator[Session]:
    """`function` is named as "module:name"."""
    words = [sys.executable, "-m", "benchmarks.worker", function, *unneeded]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with new_home() as home, _started(words, home, **pipes) as worker:

        def call(arguments: Call) -> float:
            print(json.dumps(arguments), file=worker.stdin, flush=True)
            if not (seconds := worker.stdout.readline()):
                raise Failed(f"{function} failed on {str(arguments)[:200]}.")
            return float(seconds)

        yield Session(call, worker.pid)


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def connect(self) -> closing[HTTPConnection]:
        return closing(HTTPConnection("127.0.0.1", self.port, timeout=300))


@contextmanager
def server() -> Iterator[Server]:
    words = [BONMOT, "serve", "--port", "0"]
    with new_home() as home, _started(words, home, stderr=subprocess.PIPE) as process:
        said = ""
        while not (found := re.search(r"127\.0\.0\.1:(\d+)", said)):
            if not (line := process.stderr.readline()):
                raise Failed(f"bonmot serve did not start: {said}")
            said += line
        yield Server(int(found[1]), process.pid)


def post(line: HTTPConnection, route: str, body: Call | bytes, **query: str) -> tuple[int, Any]:
    is_file = isinstance(body, bytes)
    line.request(
        "POST",
        f"/api/{route}?{urlencode(query)}",
        body if is_file else json.dumps(body).encode(),
        {"Content-Type": "application/octet-stream" if is_file else "application/json"},
    )
    response = line.getresponse()
    return response.status, json.loads(response.read())


def answer(line: HTTPConnection, route: str, body: Call | bytes, **query: str) -> Any:
    status, reply = post(line, route, body, **query)
    if status != 200:
        raise Failed(f"/api/{route} answered {status}: {reply}")
    return reply


@contextmanager
def http(request: Callable[[HTTPConnection, Call], object]) -> Iterator[Session]:
    """A new server, and one connection to it that is kept open."""
    with server() as running, running.connect() as line:

        def call(arguments: Call) -> float:
            start = perf_counter()
            request(line, arguments)
            return perf_counter() - start

        yield Session(call, running.pid)
