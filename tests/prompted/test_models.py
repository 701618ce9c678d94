"""Models by name and as objects."""

import sys

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_openai import ChatOpenAI

from dehall.errors import ModelError, SetupError
from tests.support.chat_server import ChatServer


@pytest.mark.parametrize(
    ("model", "fix"),
    [("openai:x", "set OPENAI_API_KEY"), ("cohere:x", "pip install langchain-cohere"), ("opnai:x", "opnai")],
)
def test_a_model_that_cannot_be_set_up_fails_on_first_use_naming_the_fix(
    checker, photo, monkeypatch, model, fix
):
    monkeypatch.setitem(sys.modules, "langchain_cohere", None)
    unused = checker(model=model, base_url="")
    with pytest.raises(SetupError, match=fix) as raised:
        unused.ask(photo, "How is it?")
    assert "\n" not in str(raised.value)


def test_the_missing_openai_extra_is_named(checker, photo, monkeypatch):
    monkeypatch.setitem(sys.modules, "langchain_openai", None)
    with pytest.raises(SetupError, match=r"\[openai\]"):
        checker().ask(photo, "How is it?")


def test_loading_finds_a_wrong_set_up_without_a_request(server, checker, tmp_path):
    checker().toolkit.load()
    for wrong in ({"base_url": ""}, {"prompts": tmp_path / "gone"}):
        with pytest.raises(SetupError):
            checker(**wrong).toolkit.load()
    assert not server.requests


def test_a_base_url_without_v1_is_named(server, checker, photo):
    with pytest.raises(SetupError, match="/v1"):
        checker(base_url=server.url.removesuffix("/v1")).ask(photo, "How is it?")


def test_a_stopped_server_is_named(checker, photo):
    with ChatServer() as stopped:
        pass
    with pytest.raises(ModelError, match="Cannot reach"):
        checker(base_url=stopped.url).ask(photo, "How is it?")


def test_a_name_may_hold_colons(server, checker, photo):
    checker(model="openai:llava:7b").ask(photo, "How is it?")
    assert server.requests[0].body["model"] == "llava:7b"


def test_an_object_keeps_its_own_options_and_is_not_changed(server, checker, photo):
    model = ChatOpenAI(
        model="m", base_url=server.url, api_key="k", temperature=0.3, max_tokens=777, streaming=True
    )
    before = dict(vars(model))
    checker(model=model).ask(photo, "How is it?")
    body = server.requests[0].body
    assert (body["temperature"], body["max_completion_tokens"], body["stream"]) == (0.3, 777, False)
    assert vars(model) == before and model.root_client.max_retries == 2


def test_a_model_without_structured_output_works(checker, photo):
    model = FakeListChatModel(responses=["Hmm.", '{"draft": "Okay."}'])
    report = checker(model=model).ask(photo, "How is it?")
    assert (report.answer, report.usage.model_calls) == ("Okay.", 2)


def test_something_that_is_no_chat_model_is_refused(checker):
    with pytest.raises(SetupError, match="BaseChatModel, not dict"):
        checker(model={"name": "x"})
