from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.testing import FakeMatcher
from dehall.tools import Detection
from tests.support.scenes import CLASSES, LEFT, MIDDLE, PHOTO, RIGHT, guided

SPECK = (40, 40, 60, 60)


@dataclass
class Scored:
    """One box and score for each label, and another score on a crop."""

    found: dict
    zoomed: float | Exception = 0.0
    classes: frozenset = CLASSES
    crops: list = field(default_factory=list)
    family = "detr"

    def detect(self, photo, labels, *, closer=False):
        return [Detection(label, *self.found[label]) for label in labels if label in self.found]

    def detect_within(self, photo, labels, box):
        self.crops.append(box)
        if isinstance(self.zoomed, Exception):
            raise self.zoomed
        return [Detection(label, self.zoomed, box) for label in labels]


@pytest.mark.parametrize(("zoomed", "opening"), [(0.99, "Yes"), (0.01, "No")])
def test_a_close_call_is_settled_around_the_best_box(zoomed, opening):
    detector = Scored({"cup": (0.55, SPECK)}, zoomed)
    assert guided(detector=detector, matcher="off").ask(PHOTO, "Is there a cup?").answer.startswith(opening)
    [(left, top, right, bottom)] = detector.crops
    assert left < SPECK[0] < SPECK[2] < right < PHOTO.width / 2
    assert top < SPECK[1] < SPECK[3] < bottom


def test_a_failure_on_the_crop_disputes_nothing():
    report = guided(detector=Scored({"cup": (0.001, SPECK)}, MemoryError())).ask(PHOTO, "Where is the cup?")
    assert not report.conflicts
    assert "The detector failed" in report.answer


@pytest.mark.parametrize("question", ["Where is the bicycle?", "Is the bicycle left of the cup?"])
def test_a_trace_of_a_thing_does_not_outweigh_its_large_lookalike(question):
    found = {"bicycle": (0.02, SPECK), "motorcycle": (0.999, (80, 50, 420, 380)), "cup": (0.999, RIGHT)}
    report = guided(detector=Scored(found, 0.99), matcher="off").ask(PHOTO, question)
    assert [(each.said, each.found) for each in report.conflicts] == [("bicycle", "motorcycle")]


def test_several_presumed_things_share_one_allowance_of_false_alarms():
    def disputes(question):
        tools = (Scored({"cup": (n / 200, LEFT), "cat": (0.999, RIGHT)}, n / 200) for n in range(1, 30))
        return sum(
            bool(guided(detector=each, matcher="off").ask(PHOTO, question).conflicts) for each in tools
        )

    assert disputes("Where is the cup?") > disputes("Why is the cat afraid of the cup?") > 0


def touch(checker, first, second):
    report = checker.ask(PHOTO, f"Is the {first} touching the {second}?")
    return report.scene_graph.relations[0].probability


def test_resting_on_a_thing_is_contact_and_hanging_above_it_is_not():
    there = {"a rug": 0.99}
    assert touch(guided({"cat": [LEFT]}, there | {"a cat on a rug": 0.9}), "rug", "cat") > 0.8
    assert touch(guided({"cat": [LEFT]}, there | {"a cat above a rug": 0.9}), "cat", "rug") < 0.2


def test_boxes_that_are_apart_do_not_touch():
    assert touch(guided({"cat": [LEFT], "cup": [RIGHT]}, matcher="off"), "cat", "cup") < 0.2
    assert touch(guided({"cat": [LEFT], "cup": [(100, 100, 200, 200)]}, matcher="off"), "cat", "cup") is None


@given(st.lists(st.floats(0, 1), min_size=4, max_size=4))
def test_contact_is_the_same_both_ways(scores):
    captions = ["a cat on a cup", "a cup on a cat", "a cat above a cup", "a cup above a cat"]
    checker = guided({"cat": [LEFT], "cup": [MIDDLE]}, dict(zip(captions, scores, strict=True)))
    assert touch(checker, "cat", "cup") == touch(checker, "cup", "cat")


def test_the_whole_sentence_decides_a_doubtful_thing():
    text = "A cat and a hat."

    def hat(score):
        return guided({"cat": [LEFT]}, {"a hat": 0.2, text: score}).check(PHOTO, text).scene_graph.objects[1]

    assert hat(0.001).verdict == "contradicted"
    assert hat(0.999).verdict == "supported"


def test_all_mentions_of_a_thing_share_one_verdict():
    scores = {"a hat": 0.1, "A cat wears a hat.": 0.999}
    report = guided({"cat": [LEFT]}, scores).check(PHOTO, "A cat wears a hat. The hat is nice.")
    assert [each.verdict for each in report.scene_graph.objects if each.label == "hat"] == ["supported"] * 2


def test_unread_words_may_narrow_a_count():
    checker = guided({"person": [LEFT, MIDDLE, RIGHT]}, matcher=FakeMatcher())
    assert checker.ask(PHOTO, "Is there one person?").answer.startswith("No")
    assert "model's own answer" in checker.ask(PHOTO, "Is there one person in red?").answer


class TwoCups(Scored):
    """Prefers a cup on the left, though only the one on the right holds up on a crop."""

    def detect(self, photo, labels, *, closer=False):
        cups = [Detection("cup", 0.6, LEFT), Detection("cup", 0.4, RIGHT)] if "cup" in labels else []
        return cups + super().detect(photo, labels)

    def detect_within(self, photo, labels, box):
        return [Detection("cup", 0.99, RIGHT)] if box[2] >= RIGHT[2] else [Detection("cup", 0.2, LEFT)]


def test_a_direction_is_read_from_the_box_that_shows_at_every_scale():
    checker = guided(detector=TwoCups({"cat": (0.999, MIDDLE)}), matcher="off")
    assert checker.ask(PHOTO, "Is the cup to the right of the cat?").answer.startswith("Yes")
    assert checker.ask(PHOTO, "Is the cup to the left of the cat?").answer.startswith("No")
