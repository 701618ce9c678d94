"""What a run may choose, and what it may not break."""

import asyncio

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from dehall import build_check_graph, build_graph
from dehall.errors import InputError, SetupError
from dehall.testing import FakeReasoner
from dehall.toolkit import Toolkit
from tests.support.chat import data_uri, fake_toolkit
from tests.support.chat_server import ChatServer

THREAD = {"configurable": {"thread_id": "1"}}
WRONG = {"image": data_uri(), "question": "What colour is the bicycle?"}
PLAIN = WRONG | {"question": "What colour?"}


@pytest.fixture
def graph():
    presets = {"other": {"reasoner": FakeReasoner(reply="Other.")}}
    return build_graph(fake_toolkit(presets=presets), checkpointer=InMemorySaver())


def test_a_run_chooses_among_the_presets(graph):
    assert graph.invoke(PLAIN, THREAD, context={"preset": "other"})["answer"] == "Other."
    assert graph.invoke(PLAIN, THREAD)["answer"] == "It is red."
    assert "other" in str(graph.get_context_jsonschema()["properties"]["preset"])


@pytest.mark.parametrize(
    "context", [{"preset": "gone"}, {"preset": ["other"]}, {"model": "openai:x"}, {"openai_api_key": "k"}]
)
def test_a_setting_or_an_unknown_preset_is_refused(graph, context):
    with pytest.raises(InputError, match="The presets are other"):
        graph.invoke(PLAIN, THREAD, context=context)
    with pytest.raises(InputError, match="No presets"):
        build_check_graph(fake_toolkit()).invoke({"image": data_uri(), "text": "A dog."}, context=context)


def test_presets_come_from_a_file_and_one_servers_key_stays_with_it(tmp_path):
    with ChatServer() as shared, ChatServer() as own:
        file = tmp_path / "presets.toml"
        file.write_text(f'[large]\nmodel = "openai:large"\n[far]\nbase_url = "{own.url}"\n', "utf-8-sig")
        options = shared.options | {"detector": "off", "matcher": "off", "base_url_key": "shared-key"}
        graph = build_graph(presets=file, **options)
        for preset in ("large", "far"):
            graph.invoke(PLAIN, context={"preset": preset})
    sent = [
        (each.body["model"], each.headers["authorization"]) for each in (shared.requests[0], own.requests[0])
    ]
    assert sent == [("large", "Bearer shared-key"), ("scripted", "Bearer none")]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[a", "Cannot read"),
        ('model = "x:y"', "a table"),
        ('[a]\nmodle = "x"', "modle"),
        ("[a]\nwithout = []", "share"),
    ],
)
def test_a_bad_presets_file_is_named_at_the_start(tmp_path, text, named):
    (tmp_path / "presets.toml").write_text(text)
    with pytest.raises(SetupError, match=named):
        Toolkit.create(presets=tmp_path / "presets.toml")


@pytest.mark.parametrize(
    "bad", [5, {"answer": "yes"}, ["yes"], "a" * 5000], ids=lambda bad: type(bad).__name__
)
def test_a_bad_resume_value_is_refused_and_asked_for_again(graph, bad):
    context = {"confirm_revision": True}
    graph.invoke(WRONG, THREAD, context=context)
    [again] = graph.invoke(Command(resume=bad), THREAD, context=context)["__interrupt__"]
    assert "Resume with" in again.value["error"] and "Did you mean" in again.value["message"]
    assert graph.invoke(Command(resume="yes"), THREAD, context=context)["answer"].endswith("It is red.")


@pytest.mark.parametrize(
    "edit",
    [
        {"scene_graph": "a dog"},
        {"scene_graph": {"attributes": [{"id": "a", "object_id": "gone", "value": "red"}]}},
        {"revised_question": None},
        {"claims": ["Dogs bark."]},
    ],
)
@pytest.mark.parametrize(
    "send",
    [
        lambda graph, edit: graph.update_state(THREAD, edit),
        lambda graph, edit: asyncio.run(graph.aupdate_state(THREAD, edit)),
        lambda graph, edit: graph.invoke(Command(update=edit), THREAD),
    ],
)
def test_a_bad_edit_is_refused_and_the_run_goes_on(graph, edit, send):
    graph.invoke(WRONG, THREAD, interrupt_after=["perceive"])
    with pytest.raises(InputError, match=f"nothing has changed. {next(iter(edit))}"):
        send(graph, edit)
    assert graph.invoke(None, THREAD)["answer"].endswith("It is red.")


@pytest.mark.parametrize("bad", [{"question": 5}, {"history": "none"}, {"image": 5}, {"question": ""}])
def test_bad_input_leaves_the_thread_usable(graph, bad):
    with pytest.raises(InputError):
        graph.invoke(PLAIN | bad, THREAD)
    assert graph.invoke(PLAIN, THREAD)["answer"] == "It is red."
