import pytest

from bonmot import InputError
from bonmot.headline.bending.suggester import load_suggester, swapping
from bonmot.headline.story import Story
from bonmot.workshop.headlines.bends import measured, reader_lessons, train_judge
from bonmot.workshop.headlines.bent_ratings import PASSED_OVER, Rated, read_rated
from bonmot.workshop.headlines.suggester import swap_lessons, train_suggester

CARS = Story("Carmaker sells its classic cars to raise cash")
SLOGAN = "Old books, new readers"


def test_each_of_two_swaps_is_taught_with_the_other_made():
    lessons = swap_lessons(Rated(CARS, SLOGAN, "Old cars, new owners", 5, True))
    assert [(blank, words) for blank, words, _ in lessons] == [
        (swapping(CARS, "Old books, new owners", "books"), ["cars"]),
        (swapping(CARS, "Old cars, new readers", "readers"), ["owners"]),
    ]


@pytest.mark.parametrize(("rating", "is_written"), [(2, True), (5, False)])
def test_only_a_writers_good_lines_teach_the_suggester(rating, is_written):
    assert not list(swap_lessons(Rated(CARS, SLOGAN, "Old cars, new readers", rating, is_written)))


def test_the_suggester_learns_a_swap(tmp_path):
    adapter = tmp_path / "suggester.safetensors"
    lines = [Rated(CARS, SLOGAN, "Old walnuts, new readers", 5, True)] * 96
    train_suggester([(CARS, ["engine"])], lines, adapter)
    before, after = (
        load_suggester(path).chances([swapping(CARS, SLOGAN, "books")])[0].of("walnuts")
        for path in (None, adapter)
    )
    assert after > before + 2


def test_a_held_out_slogan_teaches_the_reader_nothing():
    rated = [Rated(CARS, f"Take {count} home", "Take cars home", 4, False) for count in range(80)]
    held_out = sum(line.is_held_out for line in rated)
    assert held_out and len(reader_lessons(rated)) == len(rated) - held_out


def test_only_lines_that_bonmot_makes_are_measured():
    made, other = (
        Rated(CARS, SLOGAN, line, 3, False) for line in ("Old cars, new readers", "Quite another")
    )
    assert list(measured([made, other])) == [made]


def test_too_few_ratings_are_refused(tmp_path):
    with pytest.raises(InputError, match="Only 1 of"):
        train_judge([Rated(CARS, SLOGAN, "Old cars, new readers", 3, False)], tmp_path)


def test_a_rating_is_from_one_to_five_or_passed_over(tmp_path):
    table = tmp_path / "rated.csv"
    table.write_text("title,expression,line,rating\nA,B,C,-\nA,B,D,4\n")
    assert [line.rating for line in read_rated([table], {})] == [PASSED_OVER, 4]
    table.write_text("title,expression,line,rating\nA,B,C,good\n")
    with pytest.raises(InputError, match='"good"'):
        read_rated([table], {})
