"""Inputs that trip tools of this kind, each as a user meets it. One test stands for one kind."""

import csv
import io
import re
import socket

import pytest

import bonmot
from bonmot import InputError
from bonmot.headline import fetch
from bonmot.language import sounds
from bonmot.opinion import load_reviews


def said(result):
    assert result.lines, result.skipped
    return [line.text for line in result]


def slogans(*brief, **options):
    return said(bonmot.slogans(*brief, **options))


def story(title, **options):
    [result] = bonmot.headlines(story=title, **options)
    return result


def opinions(tmp_path, text):
    (tmp_path / "reviews.csv").write_text(text, "utf-8")
    return bonmot.opinions(load_reviews(tmp_path / "reviews.csv", keep_index=False))


def feed(tmp_path, title, summary=""):
    item = f"<item><title>{title}</title><description><![CDATA[{summary}]]></description></item>"
    (tmp_path / "feed.xml").write_text(
        f'<rss version="2.0"><channel>{item}</channel></rss>', "utf-8"
    )
    [result] = bonmot.headlines(tmp_path / "feed.xml")
    return result


@pytest.fixture
def printed(monkeypatch, capsys):
    """What a command prints, without the cost of a new process."""
    from bonmot.cli.commands import app

    monkeypatch.setattr("bonmot.cli.run.leave_out_torch", lambda: None)

    def run(*arguments):
        app(list(map(str, arguments)), standalone_mode=False)
        return capsys.readouterr().out

    return run


def everything_about(concept):
    lines = [*slogans(concept, "reliable", n=100), *said(bonmot.metaphors(concept))]
    return "\n".join(lines).lower()


@pytest.mark.parametrize("phrase", ["a unicycle", "an hourglass", "an MRI scan"])
def test_a_and_an_go_by_sound(phrase):
    article, concept = phrase.split(" ", 1)
    assert set(re.findall(rf"(?i)\b(an?) {concept}", everything_about(concept))) == {article}


@pytest.mark.parametrize(
    ("concept", "right", "wrong"),
    [
        ("luggage", "luggage is", r"\b(an?|every) luggage(?! \w)|luggages|our luggage are"),
        ("jeans", "jeans are", r"\b(an?|every) jeans(?! \w)|our jeans (is|has)\b|jeanses"),
        ("bed and breakfast", "breakfast is", r"beds and breakfast|and breakfast (are|have)\b"),
    ],
)
def test_mass_plural_only_and_compound_nouns(concept, right, wrong):
    lines = everything_about(concept)
    assert right in lines and not re.search(wrong, lines)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ((" Coffee Shop ", "ECO-FRIENDLY"), ("coffee shop", "eco-friendly")),
        (("café", "colourful"), ("cafe", "colorful")),
        (("car", "elegance"), ("car", "elegant")),
    ],
)
def test_words_as_people_type_them(typed, clean):
    assert [line.replace("é", "e") for line in slogans(*typed)] == slogans(*clean)


@pytest.mark.parametrize("job", [bonmot.slogans, bonmot.metaphors])
def test_a_misspelling_is_named_and_corrected(job):
    with pytest.raises(InputError, match=r'"elegnat".*"elegant"'):
        job("car", "elegnat")


def test_an_unknown_concept_needs_a_description():
    with pytest.raises(InputError, match="--about"):
        bonmot.slogans("Zorbix", "fast")
    assert len(slogans("Zorbix", "fast", about="We deliver parcels by bicycle.")) == 10


@pytest.mark.parametrize("brand", ["iFixe", "B&Q", "O'Neill's"])
def test_a_brand_keeps_its_spelling(brand):
    lines = " ".join(slogans("hardware store", "friendly", brand=brand, n=30))
    assert set(re.findall(rf"(?i){re.escape(brand)}(?:'s|\w*)", lines)) - {"iFixe's", "B&Q's"} == {
        brand
    }


def test_a_banned_word_takes_its_forms_with_it_and_no_others():
    from bonmot.critic.limits import Limits

    assert Limits.of(avoid="cheap").broken_by("Cheaper by the day.")
    assert all("start" in line.lower() for line in slogans("coffee", avoid="art", include="start"))


