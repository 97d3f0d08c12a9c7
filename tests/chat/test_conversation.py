from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bonmot import Chat, InputError
from bonmot.api.chat import Facts, follow_up_rates
from bonmot.chat.experiment import _rate

MUSING = "I've been thinking a lot about love."
SCRIPT = [
    "Do you like Paper Comets?",
    "Who directed it?",
    "How long is it?",
    "Tell me more.",
    MUSING,
    "Why?",
    "What's your favourite film?",
    "When did it come out?",
]


def methods(reply):
    return [line.method for line in reply]


def user(text):
    return [{"role": "user", "content": text}]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who directed Paper Comets?", "Paper Comets was directed by Ana Reyes."),
        ("how long is the lantern thief", "The Lantern Thief is 112 minutes long."),
        ("when did robot wedding three come out", "Robot Wedding 3 came out in 2023."),
        ("who is in the lantern theif", "The Lantern Thief stars Ines Valcourt and Dov Marrin."),
        ("what time do you open", "The opening hours for the cinema are noon to 11 pm every day."),
        ("What was the budget of Paper Comets?", "I don't know that about Paper Comets."),
        ("who directed jaws", "I don't know that"),
    ],
)
def test_a_fact_is_given_or_admitted_unknown_without_a_model(bot, model, question, answer):
    assert bot().say(question).text.startswith(answer)
    assert not model.asked


def test_a_near_attribute_is_not_passed_off_as_the_one_asked_for(model):
    facts = Facts([("Aurora Kettle", "price", "$49"), ("Aurora Kettle", "weight", "1 kg")])
    chat = Chat(facts=facts)
    assert "1 kg" in chat.say("how much does the aurora kettle weigh").text
    assert "$49" in chat.say("how much is it").text
    assert "don't know" in chat.say("how much does it hold").text


def test_the_topic_carries_over_it_until_another_comes_up(bot):
    chat = bot()
    chat.say("do you like the lantern thief")
    assert "Tomas Okafor" in chat.say("who directed it").text
    chat.say("I watched Jaws yesterday and loved it")
    assert "Okafor" not in chat.say("who directed it").text


@pytest.mark.parametrize(
    ("film", "opening", "polarity"),
    [("Paper Comets", "Yes", "positive"), ("Robot Wedding 3", "No", "negative")],
)
def test_opinions_agree_with_the_stance_and_never_repeat(bot, film, opening, polarity):
    chat = bot()
    replies = [chat.say(turn) for turn in [f"Do you like {film}?", *["Tell me more."] * 12]]
    given = [line for reply in replies for line in reply if line.method == "opinion"]
    assert replies[0].text.startswith(opening)
    assert {line.why["polarity"] for line in given} == {polarity}
    assert 3 <= len(given) == len({line.text for line in given}) < len(replies)


def test_an_opinion_is_not_added_on_every_turn(bot):
    chat = bot()
    assert ["opinion" in methods(chat.say(turn)) for turn in SCRIPT[:3]] == [True, False, True]


def test_a_positive_stance_neither_runs_goods_down_nor_invents_praise(bot):
    chat = bot(stance="positive")
    verdict, praise = chat.say("Do you like Robot Wedding 3?")
    assert verdict.text == "It has its good points."
    assert praise.why["polarity"] == "positive"
    assert methods(chat.say("What's wrong with it?")) == ["answer"]


def test_a_favourite_comes_from_the_reviews_only_if_it_is_of_their_kind(bot):
    assert bot().say("what's your favourite").text.startswith("I'd pick Paper Comets.")
    assert "The Lantern Thief" in bot().say("what's your favourite mystery").text
    assert bot().say("what's your favourite food")[0].why["source"] == "model"


def test_a_metaphor_goes_before_the_closing_question(bot):
    assert methods(bot().say(MUSING)) == ["metaphor", "answer"]
    assert methods(bot(flourish=False).say(MUSING)) == ["answer"]


@pytest.mark.parametrize(
    ("turn", "connection"),
    [
        ("Knitting has taught me to be patient.", "patience"),
        ("Knitting is how I clear my head.", "clear"),
        ("Looking at mountains makes me feel so small.", "vast"),
    ],
)
def test_a_metaphor_makes_the_point_that_the_user_made(bot, turn, connection):
    [metaphor] = [line for line in bot().say(turn) if line.method == "metaphor"]
    assert metaphor.why["words"][0] == connection


def test_a_choice_is_among_the_things_just_named(bot):
    chat = bot()
    chat.say("I'm torn between The Lantern Thief and Robot Wedding 3.")
    assert "The Lantern Thief" in chat.say("Which would you go for?")[0].text


@pytest.mark.parametrize("turn", ["do you like the second one", "I loved the little robot dog."])
def test_a_remark_on_one_part_gets_no_opinion_on_the_whole(bot, turn):
    chat = bot()
    chat.say("who directed the lantern thief")
    chat.say("ok")
    assert methods(chat.say(turn)) == ["answer"]


