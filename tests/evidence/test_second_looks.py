from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.testing import FakeMatcher
from dehall.tools import Detection
from tests.support.scenes import LEFT, MIDDLE, PHOTO, RIGHT, guided
from tests.support.tools import Scored

SPECK = (40, 40, 60, 60)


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


@pytest.mark.parametrize(("zoomed", "verdict"), [(0.9, "unknown"), (0.001, "contradicted")])
def test_a_trace_beside_a_large_lookalike_is_looked_at_before_it_is_denied(zoomed, verdict):
    found = {"bicycle": (0.01, SPECK), "motorcycle": (0.999, (80, 50, 420, 380))}
    checker = guided(detector=Scored(found, zoomed), matcher="off")
    assert checker.ask(PHOTO, "Where is the bicycle?").scene_graph.objects[0].verdict == verdict


def test_several_presumed_things_share_one_allowance_of_false_alarms():
    def disputes(question):
        tools = (Scored({"cup": (n / 1000, LEFT), "cat": (0.999, RIGHT)}, n / 1000) for n in range(1, 30))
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
    assert "model's own view" in checker.ask(PHOTO, "Is there one person in red?").answer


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


@dataclass
class Watched(FakeMatcher):
    """Keeps each view and probe that it is given."""

    seen: list = field(default_factory=list)

    def match(self, photo, probes, box=None):
        self.seen += [(box, probe) for probe in probes]
        return super().match(photo, probes, box)


def test_only_one_tool_looks_at_a_crop_of_a_doubtful_thing():
    def views(detector):
        matcher = Watched(otherwise=0.5)
        guided(detector=detector, matcher=matcher).ask(PHOTO, "Is there a cup?")
        return len({box for box, _ in matcher.seen})

    plain = Scored({"cup": (0.55, SPECK)})
    plain.detect_within = None
    assert (views(Scored({"cup": (0.55, SPECK)}, 0.55)), views(plain)) == (1, 2)


def test_a_material_is_scored_as_a_model_would_name_it():
    matcher = Watched()
    guided({"cup": [LEFT]}, matcher=matcher).check(PHOTO, "A wooden cup.")
    assert {"wood", "metal"} <= {probe.answer for _, probe in matcher.seen}


class SecondCupOnCloserLook(Scored):
    def detect(self, photo, labels, *, closer=False):
        return [Detection("cup", 0.999, box) for box in (LEFT, RIGHT)[: 1 + closer] if "cup" in labels]


def test_a_number_is_not_disputed_on_the_quick_pass_alone():
    checker = guided(detector=SecondCupOnCloserLook({}), matcher="off")
    assert not checker.ask(PHOTO, "Where are the two cups?").conflicts
    assert checker.check(PHOTO, "There are at least two cups.").verdict == "supported"
    assert checker.ask(PHOTO, "Where are the five cups?").conflicts[0].found == "2"


def test_zero_takes_firmer_evidence_than_no():
    checker = guided(detector=Scored({"cup": (0.2, SPECK)}, 0.2), matcher="off")
    assert checker.ask(PHOTO, "Is there a cup?").answer.startswith("No")
    assert checker.ask(PHOTO, "How many cups?").answer == "One. There is one cup. There may be none at all."
    assert guided().ask(PHOTO, "How many cups?").answer.startswith("Zero")


def test_a_doubtful_thing_is_cut_from_a_description_sooner_than_from_one_sentence():
    checker = guided(detector=Scored({"cup": (0.1, SPECK), "cat": (0.999, RIGHT)}, 0.1), matcher="off")
    assert checker.check(PHOTO, "There is a cup.").verdict == "unknown"
    assert checker.check(PHOTO, "There is a cat. There is a cup.").corrected_text == "There is a cat."


def test_the_matcher_tells_on_from_under_where_the_boxes_cannot():
    boxes = {"cat": [(250, 180, 350, 260)], "car": [(100, 100, 500, 320)]}
    report = guided(boxes, {"a cat on a car": 0.95}).check(PHOTO, "The cat is under the car.")
    assert report.corrected_text == "The cat is on the car."
    assert (
        guided(boxes, {"a cat under a car": 0.95}).check(PHOTO, "The cat is under the car.").verdict
        == "supported"
    )


def test_an_action_is_judged_on_the_whole_picture():
    matcher = Watched({"a person playing chess": 0.001})
    report = guided({"person": [SPECK]}, matcher=matcher).check(PHOTO, "A person is playing chess.")
    assert report.corrected_text == "There is a person."
    assert {box for box, _ in matcher.seen} == {None}
