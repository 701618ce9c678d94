import subprocess
import sys

import pytest

from dehall import language
from dehall.language import ClassMatch

CLASSES = frozenset(
    "person,bicycle,motorcycle,car,truck,dog,cat,bear,teddy bear,couch,bed,cup,wine glass,skis,mouse,orange,"
    "dining table".split(",")
)


@pytest.mark.parametrize(
    ("label", "match"),
    [
        ("teddy bear", ClassMatch(("teddy bear",), "same")),
        ("sofa", ClassMatch(("couch",), "same")),
        ("ski", ClassMatch(("skis",), "same")),
        ("computer mouse", ClassMatch(("mouse",), "same")),
        ("bike", ClassMatch(("bicycle", "motorcycle"), "same")),
        ("animal", ClassMatch(("cat", "dog", "bear"), "same", wider=True)),
        ("kid", ClassMatch(("person",), "narrower")),
        ("tennis player", ClassMatch(("person",), "narrower")),
        ("police car", ClassMatch(("car",), "narrower")),
        ("desk", ClassMatch(("dining table",), "related")),
        ("pitcher", ClassMatch(("person",), "related")),
        ("glass", ClassMatch(("cup", "wine glass"), "related")),
        *[(label, None) for label in ("toy car", "dog bed", "dvd player", "orange juice", "hat", "fridge")],
    ],
)
def test_detector_classes(label, match):
    assert language.detector_classes(label, CLASSES) == match


@pytest.mark.parametrize(
    ("function", "given", "expected"),
    [
        ("plural", "person", "people"),
        ("plural", "kitchen knife", "kitchen knives"),
        ("plural", "sheep", "sheep"),
        ("plural", "scissors", "scissors"),
        ("singular", "wine glasses", "wine glass"),
        ("singular", "buses", "bus"),
        ("singular", "skis", "skis"),
        ("with_article", "apple", "an apple"),
        ("with_article", "uniform", "a uniform"),
        ("with_article", "skis", "skis"),
        ("with_article", "green grass", "green grass"),
        ("is_plural", "scissors", True),
        ("is_plural", "bus", False),
        ("number_word", 12, "twelve"),
        ("number_word", 21, "21"),
        ("join_words", ["a", "b", "c"], "a, b and c"),
        ("basic_colour", "navy", "blue"),
        ("basic_colour", "dark grey", "gray"),
        ("basic_colour", "open", None),
        ("family", "crimson", "colour"),
        ("family", "steel", "material"),
        ("family", "on the left", "place"),
        ("family", "furry", "other"),
        ("rivals", "shut", ("open",)),
        ("rivals", "sitting", ("standing", "lying")),
        ("rivals", "on the left", ("on the right",)),
        ("rivals", "furry", ()),
        ("opposite", "to the right of", "to the left of"),
        ("opposite", "riding", None),
        ("alternatives", "bicycle", ("motorcycle", "scooter")),
        ("alternatives", "sofa", ("chair", "bed", "bench")),
        ("alternatives", "narwhal", ()),
        ("is_scenery", "beach", True),
        ("is_scenery", "beach ball", False),
    ],
)
def test_one_word(function, given, expected):
    assert getattr(language, function)(given) == expected


def test_a_shade_does_not_compete_with_its_own_colour():
    assert set(language.COLOURS) - set(language.rivals("azure")) == {"blue"}
    assert set(language.COLOURS) - set(language.rivals("navy")) == {"blue", "black"}


@pytest.mark.parametrize(
    ("n", "label", "expected"),
    [(0, "dog", "no dogs"), (1, "person", "one person"), (2, "scissors", "two pairs of scissors")],
)
def test_counted(n, label, expected):
    assert language.counted(n, label) == expected


@pytest.mark.parametrize(
    ("text", "stated", "asked", "caption"),
    [
        ("There is no dog.", "There is a dog.", "Is there a dog in the image?", "a dog"),
        ("The skis are not red.", "The skis are red.", "Are the skis red?", "red skis"),
        ("A cat is sitting.", "The cat is sitting.", "Is the cat sitting?", "a cat sitting"),
        ("Two red cups.", "The cup is red.", "Is the cup red?", "a red cup"),
        (
            "A man rides a horse.",
            "The man is riding the horse.",
            "Is the man riding the horse?",
            "a man riding a horse",
        ),
    ],
)
def test_an_element_in_words(text, stated, asked, caption):
    scene = language.read_text(text).scene
    element = (scene.attributes + scene.relations + scene.objects)[0]
    assert language.sentence(scene, element) == stated
    assert language.question_for(scene, element) == asked
    assert language.caption_for(scene, element) == caption


def test_a_count_in_words():
    scene = language.read_question("Are there at least two red cups on the table?").scene
    assert language.sentence(scene, scene.counts[0]) == "There are at least two red cups on the table."


def test_the_dictionaries_are_read_without_importing_their_packages():
    code = "import sys, dehall.language as l; l.read_question('a dog?'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"textblob", "nltk", "lemminflect"} & set(loaded.split())
