import pytest

from bonmot.chat.phrases import phrase
from bonmot.chat.points import all_points

SAD = ("weary", "vexed", "hard")


def metaphors(reply):
    return [line for line in reply if line.method == "metaphor"]


def test_every_talking_point_names_likenesses_and_a_lead_in_that_exist():
    for point in all_points():
        assert len(point.metaphors) >= len(point.likenesses.split()), point
        assert point.reaction == "-" or phrase(f"lead_{point.reaction}")
        assert point.question.endswith("?"), point


@pytest.mark.parametrize(
    ("turn", "connection"),
    [
        ("It has been raining for a fortnight and I'm sick of it.", "linger"),
        ("I love listening to the rain at night.", "hush"),
        ("me and my brother had a stupid argument", "tug"),
        ("lying awake again, my mind won't stop", "awake"),
    ],
)
def test_the_metaphor_follows_what_is_said_of_the_topic(bot, turn, connection):
    [metaphor] = metaphors(bot().say(turn))
    assert metaphor.why["words"][0] == connection


def test_the_question_is_the_points_own(bot):
    assert bot().say("my dog is always thrilled to see me")[-1].text == "What's yours called?"


def test_a_pleasure_gets_no_sympathy(bot):
    text = bot().say("I really love my long commute").text
    assert "rerun" not in text
    assert not any(phrase(f"lead_{mood}", "", "x" * at) in text for at in range(3) for mood in SAD)


@pytest.mark.parametrize(
    "turn", ["My allotment shed is like a sauna.", "The kids are driving me mad, gotta go, bye"]
)
def test_no_metaphor_on_a_word_in_passing_or_on_a_farewell(bot, turn):
    assert not metaphors(bot().say(turn))