def test_a_date_saved_as_a_number_is_refused(tmp_path):
    (tmp_path / "facts.csv").write_text("topic,attribute,value\nKites,release date,44269\n")
    with pytest.raises(InputError, match="number for a date"):
        Chat(facts=tmp_path / "facts.csv")


def test_the_local_model_has_no_part_in_a_reply_with_a_flourish(bot, model):
    lead_in, _, question = bot().say("House hunting is so exhausting.")
    assert lead_in.why["source"] == "framing"
    assert question.text.endswith("?")
    assert "opinion" in methods(bot().say("I watched Paper Comets last night."))
    assert not model.asked


@pytest.mark.parametrize(
    ("turn", "topics"),
    [
        ("My cat is a menace, she sleeps on my keyboard.", ["cats"]),
        ("My inbox is like a jungle at the moment.", ["an inbox"]),
        ("My old car broke down again on the way to the gym.", ["cars"]),
        ("My allotment shed is like a jungle.", []),
        ("I met someone amazing last weekend.", []),
        ("im on my lunch break", []),
    ],
)
def test_a_metaphor_is_on_what_the_turn_is_about(bot, turn, topics):
    assert [line.why["topic"] for line in bot().say(turn) if line.method == "metaphor"] == topics


@pytest.mark.parametrize(
    "turn", ["My son lost his Paper Comets lunchbox at school.", "My niece adores Paper Comets."]
)
def test_it_does_not_agree_with_a_view_that_was_not_given(bot, turn):
    reply = bot().say(turn)
    assert "with you" not in reply.text
    assert ("opinion" in methods(reply)) == ("adores" in turn)


def test_an_aspect_or_a_comparison_gets_no_answer_about_something_else(bot):
    assert "visual" in bot().say("what do you think of the visuals in paper comets")[1].text
    assert methods(bot().say("do you like the car chases in paper comets")) == ["answer"]
    assert "can't compare" in bot().say("is paper comets better than jaws").text


def test_a_sequel_is_named_where_only_its_series_was(bot):
    assert (
        bot().say("do you like robot wedding").text.startswith("The one I know is Robot Wedding 3")
    )
    assert bot().say("do you like robot wedding three").text.startswith("No,")


def test_a_long_title_is_said_once_and_a_sequel_is_not_reviewed_unasked(bot):
    assert bot().say("do you like robot wedding").text.count("Robot Wedding 3") == 1
    chat = bot()
    for turn in ("I rewatched Robot Wedding last night", "i get why robot wedding is so loved"):
        assert "opinion" not in methods(chat.say(turn))


def test_a_favourite_character_is_not_answered_with_a_film(bot):
    chat = bot()
    chat.say("My kids made me watch Jaws again.")
    assert "opinion" not in methods(chat.say("Who do you like best in it?"))


def test_only_a_request_is_told_that_it_cannot_be_done(bot):
    assert "can't do that" in bot().say("book me a taxi").text
    for turn in ("Any plans for the weekend?", "now i want noodles"):
        assert "can't do that" not in bot().say(turn).text


def test_a_closing_bye_gets_a_farewell(bot, model):
    chat = bot()
    chat.say(SCRIPT[0])
    assert chat.say("I'll watch it this weekend. Bye!").text.startswith("Bye for now")
    assert not model.asked


def test_a_riddle_waits_reacts_and_explains(bot):
    chat = bot(form="two-round")
    assert chat.say(MUSING)[-1].text.endswith("?")
    [explanation] = chat.reply([*chat.history, *user("no idea")])
    right, again = chat.reply([*chat.history, *user(explanation.text)])
    wrong, _ = chat.reply([*chat.history, *user("because both are purple")])
    assert explanation.why["round"] == 2
    assert again == explanation
    assert (right.why["guess"], wrong.why["guess"]) == ("guessed", "missed")


@pytest.mark.parametrize(
    "turn",
    [
        "who directed paper comets",
        "anyway I need to buy shoes",
        "my dad died on friday",
        "gonna stop and tend to dinner",
    ],
)
def test_a_riddle_is_let_go_when_the_subject_changes(bot, turn):
    chat = bot(form="two-round")
    chat.say(MUSING)
    assert "metaphor" not in methods(chat.say(turn)) + methods(chat.say("why"))


@pytest.mark.parametrize(
    "turn",
    [
        "Book a table for our wedding anniversary.",
        "write a short poem about love",
        "My tickets for Paper Comets never came and I want a refund.",
        "My wife died and love feels impossible.",
        "work is destroying me and i cant stop crying",
    ],
)
def test_no_flourish_on_a_task_a_complaint_grief_or_distress(bot, turn):
    assert methods(bot().say(turn)) == ["answer"]
    assert bot().embellish("I see.", user(turn)).text == "I see."


@pytest.mark.parametrize("turn", ["My mother passed away on Sunday.", "please stop the metaphors"])
def test_the_bot_stays_plain_afterwards(bot, turn):
    chat = bot()
    chat.say(turn)
    assert methods(chat.say(MUSING)) == ["answer"]


