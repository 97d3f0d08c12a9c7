import numpy as np
import pytest

import bonmot
from bonmot.headline.bending.bends import bends
from bonmot.headline.bending.expression import parsed
from bonmot.headline.bending.pieces import pieces_of
from bonmot.headline.bending.prompt import prompt
from bonmot.headline.bending.starring import starring
from bonmot.headline.bending.write import OwnExpressions
from bonmot.headline.cast import Party
from bonmot.headline.story import Story

DIAZ, ROVERS = Party("Diaz", False, "Diaz", True), Party("Rovers", True, "Rovers")
CARS = "Carmaker sells its classic cars to raise cash"


def bent(slogan, reading):
    return [bend.text for bend in bends(parsed(slogan), pieces_of(reading), reading)]


@pytest.mark.parametrize(
    ("slogan", "party", "lines"),
    [
        ("We go the extra mile", DIAZ, ["Diaz goes the extra mile"]),
        ("We go the extra mile", ROVERS, ["Rovers go the extra mile"]),
        ("Stronger than you were on Monday", DIAZ, ["Stronger than Diaz was on Monday"]),
        ("Breathe out. You've arrived.", DIAZ, ["Breathe out. Diaz has arrived."]),
        ("The light of your life", ROVERS, ["The light of Rovers' life"]),
        ("Seize the day", DIAZ, ["Diaz seizes the day"]),
        ("Your life, your way", DIAZ, []),
    ],
)
def test_a_slogan_agrees_with_whoever_it_is_said_of(slogan, party, lines):
    assert [text for _, text, _ in starring(parsed(slogan), party)] == lines


def test_a_boast_is_not_said_of_a_loser(read):
    lines = bent("We go the extra mile", read("Arsenal 0-2 Chelsea: Visitors win the derby"))
    assert "Chelsea go the extra mile" in lines and not any("Arsenal go" in x for x in lines)


@pytest.mark.parametrize(
    ("slogan", "title", "line"),
    [
        ("The power of dreams", "Why the bee is good for farms", "The power of bees"),
        ("Let your roof pay the bills", CARS, "Let your classic cars pay the bills"),
        ("Tarts that never make it home", CARS, "Cars that never make it home"),
        ("Make your move.", "Jane Diaz is in talks with Rovers", "Make your move, Diaz."),
        ("The Power Of Dreams", CARS, "The Power Of Cars"),
        ("THE POWER OF DREAMS", CARS, "THE POWER OF CARS"),
    ],
)
def test_a_piece_of_the_story_goes_into_the_slogan(read, slogan, title, line):
    assert line in bent(slogan, read(title))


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
    ["Schoolgirl wins chess title", "Amy Chen, 9, wins chess title", "Ten-year-old wins at chess"],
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
    assert "cars pay the bills" in best[0].candidate.text


def test_a_story_that_the_slogan_has_nothing_to_do_with_gets_no_line(read):
    own = OwnExpressions(["Gentle dentistry for nervous people"])
    assert not own.best(read("Council publishes its audited accounts"), lambda line: True, 5, 0)


def test_the_sifter_gives_what_the_trees_that_it_was_made_from_give():
    from sklearn.ensemble import GradientBoostingRegressor

    from bonmot.workshop.headlines.bends import TREES, fit_sifter

    measures = np.random.default_rng(0).random((300, 2), np.float32)
    ratings = 1 + 2 * measures[:, 0] * (measures[:, 1] > 0.5)
    signs = [{"a": a, "b": b} for a, b in measures]
    expected = GradientBoostingRegressor(**TREES).fit(measures, ratings).predict(measures)
    rated = fit_sifter(signs, ratings).rate([{**found, "unknown": 9} for found in signs])
    assert rated == pytest.approx(expected, abs=1e-4)
