"""An outside agent binds the LangChain tools as they are."""

import json

import pytest
from langchain.agents import create_agent
from langchain_core.utils.function_calling import convert_to_openai_tool

from dehall.state import Source
from dehall.testing import FakeChatModel, FakeDetector, FakeMatcher, FakeSearch
from dehall.tools import named
from dehall.tools.langchain import detect_objects, match_text, read_writing, search_knowledge
from tests.support.scenes import CLASSES, LEFT, PHOTO, RIGHT

TOOLS = [detect_objects, match_text, read_writing, search_knowledge]
WITH_PHOTO = [{"type": "text", "text": "Look."}, {"type": "image_url", "image_url": {"url": PHOTO.data_uri}}]


def call(name, arguments, content=WITH_PHOTO):
    agent = create_agent(FakeChatModel(replies=[(name, arguments)]), TOOLS)
    return agent.invoke({"messages": [{"role": "user", "content": content}]})["messages"][2]


def test_the_model_is_shown_only_arguments_that_it_can_give():
    shown = [set(convert_to_openai_tool(each)["function"]["parameters"]["properties"]) for each in TOOLS]
    assert shown == [{"labels", "closer", "box"}, {"probes", "box", "closer"}, {"box"}, {"query"}]


def test_each_label_goes_to_the_detector_that_knows_it(monkeypatch):
    detector, finder = FakeDetector({"cat": [LEFT]}, CLASSES), FakeDetector({"lamp": [RIGHT]})
    monkeypatch.setattr(named, "detector", lambda name, device: detector if "detr" in name else finder)
    found = json.loads(call("detect_objects", {"labels": ["cat", "lamp", "dog"]}).content)
    assert [(each["label"], tuple(each["box"])) for each in found] == [("cat", LEFT), ("lamp", RIGHT)]


def test_probes_and_queries_reach_the_named_tools(monkeypatch):
    monkeypatch.setattr(named, "matcher", lambda settings: FakeMatcher({"a cat": 0.9}))
    monkeypatch.setattr(named, "search", lambda settings: FakeSearch([Source(text="Cats purr.")]))
    assert call("match_text", {"probes": [{"caption": "a cat", "question": "A cat?"}]}).content == "[0.9]"
    assert "Cats purr." in call("search_knowledge", {"query": "cats"}).text


@pytest.mark.parametrize(
    ("name", "arguments", "content", "said"),
    [
        ("search_knowledge", {"query": "cats"}, WITH_PHOTO, "search is off"),
        ("detect_objects", {"labels": ["cat"]}, "No photo here.", "no image"),
        ("read_writing", {}, [{"type": "image", "url": "photo.jpg"}], "URL"),
    ],
)
def test_what_is_missing_is_told_to_the_model(name, arguments, content, said):
    reply = call(name, arguments, content)
    assert reply.status == "error"
    assert said in reply.content
