"""Run the docs' examples, and check their links and the paths and options that they name.

| Block     | Is                                                                                |
|-----------|-----------------------------------------------------------------------------------|
| `console` | Run and compared. `$` opens a command, `>` is a typed turn, `...` cuts the output |
| `sh`      | Run, and must succeed                                                             |
| `python`  | Run                                                                               |

After `<!-- not run: WHY -->`, a block is only parsed. Each page runs in a copy of docs/examples.
`python tests/test_docs.py --rewrite [PAGE]...` puts today's output into the `console` blocks.
"""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import pytest
import typer
from markdown_it import MarkdownIt

from bonmot.cli.commands import app
from bonmot.cli.process import clear_endings

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RANKED = re.compile(r" ?\d+\. (.*?) +(\d\.\d\d)(?:  .*)?")
# In int8, another processor moves a score a little, and so may swap or replace a near tie.
SCORE_SLACK, CHANGED_SHARE = 0.15, 1 / 3

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@dataclass(frozen=True)
class Block:
    kind: str
    text: str
    runs: bool

    def steps(self):
        """Each command, with the lines under it."""
        if self.kind == "sh":
            return [(line, []) for line in self.text.splitlines() if not line.startswith("#")]
        steps = (step.splitlines() for step in re.split(r"(?m)^\$ ", self.text)[1:])
        return [(command, shown) for command, *shown in steps]


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def blocks(page):
    found = tokens(page)
    return [
        Block(token.info, token.content, not before.content.startswith("<!-- not run: "))
        for before, token in pairwise(found)
        if token.type == "fence" and token.info in ("console", "sh", "python")
    ]


def inline(page, *types):
    children = (child for token in tokens(page) for child in token.children or ())
    return [child for child in children if child.type in types]


def bonmot_calls(command):
    """The arguments of each `bonmot` in a line of shell."""
    parts = (shlex.split(part, comments=True) for part in command.split(" && "))
    return [words[words.index("bonmot") + 1 :] for words in parts if "bonmot" in words[:2]]


class Terminal(io.StringIO):
    """Input that is echoed where it is read, as typing would be."""

    def readline(self, size=-1):
        line = super().readline(size)
        print(line and f"> {line}", end="")
        return line


def run(command, typed=()):
    """The exit status, and both streams as a terminal would show them."""
    program, *arguments = shlex.split(command, comments=True)
    if program == "curl":
        return curl(*arguments)
    assert program == "bonmot", f"Mark the block with `{command}` as not run."
    screen, keys = io.StringIO(), Terminal("".join(f"{turn}\n" for turn in typed))
    with redirect_stdout(screen), redirect_stderr(screen), patch("sys.stdin", keys):
        try:
            with clear_endings():
                app(arguments, prog_name="bonmot")
        except SystemExit as ending:
            return ending.code, [line.rstrip() for line in screen.getvalue().splitlines()]


def curl(address, option, body):
    """To the server's own routes, with no socket."""
    from starlette.testclient import TestClient

    from bonmot.api.remote.service import Service, Settings
    from bonmot.boards import Boards
    from bonmot.server.app import create_app
    from bonmot.server.guard import Access

    client = TestClient(create_app(Service(Settings(boards=Boards(Path("boards")))), Access()))
    content = Path(body[1:]).read_bytes() if body.startswith("@") else body
    kind = {"--json": "application/json", "--data-binary": "application/octet-stream"}[option]
    answer = client.post(f"http://{address}", content=content, headers={"Content-Type": kind})
    return int(answer.is_error), [answer.text]


def output_of(command, shown):
    _, printed = run(command, [line[2:] for line in shown if line.startswith("> ")])
    return [*printed[: len(shown) - 1], "..."] if shown[-1:] == ["..."] else printed


def agrees(shown, printed):
    def read(lines):
        found = ((RANKED.fullmatch(line), line) for line in lines)
        return {row[1] if row else line: float(row[2]) if row else 0 for row, line in found}

    wanted, got = read(shown), read(printed)
    changed = [t for t, score in wanted.items() if abs(got.get(t, -1) - score) > SCORE_SLACK]
    slack = int(CHANGED_SHARE * sum(bool(RANKED.fullmatch(line)) for line in shown))
    return len(changed) <= slack and abs(len(shown) - len(printed)) <= slack


