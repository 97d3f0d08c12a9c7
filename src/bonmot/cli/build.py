"""`bonmot build`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bonmot.cli.extras import needs_extra
from bonmot.cli.process import resumable
from bonmot.errors import InputError
from bonmot.home import home


def build(
    texts: Annotated[
        list[Path] | None,
        typer.Argument(help="Text files or folders. With none, the default sources are used."),
    ] = None,
    out: Annotated[Path, typer.Option(help="The folder to write the pack in.")] = Path("pack"),
    alone: Annotated[
        bool, typer.Option("--alone", help="Count only your text, not the shipped corpus too.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Local processes. The default is one a core.")
    ] = None,
    work: Annotated[
        Path | None,
        typer.Option(help="Where parses are kept for resuming. Every worker must see it."),
    ] = None,
    gcide: Annotated[
        Path | None, typer.Option(help="gcide.dict.dz, for the default sources.")
    ] = None,
) -> None:
    """Build a pack of word statistics from your own text, or remake the shipped one."""
    if alone and not texts:
        raise InputError("--alone needs text files of your own.")
    with needs_extra("build"):
        from bonmot.workshop.build.job import Build
        from bonmot.workshop.build.sources import GCIDE

    def report(step: str) -> None:
        print(step, file=sys.stderr)

    job = Build(out, work or home() / "build", scheduler, workers, report=report)
    with resumable():
        pack = (
            job.from_own_text(texts, alone) if texts else job.from_default_sources(gcide or GCIDE)
        )
    print(f"Built a pack of {len(pack):,} words from {pack.about['words']:,} words of text.")
    print(f"To use it, set BONMOT_PACK={out.resolve()}")
