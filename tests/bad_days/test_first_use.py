"""The network is needed once, and may fail at any point."""

import os
import signal
import socket

import pytest

JOB = ("slogan", "car", "elegant")


def stored(home):
    return sorted(path.name for path in home.glob("models/*") if path.suffix != ".lock")


@pytest.fixture(scope="module")
def usual(command):
    return command(*JOB).stdout


@pytest.mark.parametrize("listens", [False, True], ids=["refusing", "silent"])
def test_with_no_network_the_first_use_says_what_to_do(command, home, listens):
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        if listens:
            dead.listen()
        address = f"http://127.0.0.1:{dead.getsockname()[1]}"
        impatient = "from bonmot.neural import hub; hub.SECONDS = 1"
        done = command(*JOB, before=impatient, HF_ENDPOINT=address, NO_PROXY="127.0.0.1")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Check your connection" in done.stderr and "Traceback" not in done.stderr
    assert stored(home) == []


def test_a_download_that_is_stopped_or_killed_is_made_afresh(
    command, started, usual, home, mock_hub
):
    mock_hub.flowing.clear()
    for sent in (signal.SIGINT, signal.SIGKILL):
        mock_hub.halfway.clear()
        running = started(*JOB)
        assert mock_hub.halfway.wait(60)
        os.killpg(running.pid, sent)
        said = running.communicate(timeout=15)[1]
        assert sent == signal.SIGKILL or said.endswith("Stopped.\n")
        assert not list(home.glob("models/[!.]*"))
    mock_hub.flowing.set()
    assert command(*JOB).stdout == usual
    assert not [name for name in stored(home) if name.startswith(".")]


def test_two_first_runs_share_one_download(started, usual, home, mock_hub):
    both = [started(*JOB), started(*JOB)]
    assert [running.communicate(timeout=120)[0] for running in both] == [usual, usual]
    assert mock_hub.downloads == 1


def test_a_full_disk_is_named_and_its_space_is_given_back(command, home, mock_hub):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))"
    done = command(*JOB, before=full)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "Free some space" in done.stderr
    assert stored(home) == []
