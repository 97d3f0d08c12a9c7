import pytest

from bonmot.headline.angles import angles
from bonmot.headline.events import events
from bonmot.headline.written import written_lines


def sides(reading):
    return [
        [party.name for party in side] for side in (reading.contest.winners, reading.contest.losers)
    ]


@pytest.mark.parametrize(
    "title",
    [
        "Everton 0-2 Chelsea: Late goals settle it",
        "Chelsea beat Everton to go top",
        "Everton beaten at home as Chelsea win again",
    ],
)
def test_a_winner_never_gets_a_losers_line(title, read):
    reading = read(title)
    assert sides(reading) == [["Chelsea"], ["Everton"]]
    assert {(a.event, a.party.name) for a in angles(reading) if a.event in ("win", "lose")} == {
        ("win", "Chelsea"),
        ("lose", "Everton"),
    }
    texts = {line.text for line in written_lines(reading)}
    assert "Net loss for Everton" in texts
    assert not {"Net loss for Chelsea", "Chelsea get the blues", "All hail Everton"} & texts


def test_whoever_ends_a_losing_run_has_won(read):
    reading = read("Chelsea end losing run despite red card against Everton")
    assert sides(reading) == [["Chelsea"], []] and "lose" not in reading.events


def test_to_be_sent_off_is_no_success(read):
    assert sides(read("Rovers lose 5-0 as keeper Diaz is sent off"))[0] == []


def test_the_sacked_and_not_the_sacker_gets_the_chop(read):
    texts = {line.text for line in written_lines(read("Watford sack manager Quill after defeat"))}
    assert "Quill gets the chop" in texts
    assert not any(text.startswith("Watford get") for text in texts)


def test_what_is_denied_or_only_asked_is_not_stated(read):
    def reopenings(title):
        lines = written_lines(read(title))
        return {line.text for line in lines if line.source == "Back to school"}

    assert reopenings("Schools reopen on Monday") == {"Back to school"}
    assert reopenings("Schools could reopen on Monday") == {"Back to school?"}
    assert not reopenings("Schools will not reopen on Monday")


def test_title_case_does_not_make_a_verb_a_name(read):
    reading = read("Harbour Bank Invests In Otter Robotics")
    assert not any("nvests" in name.text for name in reading.names)
    assert ("invest", "verb") in {(word.lemma, word.pos) for word in reading.words}


def test_the_publisher_is_not_a_keyword(read):
    keywords = read("Ferry fares frozen - Coast Herald").understood()["keywords"]
    assert "ferry" in keywords and not any("herald" in word.lower() for word in keywords)


def test_keywords_take_in_kin_aliases_and_kinds(read):
    reading = read("Singer Ana Quill buys a bicycle in Paris", aliases={"quill": ["Queen Q"]})
    found = {(keyword.lemma, keyword.origin) for keyword in reading.keywords}
    assert {("bicycle", "title"), ("bike", "synonym"), ("Queen Q", "alias")} <= found
    assert {"derived", "kind"} <= {origin for _, origin in found}


def test_a_country_is_not_the_thing_that_shares_its_name(read):
    assert not {"turkey", "chicken"} & set(read("Gowns ordered from Turkey arrive late").topics)


def test_what_happens_to_a_firms_sales_happens_to_the_firm(read):
    assert read("Ryanair passenger numbers climb").clauses[0].subject.name == "Ryanair"


def test_one_who_praises_is_not_the_one_praised(read):
    (clause,) = read("Solskjaer praises 'deadly' Greenwood").clauses
    assert clause.theme(events()["praise"]) is None
