"""Input past a stated limit is refused in a sentence, under a cap on memory and processor time."""

import pytest

import bonmot
from bonmot import InputError
from bonmot.cli.opinion import EXAMPLE_REVIEWS

CAPS = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
"""
LONG = "word " * 30_000


@pytest.mark.parametrize(
    ("job", "header", "row", "count", "limit"),
    [
        (["slogan", "--batch"], "concept\n", "car\n", 10_000_000, "100,000 rows"),
        (["chat", "--facts"], "topic,attribute,value\n", "\0" * 1000, 101_000, "100 MB"),
        (["headline"], "<rss><channel>", "<item><title>A</title></item>", 300_000, "20,000"),
    ],
    ids=["batch", "facts", "feed"],
)
def test_a_huge_file(command, tmp_path, job, header, row, count, limit):
    path = tmp_path / "huge"
    path.write_text(header + row * count)
    done = command(*job, path, before=CAPS, OMP_NUM_THREADS="1")
    path.unlink()
    assert done.returncode == 2 and limit in done.stderr


def test_running_out_of_memory_is_a_sentence(command):
    greedy = f"{CAPS}import bonmot; bonmot.related = lambda **_: bytearray(10**10)"
    done = command("related", "car", before=greedy, OMP_NUM_THREADS="1")
    assert done.returncode == 1 and done.stderr.startswith("There is not enough memory.")


@pytest.mark.parametrize(
    "ask",
    [
        lambda: bonmot.slogans(LONG),
        lambda: bonmot.slogans(about=LONG),
        lambda: bonmot.slogans("car", brand=LONG),
        lambda: bonmot.slogans("car", n=201),
        lambda: bonmot.slogans("car", avoid=[f"w{n}" for n in range(1001)]),
        lambda: bonmot.score(LONG),
        lambda: bonmot.metaphors(LONG),
        lambda: bonmot.metaphors("love", n=201),
        lambda: bonmot.related("car", n=201),
        lambda: bonmot.headlines(story="Fares frozen", n=101),
        lambda: bonmot.opinions(EXAMPLE_REVIEWS, LONG),
        lambda: bonmot.Chat(persona=LONG),
        lambda: bonmot.Chat().say(LONG),
    ],
)
def test_too_much_text_or_too_many_lines(ask):
    with pytest.raises(InputError, match=r"\d") as refusal:
        ask()
    assert len(str(refusal.value)) < 200
