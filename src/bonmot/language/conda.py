"""Data packages from conda-forge, fetched once and checked against their checksums."""

import sys
from dataclasses import dataclass
from pathlib import Path

from bonmot.errors import SetupError
from bonmot.home import download_once


@dataclass(frozen=True)
class CondaPackage:
    name: str
    archive: str
    sha256: str
    megabytes: int
    inside: str  # the one folder of the archive that is kept

    def fetch(self) -> Path:
        return download_once(self.name, self._download) / Path(self.inside).name

    def _download(self, folder: Path) -> None:
        import asyncio
        import shutil
        from concurrent.futures import Future
        from threading import Thread

        from rattler import Channel, Client
        from rattler.package_streaming import download_and_extract
        from rich.console import Console

        url = f"{Channel('conda-forge').base_url.rstrip('/')}/{self.archive}"
        unpacked = folder / "archive"
        outcome: Future[None] = Future()

        async def download() -> None:
            try:
                await download_and_extract(Client(), url, unpacked, bytes.fromhex(self.sha256))
                outcome.set_result(None)
            except Exception as error:
                outcome.set_exception(error)

        notice = f"Fetching {self.name} ({self.megabytes} MB) from conda-forge. This happens once."
        print(notice, file=sys.stderr)
        # The caller may already be inside an event loop, and Ctrl-C must not wait for the thread.
        Thread(target=asyncio.run, args=[download()], daemon=True).start()
        try:
            with Console(stderr=True).status("Downloading"):
                outcome.result()
        except Exception as error:  # rattler's errors share no base class
            raise SetupError(
                f"Could not download {self.name} from conda-forge ({error}). Check your connection "
                "and run the command again, or copy BONMOT_HOME from a machine that has it."
            ) from error
        (unpacked / self.inside).rename(folder / Path(self.inside).name)
        shutil.rmtree(unpacked)
