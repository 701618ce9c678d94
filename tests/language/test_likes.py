import pytest

from dehall.language import called, read_question, read_text, sentence


def details(scene):
    """Each object with its own values, and the place in the list of any that it is not."""
    ids = [thing.id for thing in scene.objects]
    return [
        (
            thing.label,
            *(each.value for each in scene.attributes if each.object_id == thing.id),
            *map(ids.index, thing.other_than),
        )
        for thing in scene.objects
    ]


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("right bus", "on the right"),
        ("bus on the right", "on the right"),
        ("leftmost bus", "on the left"),
        ("left-hand bus", "on the left"),
        ("middle bus", "in the middle"),
        ("nearer bus", "nearest"),
        ("front bus", "nearest"),
        ("bus in front", "nearest"),
        ("farther bus", "farthest"),
        ("bus at the back", "farthest"),
        ("bigger bus", "largest"),
        ("smallest bus", "smallest"),
    ],
)
def test_words_that_pick_one_out(words, value):
    assert details(read_text(f"The {words} is blue.").scene) == [("bus", value, "blue")]
    assert details(read_question(f"What colour is the {words}?").scene) == [("bus", value)]


def test_a_piece_of_a_thing_has_no_place_in_the_picture():
    assert [each.value for each in read_text("The front door is red.").scene.attributes] == ["red"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A red bus is next to a blue one.", [("bus", "red"), ("bus", "blue")]),
        ("Two dogs. One is black and the other is white.", [("dog",), ("dog", "black"), ("dog", "white", 1)]),
        ("Two buses. The nearer is blue.", [("bus",), ("bus", "nearest", "blue")]),
        ("One bus is red and one bus is blue.", [("bus", "red"), ("bus", "blue", 0)]),
        ("A cup is full. Another cup is empty.", [("cup", "full"), ("cup", "empty", 0)]),
        (
            "Two apples on a table. The right one is green.",
            [("apple",), ("table",), ("apple", "on the right", "green")],
        ),
    ],
)
def test_each_mention_has_its_own_details(text, expected):
    assert details(read_text(text).scene) == expected


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Is the blue bus to the left of the white bus?", "The blue bus is to the left of the white bus."),
        ("Is the blue bus left of the other one?", "The blue bus is to the left of the other bus."),
        ("Is the bus on the right blue?", "The bus on the right is blue."),
        ("Is the nearer bus blue?", "The nearest bus is blue."),
    ],
)
def test_an_answer_tells_like_things_apart(question, said):
    reading = read_question(question)
    (asked,) = [each for each in reading.scene.elements if each.role == "asked"]
    assert reading.complete
    assert sentence(reading.scene, asked) == said


def test_a_false_detail_is_no_name():
    scene = read_question("Is the blue bus left of the white bus?").scene
    scene.attributes[0].verdict = "contradicted"
    assert called(scene, "o1") == "bus"
