"""The table of sources, the loop over it, and each tool's competence."""

from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.evidence import sources
from dehall.evidence.case import Observation, Source
from dehall.images import load_photo
from dehall.state import Count, Evidence, SceneGraph, SceneObject, Usage
from dehall.testing import FakeDetector, FakeMatcher
from tests.support.scenes import LEFT, PHOTO, RIGHT, guided
from tests.support.tools import Scored


def dog(checker, **fields):
    scene = SceneGraph(objects=[SceneObject(id="o1", label="dog", **{"role": "asked"} | fields)])
    return checker.toolkit.verifier(PHOTO, Usage(), []).verify(scene).objects[0]


@dataclass
class Barking(Source):
    loudness: float
    weight: float = 1.0
    kind, name, tool, cost = "object", "barking", "microphone", 0.3

    @property
    def priors(self):
        return {"loudness": self.weight}

    def applies(self, case):
        return case.element.label == "dog"

    def observe(self, case):
        return Observation({"loudness": self.loudness}, [Evidence(tool="microphone", note="woof")])


def unsure():
    return guided(detector=Scored({"dog": (0.3, LEFT)}, 0.3), matcher="off")


def test_a_new_source_is_heard_in_its_turn_and_can_settle_the_element(monkeypatch):
    monkeypatch.setattr(sources, "SOURCES", [*sources.SOURCES, Barking(9)])
    thing = dog(unsure(), role="presumed")
    assert thing.verdict == "supported"
    assert [each.note for each in thing.evidence] == ["quick pass for dog", "around its best box", "woof"]


@pytest.mark.parametrize("added", [Barking(0), Barking(5, weight=0)])
def test_a_source_with_nothing_to_add_leaves_the_fitted_weights_as_they_are(monkeypatch, added):
    before = dog(unsure()).probability
    monkeypatch.setattr(sources, "SOURCES", [*sources.SOURCES, added])
    assert dog(unsure()).probability == before


@given(st.floats(-1e6, 1e6))
def test_no_source_can_add_more_than_its_bound(loudness):
    verifier = guided().toolkit.verifier(PHOTO, Usage(), [])
    verifier.sources = [Barking(loudness)]
    thing = verifier.verify(SceneGraph(objects=[SceneObject(id="o1", label="dog")])).objects[0]
    assert 0.04 < thing.probability < 0.96


@pytest.mark.parametrize("role", ["asked", "presumed", "stated", "seen"])
def test_an_open_set_detectors_silence_is_no_veto(role):
    tools = {"detector": FakeDetector(), "matcher": FakeMatcher(otherwise=0.99)}
    assert dog(guided(**tools), role=role, belief=0.99).verdict == "supported"
    assert dog(guided(**tools, policy="veto"), role=role, belief=0.99).verdict == "contradicted"


@given(st.floats(0, 1), st.sampled_from(["asked", "presumed", "stated", "seen"]))
def test_no_single_look_settles_a_denial(score, role):
    thing = dog(guided(detector=Scored({"dog": (score, LEFT)}, score)), role=role)
    assert thing.verdict != "contradicted" or len(thing.evidence) > 1


@pytest.mark.parametrize("medium", ["a painting", "a drawing"])
def test_the_detector_does_not_speak_against_what_is_painted(medium):
    scores = {medium: 0.9, "a cup": 0.99, "two cups": 0.9, "There are two cups.": 0.9}
    assert guided({}, scores).ask(PHOTO, "Is there a cup?").answer.startswith("Yes")
    assert guided({}, scores).check(PHOTO, "There are two cups.").verdict == "supported"
    assert guided({}, scores | {"a photo": 0.95}).ask(PHOTO, "Is there a cup?").answer.startswith("No")


def count(checker, label, value):
    scene = SceneGraph(
        objects=[SceneObject(id="o1", label=label, role="stated")],
        counts=[Count(id="n1", object_id="o1", value=value, role="stated")],
    )
    return checker.toolkit.verifier(PHOTO, Usage(), []).verify(scene).counts[0]


def test_nobodys_number_is_disputed_in_a_crowd_or_a_stack():
    crowd = [(x, y, x + 60, y + 90) for x in range(0, 560, 80) for y in (50, 250)]
    assert count(guided({"person": crowd}), "person", 17).verdict == "unknown"
    assert count(guided({"person": [LEFT, RIGHT]}), "person", 17).verdict == "contradicted"
    stack = guided(scores={"a pallet": 0.99, "one pallet": 0.95}, finder=FakeDetector({"pallet": [LEFT]}))
    assert count(stack, "pallet", 13).probability is None
    assert count(stack, "pallet", 3).verdict == "contradicted"


def test_a_grey_picture_shows_no_colour():
    checker = guided({"car": [LEFT]}, {"a black car": 0.99})
    assert checker.check(PHOTO, "A red car.").scene_graph.attributes[0].found == "black"
    report = checker.check(load_photo(PHOTO.pixels.convert("L")), "A red car.")
    assert (report.scene_graph.attributes[0].probability, report.corrected_text) == (None, "A red car.")
    text = "A red car is driving through town."
    report = checker.check(load_photo(PHOTO.pixels.convert("L")), text)
    assert (report.verdict, report.corrected_text) == ("unknown", text)


@given(st.floats(0, 1))
def test_true_parts_do_not_vouch_for_the_words_that_they_leave_over(score):
    text = "The car is on fire."
    assert guided({"car": [LEFT]}, matcher="off").check(PHOTO, text).verdict == "unknown"
    assert (
        score > 0.5 or guided({"car": [LEFT]}, {text: score * 0.99}).check(PHOTO, text).verdict != "supported"
    )


@given(st.floats(0, 0.5), st.floats(0.81, 1), st.sampled_from(["asked", "presumed", "stated"]))
def test_what_shows_plainly_on_a_crop_is_never_denied(faint, zoomed, role):
    assert dog(guided(detector=Scored({"dog": (faint, LEFT)}, zoomed)), role=role).verdict != "contradicted"


@pytest.mark.parametrize(("closer", "disputed"), [(0.99, False), (0.01, True)])
def test_a_sentence_is_seen_more_finely_before_it_is_disputed(closer, disputed):
    matcher = FakeMatcher(otherwise=0.005)
    matcher.match_closely = lambda photo, probes: [closer] * len(probes)
    report = guided({"car": [LEFT]}, matcher=matcher).check(PHOTO, "The car is on fire.")
    assert (report.verdict == "contradicted") == disputed


def test_a_sentence_is_not_cut_for_a_speck_that_the_detector_has_glimpsed():
    text = "A cup is on fire."
    checker = guided(
        detector=Scored({"cup": (0.01, (40, 40, 60, 60))}, 0.9), scores={"a cup": 0.5, text: 0.01}
    )
    assert checker.check(PHOTO, text).corrected_text == text


def test_a_substitute_that_the_detector_only_leans_to_needs_the_matcher_too():
    def found(score):
        detector = Scored({"cat": (0.62, LEFT), "dog": (0.001, LEFT)})
        detector.family = "unfitted"
        return dog(guided(detector=detector, scores={"a cat": score}), role="stated").found

    assert (found(0.99), found(0.1)) == ("cat", None)
