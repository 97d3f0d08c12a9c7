"""Whatever is stored may be damaged. What can be made again is; the rest is named."""

import errno
import shutil
from pathlib import Path

import numpy as np
import pytest

import bonmot
from bonmot import SetupError
from bonmot.boards import Boards
from bonmot.headline.watch import Watcher
from bonmot.home import CHECKSUMS, DATA, download_once, install_once, write_checksums
from bonmot.knowledge.storage import Store, write_store
from bonmot.neural import adapters, classifier, cloze, encoder, seq2seq, talker
from bonmot.neural.index import Index


def flipped(file):
    raw = bytearray(file.read_bytes())
    raw[len(raw) // 2] ^= 1
    file.write_bytes(raw)


def truncated(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def emptied(file):
    file.write_bytes(b"")


BREAKAGES = [truncated, emptied, Path.unlink]
DAMAGES = [flipped, *BREAKAGES]


def make(folder):
    (folder / "deep").mkdir()
    (folder / "deep" / "weights").write_text("as made")


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("file", ["deep/weights", CHECKSUMS])
@pytest.mark.parametrize("once", [install_once, download_once])
def test_a_damaged_model_is_replaced(home, once, file, damage):
    damage(once("model", make) / file)
    assert (once("model", make) / "deep" / "weights").read_text() == "as made"


def test_a_model_from_before_there_were_checksums_is_kept(home):
    (install_once("model", make) / CHECKSUMS).unlink()
    assert install_once("model", pytest.fail) == home / "models" / "model"


def test_a_real_model_is_converted_again_with_no_network(command, minilm, home):
    job = ("slogan", "car", "elegant")
    (home / "models").mkdir(parents=True)
    (home / "models" / minilm.name).symlink_to(minilm)
    before = command(*job, HF_HUB_OFFLINE="1").stdout
    flipped(next(home.glob("models/minilm-int8-*/model.bin")))
    assert "damaged" in command("doctor").stdout
    after = command(*job, HF_HUB_OFFLINE="1")
    assert before and after.stdout == before and "being replaced" in after.stderr


def lengths(texts):
    return np.array([[len(text)] * 99 for text in texts], np.float32)


@pytest.mark.parametrize("damage", DAMAGES)
def test_damaged_vectors_are_worked_out_again(home, damage):
    before = Index(["a", "bb"], lengths).cosines("c")
    damage(next(home.glob("models/index-*/vectors.npy")))
    assert np.array_equal(Index(["a", "bb"], lengths).cosines("c"), before)


@pytest.mark.parametrize(
    "load",
    [
        encoder.Encoder,
        cloze.Cloze,
        talker.Talker,
        lambda folder: seq2seq.SloganModel(folder, encoder_decoder=True),
        lambda folder: adapters.merged_weights(folder, None),
    ],
)
def test_a_damaged_model_with_no_checksums_is_named(home, load):
    folder = home / "models" / "old"
    folder.mkdir(parents=True)
    for name in ("model.bin", "model.safetensors"):
        (folder / name).write_bytes(b"\x06\0\0")
    with pytest.raises(SetupError, match=r"old is damaged\. Delete"):
        load(folder)


def test_a_model_that_the_user_trained_is_never_deleted(tmp_path):
    (tmp_path / "int8").mkdir()
    (tmp_path / "int8" / "model.bin").write_text("weights")
    write_checksums(tmp_path / "int8")
    shutil.copy(seq2seq.SHIPPED / seq2seq.SETTINGS, tmp_path)
    flipped(tmp_path / "int8" / "model.bin")
    with pytest.raises(SetupError, match=r"damaged\. Copy or train"):
        seq2seq.load_slogan_model(tmp_path)
    assert (tmp_path / "int8" / "model.bin").exists()


@pytest.mark.parametrize("damage", BREAKAGES)
def test_a_damaged_classifier_is_named(tmp_path, damage):
    damage(Path(shutil.copy(DATA / "chat" / "turns" / classifier.HEADS, tmp_path)))
    with pytest.raises(SetupError, match=r"heads\.json is damaged"):
        classifier.Classifier(tmp_path)


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("file", ["a.bin", "header.json"])
def test_a_damaged_pack_is_named(tmp_path, file, damage):
    write_store(tmp_path, {"a.numbers": np.arange(99)}, {})
    damage(tmp_path / file)
    with pytest.raises(SetupError, match=r"The pack in .* `bonmot build`"):
        Store(tmp_path).verify()


def test_a_full_disk_leaves_the_earlier_pack_whole(tmp_path, monkeypatch):
    write_store(tmp_path, {"a.numbers": np.arange(9), "b.numbers": np.arange(9)}, {})
    write_bytes = Path.write_bytes

    def filling(path, content):
        if "b.bin" in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", filling)
    with pytest.raises(OSError, match=r"b\.bin'"):
        write_store(tmp_path, {"a.numbers": np.arange(5), "b.numbers": np.arange(5)}, {})
    assert Store(tmp_path).array("a.numbers").tolist() == [*range(9)]
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_index_of_reviews_is_made_again(tmp_path, monkeypatch, damage):
    from bonmot.opinion import load_reviews

    monkeypatch.setattr("bonmot.opinion.index.home", lambda: tmp_path)
    reviews = DATA / "chat" / "example-reviews.csv"
    before = load_reviews(reviews).opinions
    damage(next(tmp_path.glob("indexes/*")))
    assert list(map(repr, load_reviews(reviews).opinions)) == list(map(repr, before))
    assert bonmot.opinions(reviews).lines


@pytest.mark.parametrize("damage", [truncated, emptied])
def test_a_damaged_memory_of_a_feed_is_named(home, damage):
    list(Watcher("example").new_stories())
    damage(Watcher("example").path)
    with pytest.raises(SetupError, match=r"\.json is damaged\. Delete it"):
        Watcher("example")


def test_damaged_boards_are_named_and_left_for_rescue(home):
    boards = Boards()
    boards.star(boards.create("Spring").id, "A line.")
    truncated(boards.path)
    left = boards.path.read_bytes()
    with pytest.raises(SetupError, match=r"boards\.sqlite"):
        boards.create("Summer")
    assert boards.path.read_bytes() == left


@pytest.fixture
def locked_home(home, monkeypatch):
    """Holds one model, and takes nothing more. Permissions would not stop the superuser."""
    install_once("held", make)
    mkdir = Path.mkdir

    def refusing(path, *arguments, **options):
        if path.is_relative_to(home):
            raise OSError(errno.EROFS, "Read-only file system", str(path))
        mkdir(path, *arguments, **options)

    monkeypatch.setattr(Path, "mkdir", refusing)
    return home


def test_a_read_only_home_still_serves_what_needs_no_download(locked_home, capsys):
    assert install_once("held", pytest.fail).is_relative_to(locked_home)
    assert Index(["a", "bb"], lengths).cosines("c").tolist() == [99, 198]
    assert Index(["ccc"], lengths).cosines("c").tolist() == [297]
    assert capsys.readouterr().err.count("Read-only") == 1
    with pytest.raises(SetupError, match=r"Read-only.*BONMOT_HOME"):
        download_once("absent", make)
