import numpy as np
import pytest

from bonmot.knowledge.abstractness import abstractness
from bonmot.knowledge.pack import SHIPPED, START, Flag, load_pack
from bonmot.knowledge.plausibility import plausibility


@pytest.fixture(scope="module")
def pack():
    return load_pack()


def names(ranked):
    return [word for word, _ in ranked]


def test_the_shipped_pack_is_whole_and_fits_the_wheel(pack):
    pack.store.verify()
    assert pack.about["words"] >= 15_000_000
    assert (~pack.pos_mask("closed", main_only=True)).sum() == pytest.approx(50_000, abs=100)
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 48_000_000


@pytest.mark.parametrize(
    ("word", "neighbor"),
    [("car", "drive"), ("podcast", "listen"), ("vegan", "vegetarian"), ("app", "mobile")],
)
def test_old_and_modern_words_have_rows_of_omega(pack, word, neighbor):
    assert pack.omega_row(word).sum() == pytest.approx(1, abs=0.02)
    assert neighbor in names(pack.related(word))
    assert "noun" in pack.pos(word)


def test_closed_classes_and_unknown_words_have_no_relatedness(pack):
    assert "the" in pack and not pack.related("the") and not pack.omega_row("the").any()
    assert "elegnat" not in pack and pack.omega("elegnat", "car") == 0


def test_dependencies_and_bigrams(pack):
    assert pack.count("drive", "dobj", "car") > pack.count("drink", "dobj", "car") == 0
    assert pack.bigram("of", "the") > pack.bigram("the", "of") > 0
    everything = pack.bigram_probabilities(pack.surface_ids([START]), np.arange(len(pack.surfaces)))
    assert everything.sum() == pytest.approx(1, abs=0.02)


def test_plausibility_reaches_pairs_that_the_corpus_lacks(pack):
    assert pack.count("drink", "dobj", "smoothie") == 0
    smoothie, podcast = plausibility(pack, "drink", "dobj", pack.ids(["smoothie", "podcast"]))
    assert smoothie > podcast


def test_abstractness_orders_words_that_are_not_paradigms(pack):
    assert pack.abstractness("fork") < 0.25 < 0.75 < pack.abstractness("fairness")
    assert "barnlike" not in pack and "unhelpfulness" not in pack
    assert abstractness(pack, "barnlike") < abstractness(pack, "unhelpfulness")


def test_polarity_forms_and_wordnet(pack):
    assert pack.polarity("awful") < pack.polarity("table") == 0 < pack.polarity("wonderful")
    assert pack.form("swim", "VBD") == "swam" and pack.lemma("colours") == "color"
    assert "cold" in pack.antonyms("hot") and "elegance" in pack.derived("elegant")
    assert "animal" in pack.ancestors("tiger") and "nile" in pack.instances("river")


def test_stereotypes_keep_people_apart(pack):
    assert "lightning" in names(pack.stereotypes("fast"))[:20]
    people = names(pack.stereotypes("creative", human=True))
    assert "artist" in people[:10] and all(Flag.HUMAN in pack.flags(word) for word in people)
    assert not set(people) & set(names(pack.stereotypes("creative")))


def test_no_group_of_people_is_a_vehicle(pack):
    assert Flag.GROUP in pack.flags("jew") & pack.flags("french") & pack.flags("gypsy")
    assert not (pack.flag_mask(Flag.VEHICLE) & pack.flag_mask(Flag.GROUP | Flag.OFFENSIVE)).any()


def test_what_nouns_are_like_do_and_have(pack):
    assert "cold" in names(pack.properties("ice", 3))
    assert "fly" in names(pack.actions("eagle")) and "wing" in names(pack.parts("eagle"))
    assert "engine" in names(pack.parts("car"))
    assert all(pack.actions(word) and pack.parts(word) for word in ("podcast", "vegan", "app"))
