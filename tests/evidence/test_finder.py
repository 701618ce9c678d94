from dataclasses import dataclass, field

import pytest

from dehall.errors import SetupError
from dehall.testing import FakeDetector, FakeMatcher
from dehall.tools import Detection
from tests.support.scenes import CLASSES, LEFT, MIDDLE, PHOTO, RIGHT, guided

SPECK = (40, 40, 60, 60)
THERE = {"a lamp": 0.999, "a shelf": 0.999, "a mound": 0.999}


@dataclass
class Finder:
    """These boxes at one score, with a record of the labels asked for."""

    boxes: dict
    score: float | Exception = 0.9
    asked: list = field(default_factory=list)
    classes = None
    family = "owl"

    def detect(self, photo, labels, *, closer=False):
        self.asked += labels
        if isinstance(self.score, Exception):
            raise self.score
        return [Detection(label, self.score, box) for label in labels for box in self.boxes.get(label, ())]


@dataclass
class ShortSighted:
    """Has one score for the whole picture, and another for any crop."""

    whole: float
    crop: float
    family = "vlm"

    def match(self, photo, probes, box=None):
        return [self.crop if box else self.whole for _ in probes]


@pytest.mark.parametrize("noun", ["lamp", "mound"])
@pytest.mark.parametrize(("box", "holds"), [(LEFT, True), (RIGHT, False)])
def test_a_direction_is_read_from_its_box(noun, box, holds):
    checker = guided({"cat": [MIDDLE]}, THERE, finder=Finder({noun: [box]}))
    report = checker.ask(PHOTO, f"Is the {noun} to the left of the cat?")
    assert report.answer.startswith("Yes" if holds else "No")
    assert not report.unchecked
    assert report.scene_graph.objects[0].boxes == [box]
    checked = checker.check(PHOTO, f"The {noun} is to the left of the cat.")
    assert checked.corrected_text == f"The {noun} is to the {'left' if holds else 'right'} of the cat."


def test_a_mere_guess_places_nothing():
    checker = guided({"cat": [MIDDLE]}, THERE, finder=Finder({"lamp": [RIGHT]}, 0.02))
    report = checker.check(PHOTO, "The lamp is to the left of the cat.")
    assert report.verdict == "unknown"
    assert report.scene_graph.objects[0].boxes == []


def test_where_is_answered_from_its_box():
    report = guided(scores=THERE, finder=Finder({"lamp": [RIGHT]})).ask(PHOTO, "Where is the lamp?")
    assert report.answer == "The lamp is on the right of the picture."
    assert report.scene_graph.objects[0].boxes == [RIGHT]
    assert [each.tool for each in report.scene_graph.objects[0].evidence] == ["matcher", "finder"]


@pytest.mark.parametrize(("crop", "disputed"), [(0.999, False), (0.0005, True)])
def test_a_small_thing_is_shown_to_the_matcher_before_it_is_denied(crop, disputed):
    checker = guided(matcher=ShortSighted(0.0005, crop), finder=Finder({"lamp": [SPECK]}, 0.2))
    assert bool(checker.ask(PHOTO, "What is the lamp for?").conflicts) == disputed


def test_a_crop_that_missed_counts_no_more_than_the_whole_picture():
    def chance(crop):
        checker = guided(matcher=ShortSighted(0.6, crop), finder=Finder({"lamp": [SPECK]}, 0.2))
        return checker.ask(PHOTO, "Is there a lamp?").scene_graph.objects[0].probability

    assert chance(0.001) == chance(0.6) < chance(0.999)


def test_its_boxes_settle_a_count_that_the_matcher_wavers_on():
    def reply(*boxes):
        matcher = FakeMatcher(THERE | {"two lamps": 0.45, "three lamps": 0.45})
        return guided(matcher=matcher, finder=Finder({"lamp": boxes})).ask(PHOTO, "How many lamps are there?")

    assert reply(LEFT, RIGHT).answer.startswith("Two")
    assert reply(LEFT, MIDDLE, RIGHT).answer.startswith("Three")


@pytest.mark.parametrize("question", ["Is the cat left of the dog?", "Is there a lamp?", "Is there a beach?"])
def test_it_is_not_asked_what_the_others_settle_or_no_box_bounds(question):
    finder = Finder({})
    guided({"cat": [LEFT], "dog": [RIGHT]}, THERE, finder=finder).ask(PHOTO, question)
    assert not finder.asked


def test_its_failure_disputes_nothing_and_is_named():
    checker = guided(matcher=ShortSighted(0.0005, 0.0005), finder=Finder({}, MemoryError()))
    report = checker.ask(PHOTO, "What is the lamp for?")
    assert not report.conflicts
    assert "The finder failed with MemoryError" in report.answer


def test_a_weak_box_makes_a_direction_less_sure():
    def confidence(score):
        checker = guided({"cat": [MIDDLE]}, THERE, finder=Finder({"lamp": [LEFT]}, score))
        return checker.ask(PHOTO, "Is the lamp to the left of the cat?").confidence

    assert 0.6 < confidence(0.2) < 0.92 < confidence(0.9)


def test_a_detector_with_fixed_classes_is_refused_as_the_finder():
    with pytest.raises(SetupError, match="finder must take any word"):
        guided(scores=THERE, finder=FakeDetector({}, CLASSES)).ask(PHOTO, "Where is the lamp?")


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(SetupError, match="there is no such folder"):
        guided(scores=THERE, finder=str(tmp_path / "owl")).ask(PHOTO, "Where is the lamp?")
