import pytest

from bonmot.knowledge.book.frame_syntax import parse_frame
from bonmot.slogan.render import Filler, fitting, render


@pytest.mark.parametrize(
    ("frame", "word", "line"),
    [
        ("Joy in a {thing}.", "hourglass", "Joy in an hourglass."),
        ("Not an {thing}.", "unicycle", "Not a unicycle."),
        ("This {thing} [is|are] new.", "jeans", "These jeans are new."),
        ("{thing} [is|are] new.", "luggage", "Luggage is new."),
        ("So much {wares}!", "boots", "So many boots!"),
        ("We {deed}.", "earn one's crust", "We earn our crust."),
        ("Hello. {unit.s} ahead.", "loaf", "Hello. Loaves ahead."),
    ],
)
def test_a_filled_frame_is_grammatical(frame, word, line):
    skeleton = parse_frame(frame)
    assert render(skeleton, {skeleton.slots[0].name: Filler(word)}) == line


def test_a_mass_noun_does_not_fit_after_a():
    skeleton = parse_frame("A {thing} for life.")
    assert not fitting(skeleton, skeleton.slots[0])(Filler("luggage", countable=False))


def test_a_brand_is_never_recased_or_stopped_twice():
    skeleton = parse_frame("{brand}. Done.")
    assert render(skeleton, {"brand": Filler("adidas!", verbatim=True)}) == "adidas! Done."
