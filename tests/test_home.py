import pytest

from bonmot import SetupError
from bonmot.home import install_once
from bonmot.neural import hub


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("BONMOT_HOME", str(tmp_path))


def test_a_model_is_made_once():
    calls = []
    assert install_once("model", calls.append) == install_once("model", calls.append)
    assert len(calls) == 1


def test_an_interrupted_download_leaves_no_half_model():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install_once("model", interrupted)
    folder = install_once("model", lambda to: (to / "whole").touch())
    assert [path.name for path in folder.glob("[!.]*")] == ["whole"]


def test_a_failed_download_says_what_to_do(monkeypatch):
    def unreachable(*arguments, **options):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.model_info", unreachable)
    with pytest.raises(SetupError, match="run the command again"):
        hub.fetch(hub.MINILM)
