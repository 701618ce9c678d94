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
