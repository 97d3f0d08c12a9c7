"""The corpus build, against spaCy parsing the same text on the same cores."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import processes
from benchmarks.inputs import Inputs
from benchmarks.jobs import BASELINES, TIMES
from benchmarks.report import Table, duration
from benchmarks.timing import steps

GOAL = 0.85


def build(inputs: Inputs) -> Iterator[Table]:
    few = inputs.size(60_000, 600)
    sizes = few, few * TIMES
    spacy = partial(processes.python, f"{BASELINES}.parsing:parse")
    steps(spacy, [{"corpus": inputs.text(10)}])  # fetches the parser
    rows, ours, theirs = [], [], []
    for words in sizes:
        corpus = inputs.text(words)
        with processes.new_home() as home:
            run = partial(processes.command, ["build", corpus, "--out", Path(home, "pack")], home)
            seconds, megabytes = run()
            again = run()[0] if words == few else None
        plain = steps(spacy, [{"corpus": corpus}])[0].since_start
        ours.append(seconds)
        theirs.append(plain)
        times = map(duration, (seconds, again, plain))
        rows.append([f"{words:,}", *times, f"{plain / seconds:.0%}", f"{megabytes:,.0f}"])
    header = ["Words", "`bonmot build`", "Again, all parsed", "spaCy alone", "Share of its rate"]
    yield Table([*header, "MB"], rows, "Whole commands, with starting and compiling the pack.")

    own, other = ((sizes[1] - sizes[0]) / (large - small) for small, large in (ours, theirs))
    yield Table(
        ["Words a second, `bonmot build`", "spaCy alone", "Share"],
        [[f"{own:,.0f}", f"{other:,.0f}", f"{own / other:.0%}"]],
        f"The rate over the further {sizes[1] - sizes[0]:,} words, which is what a large corpus "
        f"gets, since starting and compiling are paid once. The goal is {GOAL:.0%}.",
    )
