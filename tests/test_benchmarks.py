import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="peak memory is read from /proc")
def test_a_job_is_timed_each_way_and_saved_even_if_another_lacks_its_input(tmp_path):
    words = [
        sys.executable,
        "-m",
        "benchmarks",
        "headline",
        "related",
        "--quick",
        "--out",
        tmp_path,
    ]
    run = subprocess.run(words, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert run.returncode == 1
    assert "headline was not timed. It needs --news." in run.stderr

    saved = (tmp_path / "related.md").read_text("utf-8")
    assert saved in run.stdout
    rows = [line.split(" | ") for line in saved.splitlines() if "word" in line]
    assert [row[1] for row in rows] == ["Python", "Command", "HTTP"] * 2
    assert all(row[2].endswith("s") and int(row[4].strip(" |")) > 10 for row in rows)
