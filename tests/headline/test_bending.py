import re
from string import ascii_letters

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import bonmot
from bonmot.headline.bending.bends import Bender
from bonmot.headline.bending.changes import changed_stretch
from bonmot.headline.bending.expression import parsed
from bonmot.headline.bending.prompt import prompt
from bonmot.headline.bending.puns import dictionary
from bonmot.headline.bending.suggester import load_suggester
from bonmot.headline.bending.write import OwnExpressions
from bonmot.headline.classifier import grave_words
from bonmot.headline.story import Story
from bonmot.knowledge.taste import all_found_in

CARS = "Carmaker sells its classic cars to raise cash"


def bent(slogan, reading):
    return [bend.text for bend in Bender(reading).once(parsed(slogan))]


@pytest.mark.parametrize(
    ("slogan", "title", "line"),
    [
        ("The power of dreams", "Why the bee is good for farms", "The power of bees"),
        ("Let your roof pay the bills", CARS, "Let your classic cars pay the bills"),
        ("Tarts that never make it home", CARS, "Cars that never make it home"),
        ("The Power Of Dreams", CARS, "The Power Of Classic Cars"),
        ("THE POWER OF DREAMS", CARS, "THE POWER OF CARS"),
        ("Ready when you are", "Brexit talks with EU resume", "Ready when EU are"),
    ],
)
def test_a_piece_of_the_story_goes_into_the_slogan(read, slogan, title, line):
    assert line in bent(slogan, read(title))


def test_a_pun_is_offered_only_to_a_story_that_it_suits(read):
    slogan, pun = "Fresh air in every room", "Fresh hair in every room"
    assert pun in bent(slogan, read("Barbers reopen to long queues"))
    assert pun not in bent(slogan, read("Council publishes its audited accounts"))


def test_a_word_that_the_story_only_brings_to_mind_is_suggested(read):
    assert "Never stop singing" in bent("Never stop exploring", read("Choir releases an album"))


@pytest.mark.parametrize("text", ["Powering the everyday", "Bite into something juicy"])
def test_a_short_slogan_is_not_changed_past_knowing(read, text):
    bender, slogan = Bender(read(CARS)), parsed(text)
    firsts = bender.once(slogan)[1:]
    assert firsts and not bender.again(slogan, firsts)


def test_a_second_swap_keeps_the_first(read):
    bender, slogan = Bender(read(CARS)), parsed("Old books, new readers")
    (first,) = (bend for bend in bender.once(slogan) if bend.text == "Old cars, new readers")
    seconds = bender.again(slogan, [first])
    assert seconds and all(" cars, " in bend.text and len(bend.swaps) == 2 for bend in seconds)


@pytest.mark.parametrize(
    ("slogan", "line", "swap"),
    [
        (
            "Old books, new fans.",
            "Old cars, new keys.",
            ("books, new fans", "cars, new keys"),
        ),
        ("An apple a day", "A hug a day", ("apple", "hug")),
        ("Going, going, gone", "Rowing, rowing, gone", ("Going, going", "Rowing, rowing")),
        ("Just do it", "Just do it", None),
    ],
)
def test_the_swap_that_is_shown_covers_every_change(slogan, line, swap):
    assert changed_stretch(slogan, line) == swap


def test_a_word_that_no_brand_would_say_is_not_swapped_in(read):
    lines = bent("The power of dreams", read("Old prison reopens as a hotel"))
    assert "The power of hotels" in lines and not any("prison" in line for line in lines)


def test_a_slogan_does_not_jeer_at_a_loser(read):
    lines = bent("Bite into something juicy", read("Manager admits awful display in 4-0 defeat"))
    assert len(lines) > 5 and not any("awful" in line for line in lines)


def test_a_second_swap_is_shown_only_if_it_betters_the_first(read):
    own = OwnExpressions(["Nothing beats a good night's sleep"])
    reading = read("Grandmother swims the Channel at 71", "She took sixteen hours to reach France.")
    best = [line.candidate.text for line in own.best(reading, lambda line: True, 5, 0)]
    assert "Nothing beats a good night's swim" in best
    assert all(text.startswith("Nothing beats") for text in best if text.endswith("swim"))


