"""The passes over the corpus, as Dask jobs. Tasks are pure, so a lost worker's are run again."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import dask
from distributed import Client, KilledWorker, as_completed
from rich.console import Console
from rich.progress import track

from bonmot.errors import InputError, SetupError
from bonmot.interrupts import starting_workers
from bonmot.neural.no_torch import leave_out_torch
from bonmot.workshop.build import counting
from bonmot.workshop.build.counting import Pairs, Tally, Vocabulary
from bonmot.workshop.build.parsing import parse_shard

SHARDS_PER_TASK = 16
SUMS_PER_TASK = 4
CONNECT_SECONDS = 10
# Dask has workers hand freed memory back at once, which slows the parser by a fifth.
NO_TRIMMING = {"distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None}

T = TypeVar("T")


@contextmanager
def connect(scheduler: str | None = None, workers: int | None = None) -> Iterator[Client]:
    """A client of the scheduler at that address, or else of processes on this machine."""
    if scheduler:
        try:
            client = Client(scheduler, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(
                f'No Dask scheduler answers at "{scheduler}". Start one with `dask scheduler`, '
                "or leave out --scheduler to work on this machine."
            ) from error
    else:
        with dask.config.set(NO_TRIMMING), starting_workers():
            client = Client(
                n_workers=workers or os.cpu_count(),
                threads_per_worker=1,
                dashboard_address="127.0.0.1:0",  # None would still take port 8787
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.ERROR,
            )
    try:
        with client:
            if not scheduler:  # another's workers may have other work
                client.run(leave_out_torch)
            yield client
    except KilledWorker as error:
        raise SetupError(
            "Workers keep dying, most likely for lack of memory. Run the same command with fewer "
            "workers: it will go on from where it stopped."
        ) from error


def parse(client: Client, shards: Sequence[Path]) -> list[Path]:
    waiting = [shard for shard in dict.fromkeys(shards) if not shard.with_suffix(".npz").exists()]
    if waiting and not all(client.run(Path.exists, waiting[0]).values()):
        raise InputError(
            f"Not every worker can see {waiting[0].parent}. Give --work a folder that has the "
            "same path on all of them."
        )
    done = as_completed(client.map(parse_shard, waiting, pure=False), with_results=True)
    for _ in track(done, "Parsing", total=len(waiting), console=Console(stderr=True)):
        pass
    return [shard.with_suffix(".npz") for shard in shards]


def _batches(items: Sequence[T], size: int) -> list[list[T]]:
    return [list(items[at : at + size]) for at in range(0, len(items), size)]


def _sum(client: Client, parts: Sequence[Any], add: Callable[[Iterable[T]], T]) -> T:
    """As a tree, which Dask walks depth first, so that few partial sums are alive at once."""
    while len(parts) > 1:
        parts = [dask.delayed(add)(batch) for batch in _batches(parts, SUMS_PER_TASK)]
    total: T = client.compute(parts[0]).result()
    return total


def tally(client: Client, parses: Sequence[Path]) -> Tally:
    parts = map(dask.delayed(counting.tally_shards), _batches(parses, SHARDS_PER_TASK))
    return _sum(client, list(parts), counting.add_tallies)


def count(client: Client, parses: Sequence[Path], vocabulary: Vocabulary) -> Pairs:
    # Part of the graph and not scattered, because scattered data dies with its worker.
    shared = dask.delayed(vocabulary, traverse=False)
    batches = _batches(parses, SHARDS_PER_TASK)
    parts = [dask.delayed(counting.count_shards)(batch, shared) for batch in batches]
    return _sum(client, parts, counting.add_pairs)
