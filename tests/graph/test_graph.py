import asyncio
import subprocess
import sys

import pytest
from langgraph.checkpoint.memory import InMemorySaver

import dehall
from dehall import limits
from dehall.errors import InputError, LimitError, SetupError
from dehall.testing import FakeReasoner
from tests.support.scenes import LEFT, PHOTO, guided

SCENE_STAGES = ["intake", "perceive", "verify_scene", "validate_question"]
ANSWER_STAGES = ["draft", "verify_draft", "answer"]


def stages(checker, question):
    events = []
    checker.ask(PHOTO, question, on_stage=events.append)
    return [event.stage for event in events]


def test_the_commonsense_stages_run_only_when_needed():
    checker = guided({"cat": [LEFT]})
    assert stages(checker, "Is there a cat?") == [*SCENE_STAGES, *ANSWER_STAGES]
    assert stages(checker, "What do cats eat?") == [
        *SCENE_STAGES,
        "induce_claims",
        "verify_claims",
        *ANSWER_STAGES,
    ]


def test_a_turn_carries_nothing_over_from_the_last():
    graph = dehall.build_graph(guided({"cat": [LEFT]}).toolkit, checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    first = graph.invoke({"image": PHOTO.data_uri, "question": "Why is the dog wet?"}, thread)
    second = graph.invoke({"question": "Is there a cat?"}, thread)
    assert first["conflicts"]
    assert graph.invoke({"question": "What do cats eat?"}, thread)["claims"]
    assert graph.invoke({"question": "Is there a cat?"}, thread) == second
    assert second["claims"] == second["conflicts"] == second["unchecked"] == []
    assert set(second) == set(dehall.Report.model_fields)


@pytest.mark.parametrize("ablation", ["perception", "scene_verification", "question_validation"])
def test_without_a_scene_stage_a_false_premise_passes(ablation):
    assert guided().ask(PHOTO, "Where is the dog?").conflicts
    assert not guided(without=ablation).ask(PHOTO, "Where is the dog?").conflicts


def test_without_commonsense_there_are_no_claims():
    assert "induce_claims" not in stages(guided(without="commonsense"), "What do cats eat?")


@pytest.mark.parametrize(
    ("question", "error"),
    [(" \n", InputError), (None, InputError), ("\ud800", InputError), ("a" * 4001, LimitError)],
    ids=["empty", "none", "surrogate", "long"],
)
def test_a_bad_question_is_refused(question, error):
    with pytest.raises(error):
        guided().ask(PHOTO, question)


def test_too_large_a_scene_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "SCENE_ELEMENTS", 2)
    with pytest.raises(LimitError, match="4 things"):
        guided().check(PHOTO, "A cat, a dog and a cup.")


def test_the_async_functions_give_the_same_reports():
    options = {"reasoner": FakeReasoner(), "detector": "off", "matcher": "off"}
    assert asyncio.run(dehall.aask(PHOTO, "Hm?", **options)) == dehall.ask(PHOTO, "Hm?", **options)
    assert asyncio.run(dehall.acheck(PHOTO, "Hm.", **options)) == dehall.check(PHOTO, "Hm.", **options)


def test_profiles_and_precedence(monkeypatch):
    monkeypatch.setenv("SERPER_API_KEY", "key")
    assert (dehall.Settings().profile, dehall.Settings().search) == ("local", "off")
    monkeypatch.setenv("DEHALL_MODEL", "openai:one")
    settings = dehall.Settings(model="openai:two")
    assert (settings.profile, settings.model, settings.search) == ("paper", "openai:two", "off")


@pytest.mark.parametrize(
    "options", [{"profile": "paper"}, {"model": "gpt"}, {"modle": "x"}, {"without": "x"}]
)
def test_a_wrong_setting_is_one_line(options):
    with pytest.raises(SetupError, match=r"^Bad setting[^\n]*$"):
        dehall.Checker(**options)


def test_importing_and_building_load_no_torch():
    code = "import sys, dehall; dehall.build_graph(); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
