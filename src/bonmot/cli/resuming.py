"""Write a batch to a file, so that the same command goes on from where it was interrupted."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TextIO

from bonmot.errors import OptionError, SetupError
from bonmot.home import write_whole
from bonmot.results import Result

VERSION = 1


@contextmanager
def output_file(path: Path, run: str) -> Iterator["OutputFile"]:
    """Locked, because a second run would take the first for an interrupted one, and join in."""
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise OptionError(f"Another run is writing {path}. Wait for it to end.") from None
    except OSError as error:
        raise OptionError(f"Cannot write {path}: {error.strerror}.") from error
    try:
        yield OutputFile(path, run)
    finally:
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)


class OutputFile:
    """Until the batch is whole, a bookmark beside the file says how much of it is finished."""

    def __init__(self, path: Path, run: str) -> None:
        self.path, self._run = path, run
        self._bookmark = path.with_name(f"{path.name}.unfinished")
        self.rows_done = self._size = 0
        if path.exists():
            self.rows_done, self._size = self._read_bookmark()

    def write(
        self,
        print_all: Callable[[Iterable[Result]], None],
        results: Iterable[Result],
        encoding: str,
    ) -> None:
        try:
            self._mark()
            with (
                self.path.open("a", encoding=encoding, newline="", errors="replace") as file,
                redirect_stdout(file),
            ):
                print_all(self._marking(results, file))
            self._bookmark.unlink()
        except OSError as error:
            raise SetupError(
                f"Cannot write {self.path}: {error.strerror}. Mend that and run the command again."
            ) from error

    def _marking(self, results: Iterable[Result], file: TextIO) -> Iterator[Result]:
        if self._size:
            # Drops a half-written row, and the header that has just been printed again.
            file.truncate(self._size)
        for result in results:
            self._note_size(file)
            yield result
            self.rows_done += 1
        self._note_size(file)

    def _note_size(self, file: TextIO) -> None:
        file.flush()
        self._size = os.fstat(file.fileno()).st_size
        self._mark()

    def _mark(self) -> None:
        state = {"version": VERSION, "run": self._run, "rows": self.rows_done, "size": self._size}
        write_whole({self._bookmark: json.dumps(state).encode()})

    def _read_bookmark(self) -> tuple[int, int]:
        try:
            state = json.loads(self._bookmark.read_bytes())
            rows, size, run = state["rows"], state["size"], state["run"]
        except (OSError, ValueError, KeyError, TypeError):
            raise OptionError(f"{self.path} exists already. Give another --output.") from None
        if run != self._run or self.path.stat().st_size < size:
            raise OptionError(
                f"{self.path} is unfinished, but it, the batch or the options have changed since. "
                "Repeat the first command to finish it, or give another --output."
            )
        if not size:
            self.path.unlink()
        return rows, size
