"""Stop after a stage, change something, and resume."""

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

import dehall
from dehall.errors import InputError
from tests.support.scenes import MIDDLE, PHOTO, ScriptedVlm, guided

THREAD = {"configurable": {"thread_id": "1"}}


def started(question, **options):
    checker = guided({"motorcycle": [MIDDLE]}, {"a red motorcycle": 0.98}, vlm=ScriptedVlm("Red."))
    graph = dehall.build_graph(checker.toolkit, checkpointer=InMemorySaver())
    graph.invoke({"image": PHOTO.data_uri, "question": question}, THREAD, **options)
    return graph


def asked_instead(question, edited, stage):
    graph = started(question, interrupt_after=[stage])
    graph.update_state(THREAD, {"revised_question": edited})
    return graph.invoke(None, THREAD)


@pytest.mark.parametrize("stage", ["perceive", "verify_scene"])
def test_an_edited_question_is_checked_in_place_of_the_old_one(stage):
    report = asked_instead("Where is the laptop?", "What colour is the bicycle?", stage)
    assert report["answer"] == "There is no bicycle in the picture. The motorcycle is red."


def test_a_question_edited_after_validation_cannot_presume_an_absent_thing():
    report = asked_instead("Where is the motorcycle?", "What colour is the laptop?", "validate_question")
    assert report["answer"] == "There is no laptop in the picture. It shows a motorcycle."


def test_a_question_edited_to_nothing_is_refused():
    with pytest.raises(InputError, match="empty"):
        asked_instead("Where is the motorcycle?", " ", "validate_question")


def test_a_declined_revision_does_not_describe_the_absent_thing():
    context = {"confirm_revision": True}
    graph = started("What colour is the bicycle?", context=context)
    report = graph.invoke(Command(resume="no"), THREAD, context=context)
    assert report["answer"] == "There is no bicycle in the picture. It shows a motorcycle."


@pytest.mark.parametrize("change", [{"found": "zebra"}, {"span": [900, 999]}, {"span": None}])
def test_stale_fields_bring_nothing_into_the_answer(change):
    graph = started("What colour is the laptop?", interrupt_after=["perceive"])
    scene = graph.get_state(THREAD).values["scene_graph"]
    scene["objects"][0] |= change
    graph.update_state(THREAD, {"scene_graph": scene})
    assert graph.invoke(None, THREAD)["answer"] == "There is no laptop in the picture. It shows a motorcycle."


def test_a_question_edited_before_perception_is_the_one_answered():
    graph = started("Where is the laptop?", interrupt_before=["perceive"])
    graph.update_state(THREAD, {"question": "Is there a motorcycle?"})
    report = graph.invoke(None, THREAD)
    assert report["answer"].startswith("Yes, there is a motorcycle")
    assert report["question"] == report["revised_question"] == "Is there a motorcycle?"


@pytest.mark.parametrize("stage", ["validate_question", "draft", "verify_draft"])
def test_an_edited_question_leaves_no_stale_conflict(stage):
    report = asked_instead("Where is the laptop?", "Is there a motorcycle?", stage)
    assert (report["answer"], report["conflicts"]) == ("Yes, there is a motorcycle in the picture.", [])


def test_a_new_question_in_reply_to_did_you_mean_is_checked_afresh():
    context = {"confirm_revision": True}
    graph = started("What colour is the bicycle?", context=context)
    report = graph.invoke(Command(resume="Is there a cat?"), THREAD, context=context)
    assert (report["answer"], report["conflicts"]) == ("No, there is no cat in the picture.", [])


@pytest.mark.parametrize("stage", ["verify_scene", "validate_question", "draft", "verify_draft"])
@pytest.mark.parametrize(
    ("question", "verdict", "opening"),
    [
        ("Is there a motorcycle?", "contradicted", "No, there is no motorcycle"),
        ("Is there a dog?", "supported", "Yes, there is a dog"),
        ("What colour is the motorcycle?", "contradicted", "There is no motorcycle"),
        ("What colour is the dog?", "supported", "The dog is red"),
    ],
)
def test_the_answer_follows_an_edited_verdict(stage, question, verdict, opening):
    graph = started(question, interrupt_after=[stage])
    scene = graph.get_state(THREAD).values["scene_graph"]
    scene["objects"][0] |= {"verdict": verdict, "found": None}
    graph.update_state(THREAD, {"scene_graph": scene})
    assert graph.invoke(None, THREAD)["answer"].startswith(opening)
