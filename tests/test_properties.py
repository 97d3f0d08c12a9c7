"""What holds for every job that writes, whatever it is asked."""

import re
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bonmot
from bonmot.knowledge.book import load_book

# A frame's slots and agreements, an expression's brackets, T5's tokens, and Python's nothing.
MARKER = re.compile(r"[{}\[\]|<>_]|\bBRAND\b|\bNone\b(?! [a-z])")
STORIES = [
    "Village bakery wins national prize for its sourdough",
    "Ferry fares frozen until spring",
    "Zoo welcomes its first baby penguin",
    "Underdogs kill off title race",
    "Bank raises interest rates again",
]


@cache
def entries():
    book = load_book()
    topics = [topic.names[0] for topic in book.topics if topic.kind != "grave"]
    return sorted(book.product_tables), sorted(book.qualities), topics


def slogans(**fixed):
    def write(draw, **options):
        products, qualities, _ = map(st.sampled_from, entries())
        brand = draw(st.sampled_from([None, "Crumb & Co"]))
        return bonmot.slogans(draw(products), draw(qualities), brand=brand, **fixed, **options)

    return write


def described(**fixed):
    def write(draw, **options):
        about = f"Crumb sells {draw(st.sampled_from(['bread', 'boots', 'tea']))} made by hand."
        return bonmot.slogans(about=about, brand="Crumb", **fixed, **options)

    return write


def metaphors(draw, **options):
    form = draw(st.sampled_from(["literal", "one-round", "two-round"]))
    return bonmot.metaphors(draw(st.sampled_from(entries()[2])), form=form, **options)


def headlines(draw, **options):
    return bonmot.headlines(story=draw(st.sampled_from(STORIES)), **options)[0]


JOBS = {
    "frames": (slogans(), 25),
    "twists": (slogans(method="twist"), 8),
    "skeletons": (slogans(method="skeleton"), 4),
    "descriptions": (described(), 6),
    "t5": (described(method="t5"), 3),
    "metaphors": (metaphors, 25),
    "headlines": (headlines, 12),
}


@pytest.mark.parametrize("job", JOBS)
def test_limits_hold_and_no_marker_is_shown(job):
    write, examples = JOBS[job]
    checked = []

    @settings(max_examples=examples)
    @given(
        st.data(),
        st.none() | st.integers(20, 90),
        st.none() | st.integers(3, 15),
        st.sampled_from(["the", "your", "every", "a", "it"]),
        st.sampled_from([None, None, None, "is", "to"]),
        st.integers(0, 9),
    )
    def check(data, chars, count, banned, wanted, seed):
        limits = {"max_chars": chars, "max_words": count, "avoid": [banned], "include": wanted}
        result = write(data.draw, seed=seed, **limits)
        assert bool(result.lines) != bool(result.skipped)
        for line in (line.text for line in result):
            words = re.findall(r"[\w']+", line.lower())
            assert len(line) <= (chars or 999)
            assert sum(bool(re.search(r"\w", word)) for word in line.split()) <= (count or 99)
            assert banned not in words and (not wanted or wanted in words)
            assert not MARKER.search(line)
            checked.append(line)

    check()
    assert checked


EVERY_JOB = f"""
import sys
from bonmot.neural.no_torch import leave_out_torch
leave_out_torch()
used, network = [], ("socket.connect", "socket.getaddrinfo")
sys.addaudithook(lambda event, _: event in network and used.append(event))
import bonmot
from bonmot.home import DATA
reviews, facts = DATA / "chat/example-reviews.csv", DATA / "chat/example-facts.csv"
about = "We are a small bakery that bakes sourdough by hand."
chat = bonmot.Chat(reviews, facts, seed=3)
for result in (
    bonmot.slogans("goat milk soap", "unhurried", brand="Nan's", seed=3),
    bonmot.slogans("tea", "calm", method="skeleton,twist", seed=3),
    bonmot.slogans(about=about, method="frame,t5", seed=3),
    bonmot.score("Never a curve out of place.", concept="car"),
    *bonmot.headlines(story={STORIES[0]!r}, seed=3),
    bonmot.metaphors("love", seed=3),
    bonmot.metaphors("spreadsheet", method="connecting", seed=3),
    bonmot.interpret("lawyer", "shark"),
    bonmot.related("coffee"),
    bonmot.opinions(reviews, seed=3),
    *map(chat.say, ("Who directed Paper Comets?", "Is it any good?")),
):
    print(ascii(result))
sys.exit(bool(used))
"""


@pytest.fixture(scope="module")
def twice():
    """Every job, in two processes whose sets have other orders. The first may fetch models."""
    runs = []
    with pytest.MonkeyPatch.context() as patch:
        for order in ("1", "2"):
            patch.setenv("PYTHONHASHSEED", order)
            program = [sys.executable, "-c", EVERY_JOB]
            runs.append(subprocess.run(program, capture_output=True, encoding="utf-8"))
    return runs


def test_a_seed_repeats_in_any_process(twice):
    first, second = (run.stdout.splitlines() for run in twice)
    assert len(first) == 12, twice[0].stderr
    assert first == second


def test_no_job_uses_the_network_once_its_models_are_there(twice):
    assert twice[1].returncode == 0, twice[1].stderr
