from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bonmot import InputError, slogans
from bonmot.critic.screen import numbers

SOURDOUGH = "We are a bakery making slow sourdough from stoneground rye, fresh every morning."
CUPCAKES = "A playful bakery of colorful cupcakes and birthday cakes for busy parents."
COURIER = "Zippa is a bike courier. We deliver your parcels within twenty minutes."
PAGE = f"""Home | About | Shop | Contact
<h1>WELCOME TO OUR WORLD</h1>
{SOURDOUGH}
This site uses cookies. All rights reserved. https://example.com/privacy"""


def texts(**options):
    return [line.text for line in slogans(**options)]


def test_a_line_and_a_pasted_page_name_the_same_product():
    line, page = (slogans(about=text).understood["concept"] for text in (SOURDOUGH, PAGE))
    assert line == page
    assert line in ("bakery", "sourdough")


@pytest.mark.parametrize(
    ("about", "brand", "product"),
    [
        ("Lumo makes reading lamps that never flicker.", "Lumo", "lamp"),
        ("We offer savings, car loans and mortgages.", "Harbor Credit Union", "credit union"),
        (
            "Kite replaces broken shop windows overnight, so you open on time. No call-out fee.",
            "Kite",
            "window",
        ),
        ("We rewire older houses and replace fuse boxes.", "", "electrician"),
    ],
)
def test_the_product_is_found_whether_or_not_it_is_named(about, brand, product):
    assert product in slogans(about=about, brand=brand).understood["concept"]


def test_what_a_business_mends_is_not_what_it_sells():
    about = "We replace broken shop windows and fix warped doors."
    assert not {"broken shop windows", "warped doors"} & {
        *slogans(about=about).understood.get("words", ())
    }


def test_two_bakeries_get_different_lines():
    assert len(set(texts(about=SOURDOUGH)) & set(texts(about=CUPCAKES))) <= 3


def test_flags_override_what_was_read():
    understood = slogans("bread", "hearty", about=SOURDOUGH).understood
    assert (understood["concept"], understood["properties"]) == ("bread", ["hearty"])


def test_an_unknown_concept_with_a_description_is_the_brand():
    lines = [line.text for line in slogans("Zippa", about=COURIER)]
    assert len(lines) == 10
    assert any("Zippa" in line for line in lines)


def test_a_benefit_is_used_and_no_number_is_added():
    lines = texts(about=COURIER, brand="Zippa", preset="google-description")
    assert sum("twenty minutes" in line for line in lines) >= 5
    assert all(len(line) <= 90 and numbers(line) <= {"20"} for line in lines)


def test_a_denied_quality_is_not_taken_up():
    about = "Our hotel is not cheap or fancy, but it is quiet."
    assert slogans(about=about).understood["properties"][0] == "quiet"


@pytest.mark.parametrize(
    ("about", "cause"),
    [
        ("Vendemos pão fresco feito à mão todas as manhãs.", "English"),
        ("... 123 ...", "no words"),
        ("bread " * 20_000, "characters"),
    ],
    ids=["portuguese", "wordless", "huge"],
)
def test_an_unusable_description_is_refused(about, cause):
    with pytest.raises(InputError, match=cause):
        slogans(about=about)


def test_the_shipped_t5_writes_five_distinct_lines_with_the_brand_exact():
    about = COURIER.replace("Zippa", "zIPP&Co")
    options = {"about": about, "brand": "zIPP&Co", "method": "t5", "n": 5}
    lines = texts(**options)
    assert len(set(lines)) == 5
    assert any("zIPP&Co" in line for line in lines)
    assert not any("BRAND" in line for line in lines)
    assert lines == texts(**options)


pieces = [*f"{SOURDOUGH} {COURIER} - , % & ( ) / ? no with that 24/7".split(), "\n"]


@given(st.lists(st.sampled_from(pieces), max_size=25).map(" ".join))
def test_any_jumble_gives_lines_or_a_message(about):
    try:
        lines = texts(about=about, n=3)
    except InputError as error:
        assert "--about" in str(error)
    else:
        assert len(lines) == 3
        assert not any(mark in line for line in lines for mark in "{}[]")


def test_a_brand_that_cannot_fit_is_noted_and_a_phrase_is_not_halved():
    about = "We are a small bike repair shop. We do same day repairs and sell refurbished bikes."
    result = slogans(about=about, brand="Spoke & Wheel Cycles", preset="google-headline")
    assert "day repairs" not in result.understood["words"]
    assert 'No good line has room for "Spoke & Wheel Cycles"' in " ".join(result.notes)


def test_a_house_style_is_ranked_by_the_description_and_never_copies_it(monkeypatch):
    about = "We are a small bike repair shop."
    written = {f'"{about}"': -0.1, "Wiring. Sorted.": -0.1, "'Bikes. Sorted.'": -0.5}
    model = SimpleNamespace(write=lambda *_: [written])
    monkeypatch.setattr("bonmot.slogan.t5.load_slogan_model", lambda _: model)
    result = slogans(about=about, model="house-style", n=3)
    assert [line.text for line in result] == ["Bikes. Sorted.", "Wiring. Sorted."]
