import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.evidence.geometry import astride
from dehall.testing import FakeMatcher
from tests.support.scenes import PHOTO, guided

CAR = (100, 200, 400, 380)
corners = st.tuples(st.integers(0, 500), st.integers(0, 500), st.integers(0, 99), st.integers(0, 99))
boxes = corners.map(lambda c: (c[0], c[1], c[0] + c[2], c[1] + c[3]))


def check(cat, predicate):
    """With a matcher that has no idea."""
    checker = guided({"cat": [cat], "car": [CAR]}, matcher=FakeMatcher(otherwise=0.5))
    return checker.check(PHOTO, f"The cat is {predicate} the car.").scene_graph.relations[0]


@pytest.mark.parametrize("predicate", ["on", "in", "sitting on"])
def test_a_thing_beside_another_is_neither_on_it_nor_in_it(predicate):
    assert check((400, 250, 480, 380), predicate).verdict == "contradicted"
    assert check((200, 150, 280, 280), predicate).verdict != "contradicted"


def test_the_nearer_thing_reaches_lower():
    low, high = (300, 300, 380, 400), (300, 120, 380, 220)
    assert check(low, "in front of").probability > check(low, "behind").probability
    assert check(high, "in front of").probability < check(high, "behind").probability


@given(boxes, boxes)
def test_astride_is_a_share_whichever_box_comes_first(a, b):
    assert 0 <= astride(a, b) == astride(b, a) <= 1
