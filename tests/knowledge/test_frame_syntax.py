import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bonmot import InputError
from bonmot.knowledge.book.frame_syntax import parse_frame
from bonmot.knowledge.book.roles import ROLES
from bonmot.slogan.render import Filler, render

SLOTS = [f"{{{role}{'.' * bool(form)}{form}}}" for role in ROLES for form in ROLES[role]]
WORDS = st.sampled_from(["[is|are]", "[|s]", "{unit2}", "a ", "An ", "the ", ". ", '"', "'s ", " "])
frames = st.lists(st.sampled_from(SLOTS) | WORDS, max_size=6).map(
    lambda pieces: "".join([*pieces, " {thing}."])
)
KITE = Filler("kite", forms={"NN": "kite", "JJR": "kiter"})


def rendered(text):
    skeleton = parse_frame(text)
    line = render(skeleton, {slot.name: KITE for slot in skeleton.slots})
    assert "kit" in line.lower()
    assert not re.search(r"[{}\[\]|]", line)
    return line


@settings(max_examples=200)
@given(frames)
def test_any_well_formed_frame_fills_every_slot(text):
    assert rendered(text).lower().count("kit") == text.count("{")


@settings(max_examples=400)
@given(frames, st.integers(0, 60), st.integers(0, 4), st.text("{}[]|.2 s", max_size=3) | st.text())
def test_a_mangled_frame_is_refused_or_renders_without_a_marker(text, at, cut, put):
    at %= len(text)
    try:
        rendered(text[:at] + put + text[at + cut :])
    except InputError as error:
        assert str(error)
