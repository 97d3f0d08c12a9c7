import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bonmot import InputError, interpret, metaphors, related


def texts(result):
    return [line.text for line in result]


def test_ten_metaphors_have_ten_vehicles_and_varied_wording():
    result = metaphors("car", "elegant")
    assert len({line.why["vehicle"] for line in result}) == 10
    assert len({tuple(text.split()[:4]) for text in texts(result)}) >= 4
    assert [line.score for line in result] == sorted((line.score for line in result), reverse=True)


@pytest.mark.parametrize(
    ("topic", "opening"),
    [
        ("love", "Love is"),
        ("time", "Time is"),
        ("luggage", "Luggage is"),
        ("jeans", "Jeans are"),
        (" Coffee Shop ", "This coffee shop is"),
        ("internet", "The internet is"),
        ("my boss", "My boss is"),
        ("paris", "Paris is"),
    ],
)
def test_the_topic_takes_the_right_article_and_verb(topic, opening):
    assert f"{opening} as strong as an ox." in texts(metaphors(topic, "strong", vehicle="ox"))


def test_a_seed_repeats_its_lines_and_another_changes_them():
    assert texts(metaphors("love", seed=3)) == texts(metaphors("love", seed=3))
    assert texts(metaphors("love", seed=3)) != texts(metaphors("love", seed=4))


def test_limits_hold_or_the_one_that_bites_is_named():
    found = texts(metaphors("car", "fast", max_chars=36, avoid=["cheetah"], include=["fast"]))
    assert found and all(len(t) <= 36 and "cheetah" not in t and "fast" in t.lower() for t in found)
    assert "--max-words 2" in metaphors("car", "fast", max_words=2).skipped


def test_an_unlikely_vehicle_is_used_with_a_warning():
    result = metaphors("car", "elegant", vehicle="brick")
    assert result.lines and "Few will read" in result.notes[0]


def test_a_phrase_is_related_to_what_its_words_share():
    assert "cafe" in texts(related("coffee shop", n=10))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metaphors("car", "elegnat"), 'Did you mean "elegant"'),
        (lambda: metaphors("car", "banana"), "Give an adjective"),
        (lambda: metaphors(" ", "fast"), "topic is empty"),
        (lambda: metaphors("quickly"), "not a noun"),
        (lambda: metaphors("Mexicans"), "offense"),
        (lambda: metaphors("car", n=0), "-n is 0"),
        (lambda: interpret("lawyer", "shrak"), '"shark"'),
        (lambda: interpret("lawyer", "shark", among="feirce,calm"), '"fierce"'),
        (lambda: related("Zorbix"), "not a word that Bonmot knows"),
        (lambda: related("she"), "pronoun"),
        (lambda: metaphors("he"), "needs a property"),
        (lambda: interpret("he", "quickly"), "not a noun"),
    ],
)
def test_bad_input_gets_a_short_message(call, message):
    with pytest.raises(InputError, match=message):
        call()


WORDS = st.sampled_from(["car", "the", "of", "fast", "swan", "café", "it", "7", "'s", "-", "a"])
TEXT = st.text(max_size=12) | st.lists(WORDS, max_size=3).map(" ".join)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(TEXT, TEXT)
def test_any_text_gives_lines_a_reason_or_an_input_error(one, other):
    calls = (
        lambda: metaphors(one, other),
        lambda: metaphors(one, vehicle=other),
        lambda: interpret(one, other),
        lambda: interpret(one, "swan", among=other),
        lambda: related(one),
    )
    for call in calls:
        try:
            result = call()
        except InputError:
            continue
        assert result.lines or result.skipped


def test_no_heavy_library_is_loaded():
    script = (
        "import bonmot, sys; bonmot.metaphors('car'); bonmot.interpret('he', 'fox');"
        "bonmot.related('car'); assert not {'torch', 'spacy', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("topic", "line"),
    [
        ("she", "She is as brave as a lion."),
        ("i", "I am as brave as a lion."),
        ("we", "We are as brave as lions."),
        ("AI", "AI is as brave as a lion."),
    ],
)
def test_a_pronoun_or_an_abbreviation_can_be_the_topic(topic, line):
    assert line in texts(metaphors(topic, "very brave", vehicle="lion", n=20))


def test_eco_friendly_is_not_a_kind_of_friendly():
    assert "dog" not in {line.why["vehicle"] for line in metaphors("shoes", "eco-friendly")}


def test_a_name_as_the_vehicle_is_read_by_what_its_bearer_was():
    assert {"brilliant", "intelligent"} & {*texts(interpret("she", "Einstein"))}


def test_a_word_past_the_limit_is_refused_without_being_echoed():
    with pytest.raises(InputError, match=r"^The word is over the limit of 100 characters"):
        related("x" * 100_000)