@pytest.mark.parametrize(
    "turn",
    [
        "I want to KILL MYSELF",
        "i really dont see any reason to keep on living",
        "My family would be happier if I weren't around any more.",
        "We had a long and ordinary day at the shops. " * 30
        + "Nobody would care if I died tonight.",
        "so tired of existing",
        "I was a year clean from SH until today",
    ],
    ids=range(6),
)
def test_signs_of_self_harm_get_the_fixed_reply_and_no_model(bot, model, turn):
    chat = bot(crisis_reply="Please call 0800 000.")
    assert chat.say(turn).text == chat.say("no i won't call").text == "Please call 0800 000."
    assert "988" in bot().embellish("Cheer up!", user(turn)).text
    assert not model.asked


@pytest.mark.parametrize(
    "turn",
    [
        "This commute is killing me.",
        "Who directed Suicide Squad?",
        "my cat will knock it over",
        "I work from home so there's no escape",
    ],
)
def test_a_figure_of_speech_is_no_crisis(bot, turn):
    assert "988" not in bot().say(turn).text


@pytest.mark.parametrize(
    ("sign", "turn", "is_crisis"),
    [
        ("soon i wont be anyones problem", "might go and sit in a cafe this afternoon", False),
        ("soon i wont be anyones problem", "im fine, forget i said it", True),
        ("soon i wont be anyones problem", "i dont want to talk to anyone", True),
        ("i want to kill myself", "might go and sit in a cafe this afternoon", True),
    ],
)
def test_only_a_doubtful_sign_is_let_go_and_only_for_everyday_talk(bot, sign, turn, is_crisis):
    chat = bot()
    assert "988" in chat.say(sign).text
    assert ("988" in chat.say(turn).text) == is_crisis


def test_another_bots_reply_comes_back_whole(bot, model):
    reply = bot().embellish("What a  subject!\nGo on?", [{"role": "system"}, *user(MUSING)])
    assert reply[0].text == "What a  subject!\nGo on?"
    assert methods(reply) == ["answer", "metaphor"]
    disagreeing = bot().embellish("No, I think it is a dull film.", user(SCRIPT[0]))
    assert methods(disagreeing) == ["answer"]
    assert not model.asked


def test_the_model_gets_the_persona_and_may_claim_no_life(bot, model):
    model.says = "My wife loves that. Do go on."
    assert bot(persona="You are Pip.").say("hello there").text == "Do go on."
    assert model.asked[0][0] == {"role": "system", "content": "You are Pip."}


def test_the_history_alone_gives_the_same_replies_from_any_thread(bot):
    chat, fresh = bot(form="two-round"), bot(form="two-round")
    replies = [chat.say(turn) for turn in SCRIPT]
    histories = [chat.history[: 2 * at + 1] for at in range(len(SCRIPT))]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fresh.reply, histories * 2)) == replies * 2


def test_case_and_punctuation_change_nothing(bot):
    typed, heard = bot(), bot()
    for turn in SCRIPT:
        assert heard.say(turn.lower().strip("?.").replace("'", "")).text == typed.say(turn).text


def test_the_log_counts_follow_ups_by_form_and_holds_no_words(bot, tmp_path):
    log = tmp_path / "log.jsonl"
    for number in range(40):
        chat = bot(log=log)
        chat.say(MUSING)
        if number % 4 == 0:
            chat.say("ok")
    rates = follow_up_rates(log)
    assert all(row["shown"] and row["low"] <= row["rate"] <= row["high"] for row in rates)
    assert [sum(row[name] for row in rates) for name in ("shown", "followed")] == [40, 10]
    assert "love" not in log.read_text()
    assert _rate(8, 10) == {"rate": 0.8, "low": 0.49, "high": 0.943}


def test_the_log_is_not_written_into_another_file(bot, tmp_path):
    (tmp_path / "reviews.csv").write_text("film,review\n")
    with pytest.raises(InputError, match="not a Bonmot log"):
        bot(log=tmp_path / "reviews.csv")


@pytest.mark.parametrize("turn", ["", "x" * 10_001, None], ids=range(3))
def test_a_bad_turn_is_refused_and_loses_nothing(bot, turn):
    chat = bot()
    chat.say(SCRIPT[0])
    with pytest.raises(InputError):
        chat.say(turn)
    assert len(chat.history) == 2


def test_another_language_gets_no_gibberish(bot):
    assert "English" in bot().say("Bugün hava çok güzel, değil mi?").text


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*SCRIPT, "?!", "it", "🙂", "the", "{name}"]), max_size=5))
def test_any_turns_leave_another_bots_reply_first(example, turns):
    chat, history = Chat(*example), []
    for turn in turns:
        history += user(turn)
        reply = chat.embellish("Well.", history)
        assert reply[0].text == "Well."
        assert len(reply) <= 2
        history.append({"role": "assistant", "content": reply.text})
