"""Each mention is checked on its own instance."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.scenes import PHOTO, guided

NEAR, FAR = (20, 100, 290, 390), (320, 60, 580, 260)


class Paint:
    """Sees the colour of each car that lies wholly in its view, and agrees to any sentence."""

    def __init__(self, cars):
        self.cars = cars

    def match(self, photo, probes, box=None):
        view = box or (0, 0, photo.width, photo.height)
        seen = [colour for colour, car in self.cars.items() if view[0] <= car[0] and car[2] <= view[2]]
        true = ["a car", *(f"a {colour} car" for colour in seen)]
        return [
            0.98 if each.caption in true else 0.9 if each.caption.endswith(".") else 0.002 for each in probes
        ]


def two_cars(blue=NEAR, white=FAR, order=1):
    return guided({"car": [blue, white][::order]}, matcher=Paint({"blue": blue, "white": white}))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("text", "true"),
    [
        ("The car on the left is blue.", True),
        ("The car on the right is blue.", False),
        ("The right car is white.", True),
        ("The left car is white.", False),
        ("The blue car is on the right.", False),
        ("The nearer car is blue.", True),
        ("The nearer car is white.", False),
        ("The car on the left is blue. The other one is white.", True),
        ("The car on the left is blue. The other one is blue.", False),
        ("The blue car is to the left of the white car.", True),
        ("The white car is to the left of the blue car.", False),
        ("One car is on the left and one car is on the right.", True),
    ],
)
def test_a_text_about_like_things(text, true, order):
    assert two_cars(order=order).check(PHOTO, text).verdict == ("supported" if true else "contradicted")


@given(st.integers(0, 140), st.integers(0, 140), st.sampled_from([1, -1]), st.booleans())
def test_a_relation_between_two_of_a_kind_follows_the_colours(start, space, order, swapped):
    left, right = (start, 100, start + 150, 300), (start + space + 165, 100, start + space + 315, 300)
    checker = two_cars(*(left, right)[:: -1 if swapped else 1], order)
    answer = checker.ask(PHOTO, "Is the blue car to the left of the white car?").answer
    assert answer.startswith("No, the blue car is" if swapped else "Yes, the blue car is")


def test_a_conflict_says_which_one_it_means():
    report = two_cars().ask(PHOTO, "Why is the blue car on the right parked?")
    assert report.conflicts[0].message == "The car on the right is white, not blue."
    assert report.scene_graph.objects[0].boxes == [FAR]
