import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.evidence import geometry
from dehall.evidence.instances import Instance, how_many

SIZE = (640, 480)


@st.composite
def boxes(draw):
    left, right = sorted(draw(st.integers(0, SIZE[0])) for _ in range(2))
    top, bottom = sorted(draw(st.integers(0, SIZE[1])) for _ in range(2))
    return left, top, right, bottom


def holds(outer, inner):
    return geometry.union(outer, inner) == outer


@given(boxes(), boxes())
def test_overlap_and_gap_are_symmetric_and_exclude_each_other(a, b):
    assert 0 <= geometry.overlap(a, b) == geometry.overlap(b, a) <= 1
    assert geometry.gap(a, b) == geometry.gap(b, a) >= 0
    assert geometry.overlap(a, b) == 0 or geometry.gap(a, b) == 0


@given(boxes(), boxes())
def test_a_direction_is_the_reverse_of_its_opposite(a, b):
    for one, other in (("to the left of", "to the right of"), ("above", "below")):
        assert geometry.lead(a, b, one) == geometry.lead(b, a, other) == -geometry.lead(a, b, other)


@given(boxes(), st.floats(1, 4), st.floats(0, 0.5))
def test_a_crop_holds_its_box_and_stays_in_the_picture(box, grow, least):
    crop = geometry.surround(box, SIZE, grow, least)
    assert holds(crop, box)
    assert holds((0, 0, *SIZE), crop)
    assert geometry.area(crop) > 0


@given(st.lists(st.floats(0, 1), max_size=12))
def test_the_number_of_real_boxes_has_the_right_mean(probabilities):
    chances = how_many([Instance((0, 0, 1, 1), each) for each in probabilities])
    assert sum(chances) == pytest.approx(1)
    assert sum(n * chance for n, chance in enumerate(chances)) == pytest.approx(sum(probabilities))


def test_places_are_named_from_the_viewer_s_side():
    assert geometry.place((0, 200, 100, 300), SIZE) == "on the left"
    assert geometry.place((540, 0, 640, 60), SIZE) == "at the top right"
    assert geometry.lead((0, 0, 10, 10), (0, 50, 10, 60), "above") > 1
