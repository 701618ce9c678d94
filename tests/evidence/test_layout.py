import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.evidence.geometry import astride
from dehall.testing import FakeDetector, FakeMatcher
from tests.support.scenes import CLASSES, PHOTO, RIGHT, guided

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


@pytest.mark.parametrize(
    ("cup", "predicate", "verdict"),
    [
        ((500, 300, 560, 380), "below", "supported"),
        ((500, 300, 560, 380), "under", "contradicted"),
        ((60, 300, 120, 380), "under", "supported"),
    ],
)
def test_a_thing_far_to_the_side_may_be_below_another_but_not_under_it(cup, predicate, verdict):
    checker = guided({"cup": [cup], "laptop": [(20, 20, 160, 120)]})
    assert checker.check(PHOTO, f"The cup is {predicate} the laptop.").verdict == verdict


@given(boxes, boxes)
def test_astride_is_a_share_whichever_box_comes_first(a, b):
    assert 0 <= astride(a, b) == astride(b, a) <= 1


TABLE, NEAR_EDGE = (50, 150, 550, 400), (260, 300, 340, 390)


def on_a_table(text, **scores):
    detector = FakeDetector({"cup": [NEAR_EDGE], "dining table": [TABLE]}, CLASSES | {"dining table"})
    matcher = FakeMatcher({f"a cup {word} a table": score for word, score in scores.items()}, otherwise=0.5)
    return guided(detector=detector, matcher=matcher).check(PHOTO, text)


@pytest.mark.parametrize(
    "text", ["The cup is above the table.", "The table is under the cup.", "The cup is touching the table."]
)
def test_a_thing_within_a_tables_box_lies_on_it_though_its_centre_is_lower(text):
    assert on_a_table(text).verdict == "supported"


@pytest.mark.parametrize(
    ("text", "corrected"),
    [
        ("The cup is below the table.", "The cup is on the table."),
        ("The table is above the cup.", "The table is below the cup."),
    ],
)
def test_the_reverse_is_corrected(text, corrected):
    assert on_a_table(text, on=0.9).corrected_text == corrected


def test_the_matcher_may_see_it_underneath():
    assert on_a_table("The cup is under the table.", on=0.02, under=0.99).verdict == "supported"


def test_what_hangs_below_a_thing_is_not_on_it():
    assert check((150, 300, 350, 400), "on").verdict == "contradicted"


def test_the_matchers_view_of_a_sentence_does_not_move_a_direction():
    text = "The cat is to the left of the car."

    def chance(agrees):
        checker = guided({"cat": [(180, 100, 300, 380)], "car": [CAR]}, {text: agrees})
        return checker.check(PHOTO, text).scene_graph.relations[0].probability

    assert 0.4 < chance(0.001) == chance(0.999) < 0.75


def test_a_denied_preposition_keeps_its_object():
    detector = FakeDetector({"cup": [NEAR_EDGE], "dining table": [TABLE]}, CLASSES | {"dining table"})
    checker = guided(detector=detector, matcher=FakeMatcher(otherwise=0.5))
    answer = checker.ask(PHOTO, "Is the cup under the table?").answer
    assert answer == "No, the cup is on the table, not under it."


def test_containing_is_checked_as_being_in_from_the_other_side():
    def chance(text, cat):
        checker = guided({"cat": [cat], "car": [CAR]}, {"a cat in a car": 0.7})
        [relation] = checker.check(PHOTO, text).scene_graph.relations
        assert {each.tool for each in relation.evidence} == {"geometry", "matcher"}
        return relation.probability

    within, beside = (200, 220, 280, 300), (450, 250, 530, 380)
    assert chance("The car contains a cat.", within) == chance("A cat is in the car.", within) > 0.6
    assert chance("The car contains a cat.", beside) < 0.25


def test_what_is_attached_to_a_thing_is_not_far_from_it():
    assert check((540, 20, 590, 70), "attached to").verdict == "contradicted"
    assert check((380, 250, 460, 380), "attached to").verdict != "contradicted"


def test_a_passenger_whose_box_ends_with_the_cars_does_not_hang_below_it():
    assert check((200, 250, 280, 382), "in").verdict != "contradicted"


@pytest.mark.parametrize(
    ("cat", "answer"),
    [((200, 220, 280, 300), "Yes, the cat is in the car."), (RIGHT, "No, the cat is not in the car.")],
)
def test_a_question_of_containing_is_answered_in_plain_words(cat, answer):
    checker = guided({"cat": [cat], "car": [CAR]}, {"a cat in a car": 0.7})
    assert checker.ask(PHOTO, "Does the car contain a cat?").answer == answer
