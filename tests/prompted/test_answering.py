"""When a draft stands, and what becomes of a second answer, given verdicts that are set by hand."""

import pytest

from dehall.reasoners import Turn
from dehall.state import Attribute, Conflict, Count, SceneGraph, SceneObject


def dog(**fields):
    return SceneGraph(objects=[SceneObject(id="o1", label="dog", **{"role": "asked"} | fields)])


def only_cats(scene):
    scene = scene.model_copy(deep=True)
    for element in scene.elements:
        fits = ("cat" in scene.describe(element)) != element.negated
        element.verdict, element.probability = ("supported", 0.85) if fits else ("contradicted", 0.05)
    return scene


def says(answer, label, belief=0.9, **more):
    return {"answer": answer, "objects": [{"id": "o1", "label": label, "belief": belief}], **more}


@pytest.fixture
def answer(checker, photo):
    def run(scene, verify=only_cats, **more):
        question = "Is there a dog?"
        turn = Turn(photo, question, verify, question, scene=scene, draft="The draft.", **more)
        return checker().toolkit.reasoner.answer(turn)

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


NO_DOG = dog(belief=0.9, verdict="contradicted", probability=0.02)


def test_what_a_new_answer_brings_in_is_checked_and_reported(server, answer):
    black = {"object_id": "o1", "value": "black", "belief": 0.9}
    server.script("answer", says("No, a black cat.", "cat", attributes=[black]))
    reply = answer(NO_DOG)
    assert [reply.scene.describe(each) for each in reply.scene.elements] == ["dog", "cat", "black cat"]
    assert (reply.text, reply.confidence) == ("No, a black cat.", 0.85)


def test_listing_an_absent_thing_to_deny_it_is_no_dispute(server, answer):
    server.script("answer", says("No.", "dog", belief=0.02))
    reply = answer(NO_DOG)
    assert (reply.text, reply.confidence) == ("No.", 0.98)


def test_an_invented_thing_gets_one_more_attempt(server, answer):
    server.script("answer", says("No, a fox.", "fox"), says("No, a cat.", "cat"))
    assert answer(NO_DOG).text == "No, a cat."
    assert server.requests[1].data["facts"] == {"false": ["dog", "fox"]}


def test_a_disputed_detail_is_cut_from_the_answer_with_no_further_call(server, answer):
    objects = [{"label": label, "quote": label, "belief": 0.9} for label in ("cat", "fox")]
    server.script("answer", {"answer": "No. A fox runs. A cat sits.", "objects": objects})
    reply = answer(NO_DOG)
    assert (reply.text, len(server.requests)) == ("No. A cat sits.", 1)
    assert [each.span for each in reply.scene.objects] == [None] * 3


def test_a_model_cannot_overturn_a_verdict_by_insisting(server, answer):
    def agreeable(scene):
        scene.objects[0].verdict, scene.objects[0].probability = "supported", 0.99
        return scene

    server.script("answer", *[says("Yes.", "dog", belief=1)] * 2)
    reply = answer(NO_DOG, agreeable)
    assert reply.text.startswith("I cannot tell") and "dog" in reply.text
    assert (reply.confidence, reply.scene.elements, len(server.requests)) == (None, NO_DOG.elements, 2)


def test_after_a_conflict_a_disputed_answer_is_withheld_within_the_call_limit(server, answer):
    conflict = Conflict(kind="object", said="dog", found=None, element_id="o1", message="There is no dog.")
    server.script("answer", says("The fox is red.", "fox"))
    assert answer(NO_DOG, conflicts=[conflict]).text.startswith("There is no dog. I cannot tell")
    assert len(server.requests) == 1
