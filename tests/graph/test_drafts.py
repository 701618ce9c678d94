"""What becomes of a draft or a rewrite, whichever reasoner wrote it."""

import re
from dataclasses import dataclass, field

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langgraph.checkpoint.memory import InMemorySaver

from dehall import Checker, build_check_graph, build_graph, language
from dehall.reasoners import Answer
from dehall.state import SceneGraph, SceneObject, Unread
from dehall.testing import FakeDetector, FakeMatcher, FakeReasoner
from tests.support.scenes import CLASSES, LEFT, PHOTO, RIGHT, ScriptedVlm, guided


def says(text, **more):
    found = enumerate(re.finditer("cat|dog|cup", text))
    things = [SceneObject(id=f"o{n}", label=each[0], role="seen", span=each.span()) for n, each in found]
    return Answer(text, 1.0, said=SceneGraph(objects=things), **more)


@dataclass
class Writer(FakeReasoner):
    drafts: list = field(default_factory=list)
    turns: list = field(default_factory=list)

    def answer(self, turn):
        self.turns.append(turn)
        return self.drafts.pop(0)

    correct = answer


def checker(*drafts):
    detector = FakeDetector({"cat": [LEFT]}, CLASSES)
    return Checker(reasoner=Writer(["dog"], drafts=list(drafts)), detector=detector, matcher=FakeMatcher())


def test_what_a_draft_brings_in_is_checked_and_reported():
    report = checker(says("A cat.")).ask(PHOTO, "What is it?")
    (cat,) = report.scene_graph.objects
    assert (report.answer, cat.verdict, cat.span) == ("A cat.", "supported", None)
    assert report.confidence == cat.probability < 1


def test_a_disputed_draft_goes_round_once_more():
    asked, events = checker(says("A dog."), says("A cat.")), []
    assert asked.ask(PHOTO, "What is it?", on_stage=events.append).answer == "A cat."
    assert [event.stage for event in events[4:]] == [*["draft", "verify_draft"] * 2, "answer"]
    assert asked.toolkit.reasoner.turns[1].rejected.said.objects[0].verdict == "contradicted"
    assert not any("A dog." in event.model_dump_json() for event in events)


def test_a_detail_that_is_disputed_twice_is_cut():
    report = checker(*[says("A cat. A dog runs. It sits.")] * 2).ask(PHOTO, "What is it?")
    assert report.answer == "A cat. It sits."


def test_an_answer_that_is_disputed_twice_is_withheld():
    report = checker(*[says("A dog. And a cat.", opening="Well.")] * 2).ask(PHOTO, "What is it?")
    assert report.answer == "Well. I cannot tell, because the checks dispute what the model saw: dog."
    assert report.confidence is None


def test_unread_words_are_quoted_and_leave_the_confidence_unmeasured():
    draft = says("A cat called Tom.", unread=[Unread(span=(6, 16), reason="no tool can tell")])
    report = checker(draft).ask(PHOTO, "What is it?")
    assert report.answer == "A cat called Tom. Unchecked: “called Tom”, because no tool can tell."
    assert report.confidence is None and report.unchecked


def test_a_rewrite_that_brings_in_something_false_is_written_again():
    report = checker(says("A cat and a cup."), says("A cat.")).check(PHOTO, "A cat and a dog.")
    assert (report.verdict, report.corrected_text) == ("contradicted", "A cat.")


def test_a_rewrite_that_fails_twice_loses_the_sentence():
    assert checker(*[says("Hello. A cup.")] * 2).check(PHOTO, "Hello. A dog.").corrected_text == "Hello."


def test_a_replacement_that_the_tools_do_not_support_is_dropped():
    graph = build_check_graph(guided({"cat": [LEFT]}).toolkit, checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    given = {"image": PHOTO.data_uri, "text": "There is a cat and a dog."}
    graph.invoke(given, thread, interrupt_after=["verify_scene"])
    scene = graph.get_state(thread).values["scene_graph"]
    scene["objects"][1]["found"] = "laptop"
    graph.update_state(thread, {"scene_graph": scene})
    assert graph.invoke(None, thread)["corrected_text"] == "There is a cat."


@pytest.mark.parametrize(("raining", "corrected"), [(0.001, "A cat sits."), (0.9, "A cat sits in the rain.")])
def test_what_a_cut_leaves_of_a_sentence_is_probed_again(raining, corrected):
    checker = guided({"cat": [LEFT]}, {"a cat sitting": 0.99, "A cat sits in the rain.": raining})
    assert checker.check(PHOTO, "A cat sits next to a car in the rain.").corrected_text == corrected


def test_a_text_with_unread_words_is_never_supported():
    class Skipping(FakeReasoner):
        def read(self, turn):
            seen = super().read(turn)
            seen.unread = [Unread(span=(6, 13), reason="no tool can tell")]
            return seen

    tools = {"detector": FakeDetector({"cat": [LEFT]}), "matcher": "off"}
    report = Checker(reasoner=Skipping(["cat"]), **tools).check(PHOTO, "A cat on fire.")
    assert (report.verdict, report.unread[0].span) == ("unknown", (6, 13))
    assert report.unchecked == ["Unchecked: “on fire”, because no tool can tell."]


class ToolCalls(BaseCallbackHandler):
    def __init__(self):
        self.nodes = set()

    def on_tool_start(self, serialized, given, *, metadata, **more):
        self.nodes.add(metadata["langgraph_node"])


@pytest.mark.parametrize(
    ("given", "nodes"),
    [
        ({"question": "Describe the picture."}, {"verify_draft"}),
        ({"question": "Where is the cat?"}, {"verify_scene"}),
        ({"question": "What do cats eat?"}, set()),
        ({"question": "Where is the dog?"}, {"verify_scene", "verify_draft"}),
        ({"text": "There is a cat or a dog."}, {"verify_scene"}),
    ],
)
def test_only_verifying_nodes_call_tools(given, nodes):
    kit = guided({"cat": [LEFT], "cup": [RIGHT]}, vlm=ScriptedVlm("A cat.")).toolkit
    calls, build = ToolCalls(), build_graph if "question" in given else build_check_graph
    build(kit).invoke({"image": PHOTO.data_uri, **given}, {"callbacks": [calls]})
    assert calls.nodes == nodes


def test_each_wording_is_parsed_once(monkeypatch):
    parsed, read = [], language.read_question
    monkeypatch.setattr(language, "read_question", lambda words: parsed.append(words) or read(words))
    guided({"cat": [LEFT]}).ask(PHOTO, "Where is the dog?")
    assert parsed == ["Where is the dog?", "Where is the cat?"]


def test_an_ablation_leaves_its_nodes_out():
    nodes = build_graph(guided(without="scene_verification,commonsense").toolkit).nodes.keys()
    assert nodes - {"__start__"} == {"intake", "perceive", "validate_question", "draft", "answer"}
