import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.evaluation.grading import Grade, Reply, share
from dehall.evaluation.scores import Pair, compare, reliability


def pair(photo, before, after, confidence=None, closed=True):
    return Pair(
        photo, *(Grade(share(right, "accuracy"), right, closed) for right in (before, after)), confidence
    )


def accuracy(pairs):
    return compare(pairs, lambda rates: rates)["accuracy"]


def test_the_interval_is_near_the_textbook_one_and_repeatable():
    pairs = [pair(number, False, number % 5 == 0) for number in range(400)]
    margin = 100 * 1.96 * (0.2 * 0.8 / 400) ** 0.5
    assert accuracy(pairs).interval == pytest.approx((20 - margin, 20 + margin), abs=0.5)
    assert accuracy(pairs) == accuracy(pairs)


def test_rows_of_one_photo_count_as_one_draw():
    pairs = [pair(number, False, number % 2 == 0) for number in range(20)]
    assert accuracy(pairs * 10).interval == pytest.approx(accuracy(pairs).interval)


def test_one_photo_gives_no_interval():
    assert accuracy([pair(0, False, True), pair(0, True, True)]).model_dump() == {
        "unchecked": 50,
        "checked": 100,
        "change": 50,
        "interval": None,
    }


@given(st.lists(st.booleans(), min_size=2, max_size=20))
def test_the_interval_is_paired(rights):
    assert accuracy([pair(number, right, right) for number, right in enumerate(rights)]).interval == (0, 0)


def test_calibration_error_weighs_each_bin_by_its_answers():
    sure = [pair(0, False, right, 1.0) for right in (True, True, False)]
    others = [pair(0, False, True, 0.6), pair(0, False, False), pair(0, False, False, 0.9, closed=False)]
    found = reliability(sure + others)
    assert (found.answers, found.error) == (4, pytest.approx((3 * (1 - 2 / 3) + 0.4) / 4))
    assert reliability(others[1:]) is None


def test_a_caveat_is_no_part_of_the_answer():
    assert Reply("Red. Search is unknown.", ["Search is unknown."]).body == "Red."
