import csv

import pytest

from bonmot import Chat
from bonmot.api.opinions import load_reviews

KETTLE = [
    "Love my Brewster. The lid is easy to open with one hand.",
    "This Brewster is great. The lid is so easy to open.",
    "Love my Brewster! The handle gets uncomfortably hot.",
    "Love my Brewster. The design is elegant, sturdy and beautifully simple.",
]
TOASTER = [
    "Love my Crispo. The slots are wide enough for thick bagels.",
    "This Crispo is great. The dial is flimsy and hard to read.",
    "Love my Crispo. The finish is gorgeous and wipes clean in seconds.",
]


@pytest.fixture(scope="module")
def reviews(tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "export.csv"
    rows = [(finish, text) for finish in ("Black Gloss", "White Gloss") for text in KETTLE]
    rows += [("Two Slice", text) for text in TOASTER]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("variation", "review"), *rows])
    return load_reviews(path, keep_index=False)


@pytest.fixture
def shop(reviews, model):
    return lambda **options: Chat(reviews, **options)


def test_a_question_is_answered_from_the_reviews_on_that_point(shop):
    assert "bagels" in shop().say("are the slots wide enough for bagels")[1].text
    assert "lid" in shop().say("lid easy?")[1].text
    assert "hot" in shop().say("does the handle get hot?")[1].text


def test_a_positive_stance_quotes_no_complaint_and_denies_none(shop):
    [answer] = shop(stance="positive").say("does the handle get hot?")
    assert "seller" in answer.text


def test_variants_are_one_product_and_it_asks_which_product(shop):
    chat = shop()
    assert chat.say("is it any good").text == "Which one do you mean: the Brewster or the Crispo?"
    reply = chat.say("the brewster")
    assert reply.understood["topic"] == "Brewster"
    assert [line.method for line in reply] == ["answer", "opinion"]
    assert "bagels" not in chat.say("are the slots wide enough for bagels").text


@pytest.mark.parametrize(
    "turn",
    [
        "hi",
        "does it work with my smart plug",
        "can it make soup?",
        "how does it compare to the Boilmaster",
        "can i return it if i dont like it",
        "its a present for my husband",
        "thanks, i think ill get one",
    ],
)
def test_the_local_model_is_not_asked_about_the_goods(shop, model, turn):
    assert [line.why["source"] for line in shop().say(turn)] == ["stock"]
    assert not model.asked


def test_reviews_of_one_film_make_no_shop(tmp_path, model):
    (tmp_path / "one.csv").write_text(
        "review\nThe film is a warm and funny adventure for children.\n"
    )
    assert Chat(tmp_path / "one.csv").say("hi").text == model.says


def test_other_talk_goes_on_as_usual(shop, model):
    assert shop().say("We drove up the coast yesterday.").text == model.says
