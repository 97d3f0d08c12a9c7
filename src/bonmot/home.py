"""Where shipped data and stored models live. What is stored appears whole or not at all."""

import atexit
import json
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

import platformdirs

from bonmot.errors import SetupError, reading_stored

DATA = Path(__file__).parent / "data"
CHECKSUMS = ".checksums.json"
VERSION = 1
QUIET_WAIT = 5  # seconds

Fill = Callable[[Path], None]


def home() -> Path:
    return Path(os.environ.get("BONMOT_HOME") or platformdirs.user_data_dir("bonmot")).expanduser()


def models_folder() -> Path:
    return home() / "models"


def write_whole(files: Mapping[Path, bytes | bytearray]) -> None:
    """No file is replaced until all are written, so a full disk leaves the old ones as they were.

    Renaming also leaves an old file intact for a process that has it mapped.
    """
    drafts = {path: path.with_name(f".{path.name}.{os.urandom(4).hex()}") for path in files}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[path])
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()


def download_once(name: str, fill: Fill) -> Path:
    """The model folder `name`, which `fill` downloads at first use, and again if it is damaged."""
    try:
        return _installed(models_folder() / name, fill)
    except OSError as error:
        raise SetupError(_cannot_store(name, models_folder(), error)) from error


def install_once(name: str, fill: Fill) -> Path:
    """Likewise for a folder that is worked out. With a full or read-only home, it is temporary."""
    try:
        return _installed(models_folder() / name, fill)
    except OSError as refusal:
        try:
            return _installed(_temporary_home(models_folder(), refusal.strerror) / name, fill)
        except OSError as error:
            raise SetupError(_cannot_store(name, models_folder(), refusal)) from error


def reading_model(folder: Path) -> AbstractContextManager[None]:
    is_ours = folder.is_relative_to(models_folder())
    fix = "Delete it and run the command again." if is_ours else "Copy or train it again."
    return reading_stored(folder, fix)


def write_checksums(folder: Path) -> None:
    made = (file for file in folder.rglob("*") if file.is_file() and file.name != CHECKSUMS)
    files = {file.relative_to(folder).as_posix(): _checksum(file) for file in made}
    (folder / CHECKSUMS).write_text(json.dumps({"version": VERSION, "files": files}))


def is_intact(folder: Path) -> bool:
    """Version 0.1.0 kept no checksums, so its folders are trusted."""
    try:
        files = json.loads((folder / CHECKSUMS).read_bytes())["files"]
        return all(_checksum(folder / name) == checksum for name, checksum in files.items())
    except FileNotFoundError as error:
        return error.filename == str(folder / CHECKSUMS) and any(folder.glob("*"))
    except (ValueError, KeyError, TypeError, AttributeError):
        return False


def _installed(target: Path, fill: Fill) -> Path:
    if is_intact(target):
        return target

    from filelock import FileLock, Timeout

    target.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(target.with_name(f".{target.name}.lock"))
    try:
        held = lock.acquire(QUIET_WAIT)
    except Timeout:
        print(f"Waiting for another run to finish {target.name}.", file=sys.stderr)
        held = lock.acquire()
    with held:
        if not is_intact(target):
            _make(target, fill)
    return target


def _make(target: Path, fill: Fill) -> None:
    if target.exists():
        print(f"{target} is damaged, so it is being replaced.", file=sys.stderr)
    staging = target.with_name(f".{target.name}.partial")
    shutil.rmtree(staging, ignore_errors=True)  # left by a run that was killed
    try:
        staging.mkdir()
        fill(staging)
        write_checksums(staging)
        shutil.rmtree(target, ignore_errors=True)
        staging.rename(target)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _checksum(path: Path) -> int:
    """A CRC takes a few milliseconds for a small model, so it is checked at every load."""
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 18):
            checksum = zlib.crc32(chunk, checksum)
    return checksum


@cache
def _temporary_home(refused: Path, cause: str | None) -> Path:
    folder = tempfile.mkdtemp(prefix="bonmot-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    print(f"Cannot write to {refused} ({cause}), so starting is slower.", file=sys.stderr)
    return Path(folder)


def _cannot_store(name: str, folder: Path, error: OSError) -> str:
    return (
        f"Could not store {name} in {folder}: {error.strerror or error}. "
        "Free some space there, or set BONMOT_HOME to a folder you can write to."
    )
