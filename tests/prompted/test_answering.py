"""When a draft stands, given verdicts that are set by hand."""

import pytest

from dehall.reasoners import Turn
from dehall.state import Attribute, Count, SceneGraph, SceneObject


def dog(**fields):
    return SceneGraph(objects=[SceneObject(id="o1", label="dog", **{"role": "asked"} | fields)])


@pytest.fixture
def answer(checker, photo):
    def run(scene):
        question = "Is there a dog?"
        return checker().toolkit.reasoner.answer(
            Turn(photo, question, question, scene=scene, draft="The draft.")
        )

    return run


@pytest.mark.parametrize(
    ("fields", "stands"),
    [
        ({"belief": 0.9, "verdict": "supported"}, True),
        ({"belief": 0.1, "verdict": "contradicted"}, True),
        ({"belief": 0.1, "verdict": "supported", "negated": True}, True),
        ({"belief": 0.9, "probability": 0.6}, True),
        ({"belief": 0.9}, True),
        ({"belief": 0.9, "probability": 0.4}, False),
        ({"belief": 0.1, "verdict": "supported"}, False),
        ({"belief": 0.9, "verdict": "supported", "negated": True}, False),
        ({"belief": 0.9, "verdict": "contradicted", "probability": 0.9}, False),
        ({"belief": 0.4, "verdict": "contradicted", "role": "seen"}, False),
        ({"verdict": "supported"}, False),
    ],
)
def test_a_draft_stands_unless_evidence_goes_against_the_model(server, answer, fields, stands):
    assert (answer(dog(**fields)).text == "The draft.") == stands
    assert len(server.requests) == (not stands)


def test_confidence_is_null_when_nothing_measured_it(answer):
    assert answer(dog(belief=0.9)).confidence is None


@pytest.mark.parametrize(("found", "stands"), [("8", True), ("7", False)])
def test_a_doubtful_count_stands_if_the_tools_reach_the_same_number(answer, found, stands):
    scene = dog(belief=0.9, verdict="supported", probability=0.9)
    checked = {"verdict": "contradicted", "probability": 0.3, "found": found}
    scene.counts = [Count(id="c1", object_id="o1", role="seen", value=8, belief=0.5, **checked)]
    assert (answer(scene).text == "The draft.") == stands


def test_the_colour_of_an_absent_thing_does_not_unsettle_a_no(answer):
    scene = dog(belief=0.1, verdict="contradicted", probability=0.02)
    scene.attributes = [Attribute(id="a1", object_id="o1", role="asked", value="brown", belief=0.1)]
    assert answer(scene).confidence == 0.98


def test_what_was_checked_on_a_substitute_is_said_of_the_substitute(server, answer):
    scene = dog(belief=0.9, verdict="contradicted", found="cat")
    scene.attributes = [Attribute(id="a1", object_id="o1", value="brown", verdict="supported")]
    answer(scene)
    assert server.requests[0].data["facts"] == {"false": ["dog (instead: cat)"], "true": ["brown cat"]}
