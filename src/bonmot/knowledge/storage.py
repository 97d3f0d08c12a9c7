"""The pack on disk: a JSON header, and flat files of arrays that are mapped and not read."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bonmot.errors import SetupError
from bonmot.home import write_whole

FORMAT = 1
HEADER = "header.json"
_ALIGNMENT = 64

Ids = NDArray[np.intp]
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Table:
    """A sparse matrix that stores only its non-empty rows. Values are `levels[codes]`."""

    keys: NDArray[np.int32]
    starts: NDArray[np.int32]
    columns: NDArray[np.unsignedinteger[Any]]
    codes: NDArray[np.unsignedinteger[Any]]
    levels: Floats

    def span(self, key: int) -> slice:
        # A Python int would make NumPy widen, and so copy, all the keys.
        at = int(self.keys.searchsorted(np.int32(key)))
        if at == len(self.keys) or self.keys[at] != key:
            return slice(0, 0)
        return slice(int(self.starts[at]), int(self.starts[at + 1]))

    def row(self, key: int) -> tuple[Ids, Floats]:
        span = self.span(key)
        return self.columns[span].astype(np.intp), self.levels[self.codes[span]]

    def ranked(self, key: int) -> tuple[Ids, Floats]:
        columns, values = self.row(key)
        order = np.argsort(-values, kind="stable")
        return columns[order], values[order]

    def entries(self) -> tuple[Ids, Ids, Floats]:
        """Every (row, column, value)."""
        rows = np.repeat(self.keys, np.diff(self.starts)).astype(np.intp)
        return rows, self.columns.astype(np.intp), self.levels[self.codes]

    def block(self, first: int, stop: int) -> slice:
        """Where the entries of rows `first` up to `stop` lie."""
        low, high = self.starts[self.keys.searchsorted(np.array([first, stop], np.int32))]
        return slice(int(low), int(high))

    def column(self, column: int, first: int, stop: int) -> tuple[Ids, Floats]:
        """The rows, counted from `first`, that hold `column`. A scan costs less than an index."""
        block = self.block(first, stop) if column >= 0 else slice(0, 0)
        at = np.flatnonzero(self.columns[block] == max(column, 0)) + block.start
        rows = self.keys[self.starts.searchsorted(at.astype(np.int32), side="right") - 1]
        return rows.astype(np.intp) - first, self.levels[self.codes[at]]

    def values(self, rows: ArrayLike, columns: ArrayLike) -> Floats:
        """The entries at (rows, columns), broadcast together. Absent ones are zero."""
        rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
        if not len(self.keys):
            return np.zeros(np.broadcast_shapes(rows.shape, columns.shape), np.float32)
        at = np.minimum(self.keys.searchsorted(rows), len(self.keys) - 1)
        low, size = self.starts[at], self.starts[at + 1] - self.starts[at]
        # A binary search of every row at once.
        for _ in range(int(size.max(initial=1)).bit_length()):
            half = size // 2
            low = np.where(self.columns[low + half] <= columns, low + half, low)
            size = size - half
        found = (self.keys[at] == rows) & (self.columns[low] == columns)
        return np.where(found, self.levels[self.codes[low]], np.float32(0))


class Store:
    """Named arrays in a folder. Each is checked against its checksum when first used."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: dict[str, NDArray[np.uint8]] = {}
        self._arrays: dict[str, NDArray[Any]] = {}
        self._tables: dict[str, Table] = {}
        try:
            header = json.loads((folder / HEADER).read_bytes())
            if header["format"] != FORMAT:
                raise self._error(f"has format {header['format']}, and this Bonmot reads {FORMAT}")
            self.about: dict[str, Any] = header["about"]
            self._layout: dict[str, list[Any]] = header["arrays"]
            for name, size in header["files"].items():
                if (folder / name).stat().st_size != size:
                    raise self._error(f"is damaged: {name} is the wrong size")
                self._files[name] = np.asarray(np.memmap(folder / name, np.uint8, "r"))
        except OSError as error:
            name = Path(error.filename or HEADER).name
            raise self._error(f"has no readable {name}") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise self._error(f"is damaged: {HEADER} cannot be read") from error

    def _error(self, fault: str) -> SetupError:
        return SetupError(
            f"The pack in {self.folder} {fault}. Reinstall Bonmot, or, if BONMOT_PACK names a "
            "pack of your own, unset it or run `bonmot build` again."
        )

    def array(self, name: str) -> NDArray[Any]:
        if name not in self._arrays:
            try:
                file, start, stop, dtype, shape, checksum = self._layout[name]
                raw = self._files[file][start:stop]
                if zlib.crc32(raw.data) != checksum:
                    raise self._error(f"is damaged: {file} fails its checksum")
                self._arrays[name] = raw.view(dtype).reshape(shape)
            except (ValueError, KeyError, TypeError) as error:
                raise self._error(f"is damaged: {HEADER} does not describe {name}") from error
        return self._arrays[name]

    def strings(self, name: str) -> list[str]:
        return self.array(name).tobytes().decode().split("\n")[:-1]

    def table(self, name: str) -> Table:
        if name not in self._tables:
            parts = (self.array(f"{name}.{part}") for part in Table.__dataclass_fields__)
            self._tables[name] = Table(*parts)
        return self._tables[name]

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: self.array(name) for name in self._layout}

    def verify(self) -> None:
        self.arrays()


Entry = NDArray[Any] | Table | Sequence[str]


def make_table(rows: ArrayLike, columns: ArrayLike, values: ArrayLike) -> Table:
    """From distinct (row, column) pairs. With up to 256 distinct values, each takes one byte."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.uint32)
    columns = columns.astype(np.uint16 if columns.max(initial=0) < 1 << 16 else np.uint32)
    order = np.argsort(rows.astype(np.int64) << 32 | columns, kind="stable")
    keys, starts = np.unique(rows[order], return_index=True)
    ordered = np.asarray(values, np.float32)[order]
    levels = np.unique(ordered)
    codes = levels.searchsorted(ordered)
    bounds = np.append(starts, len(rows)).astype(np.int32)
    narrow: NDArray[Any] = codes.astype(np.min_scalar_type(max(len(levels) - 1, 0)))
    return Table(keys, bounds, columns[order], narrow, levels)


def write_store(folder: Path, entries: Mapping[str, Entry], about: Mapping[str, Any]) -> None:
    """An entry named `part.name` goes in `part.bin`. The header is written last."""
    arrays: dict[str, NDArray[Any]] = {}
    for name, entry in entries.items():
        if isinstance(entry, Table):
            arrays |= {f"{name}.{part}": array for part, array in vars(entry).items()}
        elif isinstance(entry, np.ndarray):
            arrays[name] = entry
        else:
            arrays[name] = np.frombuffer("".join(f"{text}\n" for text in entry).encode(), np.uint8)

    files: dict[str, bytearray] = {}
    layout = {}
    for name, array in arrays.items():
        file = f"{name.partition('.')[0]}.bin"
        content = files.setdefault(file, bytearray())
        raw = array.tobytes()
        start = len(content)
        layout[name] = [
            file,
            start,
            start + len(raw),
            array.dtype.str,
            array.shape,
            zlib.crc32(raw),
        ]
        content += raw + bytes(_ALIGNMENT - len(raw) % _ALIGNMENT)

    sizes = {file: len(content) for file, content in files.items()}
    header = {"format": FORMAT, "about": dict(about), "files": sizes, "arrays": layout}
    files[HEADER] = bytearray(json.dumps(header).encode() + b"\n")
    write_whole({folder / file: content for file, content in files.items()})
