import subprocess
import sys

import pytest

HEAVY = {
    "bs4", "ctranslate2", "dask", "fastapi", "httpx", "huggingface_hub", "mcp", "numpy", "openai",
    "scipy", "sklearn", "spacy", "sqlite3", "tokenizers", "torch", "transformers",
}  # fmt: skip
REPORT = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
COMMAND = "from bonmot.cli.app import main; main()"


def imported(program, *arguments):
    run = [sys.executable, "-c", REPORT + program, *arguments]
    return set(subprocess.run(run, check=True, capture_output=True, text=True).stderr.split())


@pytest.mark.parametrize(
    "started", [("import bonmot",), (COMMAND, "--help"), (COMMAND, "slogan", "--help")]
)
def test_help_and_import_load_no_model_or_heavy_library(started, tmp_path, monkeypatch):
    monkeypatch.setenv("BONMOT_HOME", str(tmp_path))
    modules = imported(*started)
    assert "bonmot" in modules
    assert not modules & HEAVY
    assert not list(tmp_path.iterdir())


def test_a_plain_slogan_loads_only_what_it_uses():
    used = imported(COMMAND, "slogan", "car", "elegant") & HEAVY
    # The last two are there only as the stand-ins that keep them out.
    assert used == {"ctranslate2", "numpy", "sqlite3", "tokenizers", "torch", "transformers"}
