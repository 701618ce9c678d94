from dataclasses import dataclass, field

import numpy as np
import pytest
from PIL import Image, ImageDraw

from dehall.evidence.blank import is_blank
from dehall.images import load_photo
from dehall.state import SceneGraph, SceneObject, Usage
from dehall.testing import FakeMatcher
from dehall.tools import Detection
from tests.support.scenes import CLASSES, LEFT, MIDDLE, PHOTO, RIGHT, guided


@dataclass
class Unsure:
    """One box at one score in the quick pass, and at another in the closer one."""

    quick: float
    closer: float
    classes: frozenset = CLASSES
    passes: list = field(default_factory=list)

    def detect(self, photo, labels, *, closer=False):
        self.passes.append(closer)
        return [Detection("dog", self.closer if closer else self.quick, LEFT)] if "dog" in labels else []


class Broken:
    classes = CLASSES

    def detect(self, *given, **options):
        raise MemoryError("secret detail")

    match = detect


def dog(checker, **fields):
    scene = SceneGraph(objects=[SceneObject(id="o1", label="dog", **fields)])
    return checker.toolkit.verifier(PHOTO, Usage(), []).verify(scene).objects[0]


def test_a_sure_quick_pass_is_all_that_runs():
    report = guided({"dog": [LEFT]}).ask(PHOTO, "Is there a dog?")
    assert (report.usage.detector_calls, report.usage.matcher_calls, report.usage.model_calls) == (1, 0, 0)
    assert report.scene_graph.objects[0].boxes == [LEFT]


def test_a_close_call_gets_a_closer_pass():
    detector = Unsure(0.35, 0.99)
    assert dog(guided(detector=detector), role="asked").verdict == "supported"
    assert detector.passes == [False, True]


def test_disputing_the_user_takes_more_than_leaning_to_no():
    checker = guided(detector=Unsure(0.26, 0.26), matcher="off")
    assert dog(checker, role="asked").verdict == "contradicted"
    assert dog(checker, role="presumed").verdict == "unknown"


def test_a_strong_model_outweighs_a_weak_miss_but_the_veto_does_not_listen():
    tools = {"detector": Unsure(0.25, 0.25), "matcher": "off"}
    assert dog(guided(**tools), role="asked", belief=0.95).verdict == "supported"
    assert dog(guided(**tools, policy="veto"), role="asked", belief=0.95).verdict == "contradicted"
    assert dog(guided(**tools, policy="detector"), role="asked", belief=0.95).verdict == "contradicted"


def test_a_closed_set_detector_does_not_speak_for_other_words():
    assert guided(scores={"a hat": 0.99}).ask(PHOTO, "Is there a hat?").answer.startswith("Yes")
    report = guided(matcher="off").ask(PHOTO, "What colour is the hat?")
    assert report.scene_graph.objects[0].verdict == "unknown"
    assert "unchecked: hat" in report.answer


def test_a_person_does_not_prove_a_woman_but_no_person_rules_her_out():
    assert (
        guided({"person": [LEFT]}, {"a woman": 0.001}).ask(PHOTO, "Is there a woman?").answer.startswith("No")
    )
    assert (
        guided({"person": [LEFT]}, {"a woman": 0.99}).ask(PHOTO, "Is there a woman?").answer.startswith("Yes")
    )
    assert guided({}, {"a woman": 0.99}).ask(PHOTO, "Is there a woman?").answer.startswith("No")


def test_repeated_boxes_are_counted_once():
    again = (LEFT[0] + 3, *LEFT[1:])
    assert (
        guided({"cup": [LEFT, again, MIDDLE, RIGHT]}).ask(PHOTO, "how many cups").answer.startswith("Three")
    )


@pytest.mark.parametrize(
    ("tool", "question"), [("detector", "What colour is the dog?"), ("matcher", "Where is the brown dog?")]
)
def test_a_failed_tool_gives_unknown_and_the_answer_says_so(tool, question):
    report = guided({"dog": [LEFT]}, **{tool: Broken()}).ask(PHOTO, question)
    assert not report.conflicts
    assert report.scene_graph.elements[0 if tool == "detector" else -1].verdict == "unknown"
    assert f"The {tool} failed with MemoryError" in report.answer
    assert "secret" not in report.model_dump_json()
    assert report.usage.tool_failures >= 1


def test_a_text_is_not_called_supported_after_a_failure():
    report = guided(scores={"a dog": 0.999}, detector=Broken()).check(PHOTO, "There is a dog.")
    assert (report.verdict, report.corrected_text) == ("unknown", "There is a dog.")


def test_a_score_that_is_no_number_is_a_failure():
    report = guided(matcher=FakeMatcher(otherwise=float("nan"))).ask(PHOTO, "Where is the hat?")
    assert "The matcher failed" in report.answer


def noise(shape):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, shape, dtype=np.uint8))


@pytest.mark.parametrize(
    "picture",
    [Image.new("RGB", (640, 480), "white"), Image.new("L", (1, 1)), noise((480, 640, 3)), noise((96, 96))],
)
def test_a_picture_of_nothing_has_no_objects_whatever_the_tools_say(picture):
    report = guided({"dog": [LEFT]}, {"a dog": 0.99}).ask(picture, "Is there a dog?")
    assert report.answer.startswith("No")
    assert report.scene_graph.objects[0].boxes == []


def test_a_small_bird_in_an_empty_sky_is_not_blank(samples):
    sky = Image.new("RGB", (1200, 800), "skyblue")
    ImageDraw.Draw(sky).ellipse((600, 400, 612, 408), "black")
    assert not any(is_blank(load_photo(each)) for each in (sky, *samples.values()))