def test_an_innocent_substring_is_not_profane():
    assert any("cocktail" in line.lower() for line in slogans("cocktail", "elegant"))
    assert any("assistant" in line.lower() for line in slogans("virtual assistant", "helpful"))
    assert "Sensitive" not in (story("Shop assistant wins cocktail contest").skipped or "")


def test_a_limit_leaves_whole_lines():
    lines = slogans("coffee shop", "cozy", max_chars=30)
    assert len(lines) == 10
    assert all(len(line) <= 30 and re.search(r'\w[.?!]"?$', line) for line in lines)


@pytest.mark.parametrize("review", ["It isn’t good", "It isn't good"])
def test_curly_quotes(tmp_path, review):
    [line] = opinions(tmp_path, f"product,review\nKettle,{review}\n")
    assert line.why["polarity"] == "negative"


def test_a_negated_complaint_is_not_negative(tmp_path):
    reviews = [
        "No rattles, nothing to complain about",
        "It has no rattles, nothing to complain about",
    ]
    found = opinions(tmp_path, "product;review\n" + "".join(f"Kettle;{r}\n" for r in reviews))
    assert {line.why["polarity"] for line in found} == {"positive"}


def test_a_rhyme_needs_the_stress():
    assert sounds.rhymes("free", "tree") and not sounds.rhymes("happy", "tree")
    assert "rhyme" in bonmot.score("Free as a tree.")[0].why["sounds"]
    assert "rhyme" not in bonmot.score("Happy as a tree.")[0].why["sounds"]


def keywords(result):
    return " | ".join(result.understood["keywords"]).lower()


def test_title_case_does_not_make_a_verb_a_name():
    found = story("Harbour Bank Invests In Otter Robotics").understood["keywords"]
    assert "invest" in found and not any("invests" in word.lower() for word in found)


def test_the_publisher_is_not_a_keyword():
    found = keywords(story("Ferry fares frozen - Coast Herald"))
    assert "ferry" in found and not re.search("coast|herald", found)


def test_html_in_a_feed(tmp_path):
    summary = '<p>The shop will sell bread.</p><img src="loaf.png" alt="">'
    result = feed(tmp_path, "M&amp;S opens a bakery", summary)
    assert result.input["title"] == "M&S opens a bakery"
    assert result.input["description"] == "The shop will sell bread."
    assert not re.search(r"\b(amp|p|img|src|png)\b", keywords(result))


def test_a_tragedy_with_no_violent_word():
    result = story("Town marks ten years since Grenfell")
    assert not result.lines and result.skipped.startswith("Sensitive")


def test_a_violent_word_with_no_tragedy():
    assert story("Underdogs kill off title race").lines


def test_a_silent_server(monkeypatch):
    assert fetch.SECONDS < 15
    monkeypatch.setattr(fetch, "SECONDS", 0.2)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        pytest.raises(InputError, match="timed out"),
    ):
        bonmot.headlines(f"http://127.0.0.1:{server.getsockname()[1]}/feed")


def test_other_languages_are_skipped(tmp_path):
    news = feed(tmp_path, "Governo anuncia novas medidas para a habitação")
    review = opinions(
        tmp_path, "product,review\nKettle,Bu ürün gerçekten çok güzel ve kullanışlı.\n"
    )
    for result in (news, review):
        assert not result.lines and "English" in result.skipped


def test_a_spreadsheet_export_gives_the_clean_result(tmp_path, printed):
    review = "It boils quickly and it is very quiet."
    export = f"\ufeffOur reviews;\r\n;\r\nProduct;Review Text\r\n\r\nKettle;{review}\r\n"
    clean = said(opinions(tmp_path, f"product,review\nKettle,{review}\n"))
    assert said(opinions(tmp_path, export)) == clean

    (tmp_path / "clean.csv").write_text("concept,property\ncar,fast\n")
    (tmp_path / "export.csv").write_text("Briefs;\n\nConcept;Property\n;\ncar;fast\n", "utf-8-sig")
    clean = printed("slogan", "--batch", tmp_path / "clean.csv")
    assert "10." in clean and printed("slogan", "--batch", tmp_path / "export.csv") == clean


def test_a_formula_opens_as_text(printed):
    table = printed("slogan", "car", "fast", "--brand", "=SUM(A1)", "--format", "csv")
    cells = [cell for row in csv.reader(io.StringIO(table)) for cell in row]
    assert "'=SUM(A1)" in cells and not any(cell.startswith("=") for cell in cells)