def test_no_word_on_offer_is_grave_or_offensive():
    puns = {pun.new.lower() for listed in dictionary().values() for pun in listed}
    offered = puns | set(load_suggester().words)
    assert len(puns) > 5000 and not offered & grave_words()
    assert not [word for word in puns if all_found_in(word, "profane")]


@settings(max_examples=12, deadline=None, derandomize=True)
@example(["We're", "gonna", "make", "it"])
@example(["İyi", "coffee", "cannot", "wait"])
@example(["well-made", "<mask>", "things", "(mostly)"])
@given(st.lists(st.text(f"{ascii_letters}'-.é!", min_size=1, max_size=7), min_size=1, max_size=6))
def test_any_slogan_can_be_bent_and_keeps_its_names(read, said):
    slogan = " ".join(said)
    unchanged, *others = bent(slogan, read(CARS))
    assert unchanged == slogan and len({line.lower() for line in others}) == len(others)
    assert all(name in line for line in others for name in parsed(slogan).names)


@pytest.mark.parametrize("brand", ["iFixe", "Crumb & Kettle", "Zorbix"])
def test_a_brand_is_kept_as_it_is_written(read, brand):
    lines = bent(f"{brand} brings the morning to your door", read(CARS))
    assert len(lines) > 5 and all(brand in line for line in lines)


def test_a_brand_that_is_a_plain_word_is_kept_where_it_stands_alone(read):
    lines = bent("Bloom. Flowers for every door", read(CARS))
    assert len(lines) > 5 and all(line.startswith("Bloom. ") for line in lines)


@pytest.mark.parametrize(
    ("slogan", "title", "never"),
    [
        ("Finger lickin' good", "Waitress wins prize for her pies", "waitress"),
        ("Say it with flowers", "Jane Diaz wins prize for her pies", "with diaz"),
        ("The best a man can get", "Rovers lose again as keeper is sent off", "a rover"),
        ("The best a man can get", "Rovers lose again as keeper is sent off", "a keeper"),
    ],
)
def test_a_person_or_team_is_not_made_a_thing(read, slogan, title, never):
    lines = bent(slogan, read(title))
    assert len(lines) > 1 and not any(never in line.lower() for line in lines)


@pytest.mark.parametrize(
    "title",
    [
        "Schoolgirl wins chess title",
        "Amy Chen, 9, wins chess title",
        "Ten-year-old wins at chess",
        "Sheep joins school assembly",
    ],
)
def test_a_users_slogan_is_not_bent_to_a_childs_story(title):
    (result,) = bonmot.headlines(story=title, expression="Take me home tonight")
    assert not result.lines and "about a child" in result.skipped


def test_the_reader_is_told_of_a_pun_and_shown_where_a_word_came_from():
    story = Story("Dairy farmers get a new fund", "They are paid less for each litre of milk.")
    shown = prompt(story, "Every little helps", "Every litre helps")
    assert shown.endswith("Every litre helps (pun on little)") and "each litre of" in shown


def test_a_line_that_makes_sense_is_chosen_over_the_many_that_do_not(read, monkeypatch):
    monkeypatch.setattr("bonmot.headline.bending.write.LEAST", 1)
    own = OwnExpressions(["Let your roof pay the bills"])
    best = own.best(read(CARS), lambda line: True, 5, 0)
    assert re.search("cars? pay the bills", best[0].candidate.text)


def test_a_story_that_the_slogan_has_nothing_to_do_with_gets_no_line(read):
    own = OwnExpressions(["Gentle dentistry for nervous people"])
    assert not own.best(read("Council publishes its audited accounts"), lambda line: True, 5, 0)


def test_the_sifter_gives_what_the_trees_that_it_was_made_from_give():
    from sklearn.ensemble import GradientBoostingRegressor

    from bonmot.workshop.headlines.sifter import TREES, fit_sifter

    measures = np.random.default_rng(0).random((300, 2), np.float32)
    ratings = 1 + 2 * measures[:, 0] * (measures[:, 1] > 0.5)
    signs = [{"a": a, "b": b} for a, b in measures]
    expected = GradientBoostingRegressor(**TREES).fit(measures, ratings).predict(measures)
    rated = fit_sifter(signs, ratings).rate([{**found, "unknown": 9} for found in signs])
    assert rated == pytest.approx(expected, abs=1e-4)
