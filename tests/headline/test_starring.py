import pytest

from bonmot.headline.cast import Party
from bonmot.headline.own import OwnExpressions
from bonmot.headline.bending.starring import starring
from bonmot.language.parser import load_parser

DIAZ, ROVERS = Party("Diaz", False, "Diaz", True), Party("Rovers", True, "Rovers")


@pytest.mark.parametrize(
    ("slogan", "party", "lines"),
    [
        ("Because you're worth it", DIAZ, ["Because Diaz is worth it"]),
        ("We go the extra mile", DIAZ, ["Diaz goes the extra mile"]),
        ("We go the extra mile", ROVERS, ["Rovers go the extra mile"]),
        ("The light of your life", ROVERS, ["The light of Rovers' life"]),
        ("Seize the day", DIAZ, ["Diaz seizes the day"]),
        ("We care because you do", DIAZ, []),
        ("Let's go places", DIAZ, []),
    ],
)
def test_a_slogan_agrees_with_whoever_it_is_said_of(slogan, party, lines):
    assert [text for _, text, _ in starring(load_parser()(slogan), party)] == lines


def test_a_boast_is_not_said_of_a_loser(read):
    own = OwnExpressions(["We go the extra mile"])
    lines = [line.text for line in own.lines(read("Arsenal 0-2 Chelsea: Visitors win the derby"))]
    assert "Chelsea go the extra mile" in lines and not any("Arsenal go" in x for x in lines)


def test_a_storys_subject_takes_the_place_of_the_slogans(read):
    lines = OwnExpressions(["The power of dreams"]).lines(read("Why the bee is good for farms"))
    assert "The power of bees" in [line.text for line in lines]