def faults_in(page, rewrite):
    for block in (block for block in blocks(page) if block.runs):
        if block.kind == "python":
            with redirect_stdout(io.StringIO()):
                exec(compile(block.text, page.name, "exec"), {})
        elif block.kind == "sh":
            for command, _ in block.steps():
                status, printed = run(command)
                if status:
                    yield "\n".join([f"{page.name}: $ {command}", *printed])
        else:
            steps = [
                (command, shown, output_of(command, shown)) for command, shown in block.steps()
            ]
            for command, shown, printed in steps:
                if not rewrite and not agrees(shown, printed):
                    yield "\n".join([f"{page.name}: $ {command} now prints", *printed])
            if rewrite:
                lines = (
                    line for command, _, printed in steps for line in (f"$ {command}", *printed)
                )
                text = page.read_text("utf-8").replace(block.text, "\n".join([*lines, ""]))
                page.write_text(text, "utf-8")


def test_the_examples_run_and_print_what_is_shown():
    """In one process of their own, since a command shuts PyTorch out of the one that it runs in."""
    done = subprocess.run([sys.executable, __file__], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def test_stale_output_is_noticed_and_a_near_tie_is_not():
    shown = [" 1. One.  4.00  why", " 2. Two.  3.50  why", " 3. Three.  3.49  why"]
    assert agrees(shown, [shown[0], " 2. Three.  3.52  why", " 3. Other.  3.48  why"])
    assert not agrees(shown, [" 1. New.  4.00", " 2. Other.  3.50", shown[2]])
    assert not agrees(["Read as: tea", *shown[:1]], ["Read as: coffee", *shown[:1]])


@each_page
def test_what_is_not_run_is_parsed(page):
    for block in (block for block in blocks(page) if not block.runs):
        if block.kind == "python":
            compile(block.text, page.name, "exec")
            continue
        for arguments in (call for line, _ in block.steps() for call in bonmot_calls(line)):
            command = typer.main.get_command(app)
            while hasattr(command, "commands"):
                command = command.commands[arguments.pop(0)]
            command.make_context("bonmot", arguments)


@each_page
def test_links_lead_somewhere(page):
    for link in inline(page, "link_open", "image"):
        address = link.attrs.get("href") or link.attrs["src"]
        if "://" not in address:
            path, _, anchor = address.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), address
            assert not anchor or anchor in anchors(target), address


def anchors(page):
    found = tokens(page)
    headings = (found[at + 1] for at, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-") for title in headings}


@cache
def repository():
    """Every path, and every command and option."""
    folders = ("src", "tests", "training", "benchmarks", "docs", ".ci")
    paths = [f"/{p.relative_to(ROOT).as_posix()}" for f in folders for p in (ROOT / f).glob("**/*")]
    commands, words = [typer.main.get_command(app)], {"--rewrite"}
    for command in commands:
        commands += getattr(command, "commands", {}).values()
        words |= {command.name, *(name for option in command.params for name in option.opts)}
    return [*paths, *(f"/{folder}" for folder in folders)], words


@each_page
def test_the_paths_commands_and_options_that_are_named_exist(page):
    paths, words = repository()
    for code in (token.content for token in inline(page, "code_inline")):
        if re.fullmatch(r"[\w/]+(?:\.py|\.js|/)|(?:src|data|training|tests|docs)/[\w./-]+", code):
            assert any(path.endswith(f"/{code.rstrip('/')}") for path in paths), code
        if code.startswith(("--", "bonmot ")):
            named = re.findall(r"(?<=^bonmot )[a-z]+|--[a-z-]+", code)
            assert words.issuperset(named), code


if __name__ == "__main__":
    chosen = [Path(name).resolve() for name in sys.argv[1:] if name != "--rewrite"]
    faults = []
    for page in chosen or PAGES:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            shutil.copytree(ROOT / "docs" / "examples", os.curdir, dirs_exist_ok=True)
            faults += faults_in(page, "--rewrite" in sys.argv)
    sys.exit("\n\n".join(faults) or None)
