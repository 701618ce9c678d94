"""What the first release stored opens whole: a report, batch results, and threads."""

import json
import shutil
from pathlib import Path

import pytest
from langgraph.checkpoint.sqlite import SqliteSaver

import dehall
from dehall.batch import read_results
from dehall.chat import build_agent
from dehall.testing import FakeDetector, FakeMatcher, FakeReasoner
from dehall.toolkit import Toolkit

STORED = Path(__file__).with_name("stored-v1")
ANSWER = "There is no dog in the picture. The ball is red."


@pytest.fixture
def toolkit():
    return Toolkit.create(
        reasoner=FakeReasoner(labels=["dog"], reply="The ball is red."),
        detector=FakeDetector({"ball": [(60, 60, 260, 200)]}),
        matcher=FakeMatcher(),
    )


@pytest.fixture
def saver(tmp_path):
    with SqliteSaver.from_conn_string(shutil.copy(STORED / "threads.sqlite", tmp_path)) as opened:
        yield opened


def thread(name):
    return {"configurable": {"thread_id": name}}


def test_a_report_opens_whole():
    stored = json.loads((STORED / "report.json").read_text(encoding="utf-8"))
    assert dehall.Report.model_validate(stored).model_dump(mode="json", exclude_unset=True) == stored


def test_batch_results_open_whole():
    asked, checked, failed = read_results(STORED / "results.jsonl")
    for kind, result in ((dehall.Report, asked), (dehall.CheckReport, checked)):
        opened = kind.model_validate(result).model_dump(mode="json", exclude_unset=True)
        assert opened.keys() >= {"scene_graph", "usage"} and opened.items() <= result.items()
    assert (asked["answer"], checked["verdict"], failed["id"]) == (ANSWER, "contradicted", "bad")


def test_a_paused_thread_finishes(toolkit, saver):
    report = dehall.build_graph(toolkit, checkpointer=saver).invoke(None, thread("paused"))
    assert (report["answer"], report["revised_question"]) == (ANSWER, "What colour is the object?")
    assert report["scene_graph"]["objects"][0]["verdict"] == "contradicted"


def test_a_finished_thread_opens_and_takes_another_question(toolkit, saver):
    graph = dehall.build_graph(toolkit, checkpointer=saver)
    state = graph.get_state(thread("finished"))
    assert (state.values["answer"], state.next) == (ANSWER, ())
    assert graph.invoke({"question": "And the ball?"}, thread("finished"))["answer"] == "The ball is red."


def test_a_chat_goes_on_about_its_picture(toolkit, saver):
    agent = build_agent(toolkit, checkpointer=saver)
    before = agent.get_state(thread("chat")).values["messages"]
    after = agent.invoke({"messages": [("user", "Where is the dog?")]}, thread("chat"))["messages"]
    assert after[: len(before)] == before and after[-1].text.startswith(ANSWER)
