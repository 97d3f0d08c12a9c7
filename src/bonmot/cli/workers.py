"""Serve a batch's rows on this machine's cores or on a Dask cluster, in the order given."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bonmot.cli.extras import needs_extra
from bonmot.cli.process import prepare
from bonmot.errors import SetupError
from bonmot.interrupts import starting_workers
from bonmot.neural.no_torch import leave_out_torch
from bonmot.results import Result

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Row = dict[str, str]

# A worker takes about as long to start as this many rows take to serve.
ROWS_PER_WORKER = 30
MOST_WORKERS = 8  # each holds its own models
# Rows handed out ahead of the one being printed. It bounds memory, however long the batch.
AHEAD = 128


def served(
    serve: Callable[[Row], Result], rows: Sequence[Row], scheduler: str | None, workers: int | None
) -> Generator[Result, None, None]:
    workers = workers or min(os.cpu_count() or 1, MOST_WORKERS, len(rows) // ROWS_PER_WORKER)
    if not scheduler and workers < 2:
        yield from map(serve, rows)
        return
    with _cluster(scheduler) if scheduler else _processes(workers) as executor:
        waiting: deque[Future[Result]] = deque()
        for row in rows:
            waiting.append(executor.submit(serve, row))
            while waiting and (len(waiting) >= AHEAD or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def _cluster(scheduler: str) -> Iterator["Executor"]:
    with needs_extra("build"):
        from bonmot.workshop.build.cluster import connect

    with connect(scheduler) as client:
        executor = client.get_executor(pure=False)
        try:
            yield executor
        finally:
            executor.shutdown(wait=False)  # cancels the rows that are still waiting


@contextmanager
def _processes(workers: int) -> Iterator["Executor"]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    with ProcessPoolExecutor(workers, get_context("spawn"), _start_worker) as executor:
        try:
            with starting_workers():
                for _ in range(workers):
                    executor.submit(int)
            yield executor
        except BrokenExecutor as error:
            raise SetupError(
                "A worker died, most likely for lack of memory. Run it again with --workers 1."
            ) from error
        except BaseException:
            for worker in active_children():  # one may be minutes from the end of a download
                worker.terminate()
            raise


def _start_worker() -> None:
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    os.environ["OMP_NUM_THREADS"] = "1"
    prepare()
    leave_out_torch()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass that on
    threading.Thread(target=end_with_parent, daemon=True).start()
