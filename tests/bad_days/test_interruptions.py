"""Ctrl-C, a reader that goes away, and a disk that fills."""

import json
import os
import signal
import time
import urllib.request
from pathlib import Path

import psutil
import pytest

WORDS = ["car", "coffee", "ocean", "garden"] * 150


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    """A job that needs no model, and prints far more than a pipe holds."""
    path = tmp_path_factory.mktemp("batch") / "words.csv"
    path.write_text("\n".join(["word", *WORDS]))
    return ("related", "--batch", path, "--format", "csv")


@pytest.fixture(scope="module")
def whole(command, batch):
    return command(*batch, "--workers", 1).stdout.encode("utf-8-sig")


def wait_until(condition, running):
    while not condition():
        assert running.poll() is None, running.stderr.read()
        time.sleep(0.002)


def interrupted(running):
    """What it says after Ctrl-C, which a terminal sends to the whole group."""
    os.killpg(running.pid, signal.SIGINT)
    said = running.stderr.read() if running.wait(30) == 130 else pytest.fail(running.stderr.read())
    assert said.endswith("Stopped.\n") and "Traceback" not in said and "Warning" not in said
    return said


@pytest.mark.parametrize("workers", [1, 2])
def test_a_batch_goes_on_after_ctrl_c(command, started, batch, whole, tmp_path, workers):
    out = tmp_path / "out.csv"
    running = started(*batch, "--output", out, "--workers", workers)
    wait_until(lambda: out.exists() and out.stat().st_size > 9999, running)
    assert "same command" in interrupted(running)
    assert command(*batch, "--output", out, "--workers", 1).returncode == 0
    assert out.read_bytes() == whole


def test_ctrl_c_while_workers_start(started, batch):
    running = started(*batch, "--workers", 2)
    wait_until(lambda: len(psutil.Process(running.pid).children()) > 2, running)
    time.sleep(0.1)
    interrupted(running)


def test_two_runs_never_write_one_file(command, started, batch, tmp_path):
    out = tmp_path / "out.csv"
    first = started(*batch, "--output", out, "--workers", 1)
    wait_until(out.exists, first)
    first.send_signal(signal.SIGSTOP)
    second = command(*batch, "--output", out)
    assert second.returncode == 2 and "Another run is writing" in second.stderr


def test_a_batch_goes_on_after_the_disk_fills(command, batch, whole, tmp_path):
    job = (*batch, "--output", tmp_path / "out.csv", "--workers", 1)
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10**5, 10**5))"
    stopped = command(*job, before=full)
    assert stopped.returncode == 1 and stopped.stderr.startswith("Cannot write")
    assert command(*job).returncode == 0
    assert (tmp_path / "out.csv").read_bytes() == whole


@pytest.mark.parametrize("workers", [1, 2])
def test_a_closed_pipe_ends_the_run_in_silence(started, batch, workers):
    running = started(*batch, "--workers", workers)
    assert running.stdout.readline().startswith("word,")
    running.stdout.close()
    assert running.stderr.read() == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs Linux's full device.")
@pytest.mark.parametrize("job", [("related", "car"), ("--help",)])
def test_a_full_standard_output_is_an_error(command, job):
    with Path("/dev/full").open("w") as full:
        done = command(*job, stdout=full)
    assert done.returncode == 1
    assert done.stderr == "Cannot write the results: No space left on device.\n"


def test_ctrl_c_ends_a_chat(started):
    running = started("chat", "--example", "--plain", stdin=-1)
    print("Who directed Paper Comets?", file=running.stdin, flush=True)
    assert "Ana Reyes" in running.stdout.readline()
    interrupted(running)


def test_ctrl_c_stops_the_server(started):
    running = started("serve", "--port", 0)
    announced = next(line for line in running.stderr if "The studio is at" in line)
    address = announced.split()[4].rstrip(",")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert direct.open(f"{address}/health", timeout=30).status == 200
    interrupted(running)


def test_a_watch_goes_on_after_ctrl_c(started, tmp_path):
    feed = tmp_path / "news.csv"
    own_memory = (
        "import pathlib, bonmot.neural.no_torch as w; w.leave_out_torch(); "
        f"import bonmot.headline.watch as w; w.home = lambda: pathlib.Path({str(tmp_path)!r})"
    )
    for stories in (["Um"], ["Um", "Dois"]):
        feed.write_text("\n".join(["title", *stories]))
        running = started("headline", feed, "--watch", "--format", "json", before=own_memory)
        assert json.loads(running.stdout.readline())["input"]["title"] == stories[-1]
        wait_until(lambda: list(tmp_path.glob("watch/*.json")), running)
        interrupted(running)


def test_ctrl_c_keeps_the_parses_of_a_build(started, tmp_path):
    (tmp_path / "text.txt").write_text("The baker sold warm bread at dawn.\n\n" * 999)
    job = ("build", tmp_path / "text.txt", "--alone", "--workers", 1)
    running = started(*job, "--out", tmp_path / "pack", "--work", tmp_path / "work")
    wait_until(lambda: list(tmp_path.glob("work/shards/*.npz")), running)
    assert "same command" in interrupted(running)
    assert not list(tmp_path.glob("pack/*")) and list(tmp_path.glob("work/shards/*.npz"))
