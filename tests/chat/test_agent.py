import io
import json
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessageChunk
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command
from PIL import Image

from dehall import build_graph
from dehall.cache import Cache
from dehall.chat import build_agent
from dehall.errors import InputError, ModelError
from dehall.state import StageEvent
from dehall.testing import FakeDetector, FakeReasoner
from tests.support.chat import (
    KNOWLEDGE,
    PERCEPTION,
    data_uri,
    fake_toolkit,
    invoke,
    picture,
    stages,
    stream,
    streamed_text,
    user,
)
from tests.support.chat_server import ChatServer

THREAD = {"configurable": {"thread_id": "1"}}


def asking(*parts):
    return {"messages": [user(*parts)]}


@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.parametrize("subgraphs", [False, True])
@pytest.mark.parametrize(("question", "expected"), [("What colour?", PERCEPTION), ("Why red?", KNOWLEDGE)])
def test_one_event_a_stage_then_the_tokens_once(mode, subgraphs, question, expected):
    modes = ["custom", "messages", "values"]
    agent = build_agent(fake_toolkit())
    parts = stream(agent, mode, asking(question, picture()), stream_mode=modes, subgraphs=subgraphs)

    assert stages(parts) == expected
    assert all(part["ns"] == () for part in parts)
    events = [at for at, part in enumerate(parts) if part["type"] == "custom"]
    told = [StageEvent.model_validate(parts[at]["data"]) for at in events]
    assert all(event.summary for event in told)
    assert [(each.stage, each.status) for each in told] == list(product(expected, ["started", "finished"]))

    answer = parts[-1]["data"]["messages"][-1]
    assert streamed_text(parts) == answer.text and answer.text.endswith("It is red.")
    sent = {at: part["data"][0] for at, part in enumerate(parts) if part["type"] == "messages"}
    tokens = [at for at, message in sent.items() if isinstance(message, AIMessageChunk)]
    assert len(tokens) > 1 and tokens[0] > events[-1]
    assert {sent[at].id for at in tokens} == {answer.id}
    assert [message.name for message in sent.values() if message.type == "tool"] == expected[1:-1]


@pytest.mark.parametrize("subgraphs", [False, True])
def test_an_inner_model_does_not_leak_even_untagged(subgraphs):
    class Talkative(FakeReasoner):
        def perceive(self, turn):
            GenericFakeChatModel(messages=iter(['{"objects": []}'])).invoke("Look")
            return super().perceive(turn)

    agent = build_agent(fake_toolkit(reasoner=Talkative(reply="Red.")))
    parts = stream(agent, "sync", asking("Colour?", picture()), stream_mode="messages", subgraphs=subgraphs)
    assert streamed_text(parts) == "Red."


def test_stages_are_stored_as_calls_with_results():
    result = build_agent(fake_toolkit()).invoke(asking("Why is the bicycle red?", picture()))
    between = result["messages"][1:-1]
    assert [call.tool_calls[0]["id"] for call in between[::2]] == [
        done.tool_call_id for done in between[1::2]
    ]
    shown = {done.name: done.text for done in between[1::2]}
    assert shown["verify_scene"].startswith("Checked the photo: bicycle (not in the picture")
    assert (
        "no bicycle" in shown["validate_question"] and "Answering: Why is the" in shown["validate_question"]
    )
    assert shown["verify_claims"].endswith("Paint stops rust. (the sources agree, https://example.org/rust)")
    assert result["reports"][0]["conflicts"][0]["said"] == "bicycle"


def test_stages_can_be_left_out_of_the_conversation():
    result = build_agent(fake_toolkit()).invoke(asking("Colour?", picture()), context={"show_stages": False})
    assert [message.type for message in result["messages"]] == ["human", "ai"]


def test_the_answer_stays_text_in_markdown():
    agent = build_agent(fake_toolkit(reasoner=FakeReasoner(reply="It says ![x](y) <b>")))
    result = agent.invoke(asking("What does it say?", picture()))
    assert result["messages"][-1].text == r"It says !\[x](y) \<b>"
    assert result["reports"][0]["answer"] == "It says ![x](y) <b>"


def test_a_thread_outlives_a_bad_image_and_a_failed_model():
    class Flaky(FakeReasoner):
        def answer(self, turn):
            if "fail" in turn.text:
                raise ModelError("The model timed out.")
            return super().answer(turn)

    agent = build_agent(fake_toolkit(reasoner=Flaky(reply="Red.")), checkpointer=InMemorySaver())
    turns = [("Colour?", picture()), ("This?", picture(data=b"junk")), ("Now fail",), ("Colour?",)]
    results = [agent.invoke(asking(*parts), THREAD) for parts in turns]
    good, bad, failed, again = (result["messages"][-1].text for result in results)
    assert good == again == "Red." and bad.startswith("I cannot use")
    assert failed == "I could not answer. The model timed out."
    assert [len(result["reports"]) for result in results] == [1, 0, 0, 1]


def test_five_turns_on_a_megabyte_photo_stay_small_and_survive_a_restart(tmp_path):
    buffer = io.BytesIO()
    noise = np.random.default_rng(0).integers(0, 256, (600, 600, 3), dtype=np.uint8)
    Image.fromarray(noise).save(buffer, "PNG")
    assert buffer.tell() > 2**20
    first = asking("Why is the bicycle red?", picture(data=buffer.getvalue()))
    sent = json.dumps(first["messages"][0].content)
    store = str(tmp_path / "chat.db")

    with SqliteSaver.from_conn_string(store) as saver:
        agent = build_agent(fake_toolkit(), checkpointer=saver)
        for given in [first, *(asking(f"Why is it so, {number}?") for number in range(4))]:
            before = agent.invoke(given, THREAD)["messages"]
    stored = sum(file.stat().st_size for file in tmp_path.iterdir())
    print(f"photo {buffer.tell() / 1e6:.1f} MB, store {stored / 1e6:.1f} MB")
    assert stored < 5e6

    kit = fake_toolkit()
    with SqliteSaver.from_conn_string(store) as saver:
        after = build_agent(kit, checkpointer=saver).invoke(asking("What colour?"), THREAD)["messages"]
    assert after[-1].text == "It is mottled."
    assert len(kit.reasoner.turns[0].history) == 5
    assert [message.id for message in after[: len(before)]] == [message.id for message in before]
    assert json.dumps(after[0].content) == sent


def test_a_message_that_is_refused_does_not_spoil_the_thread():
    agent = build_agent(fake_toolkit(), checkpointer=InMemorySaver())
    agent.invoke(asking("Colour?", picture()), THREAD)
    with pytest.raises(ValueError, match="Unexpected message type"):
        agent.invoke({"messages": [{"role": "narrator", "content": "Hello"}]}, THREAD)
    assert agent.invoke({"messages": "Colour?"}, THREAD)["messages"][-1].text == "It is red."


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_hosted_models_json_stays_out_of_both_graphs_streams(mode):
    with ChatServer() as server:
        options = {**server.options, "detector": FakeDetector(), "matcher": "off"}
        modes = {"stream_mode": ["messages", "updates"], "subgraphs": True}
        chat = stream(build_agent(**options), mode, asking("Colour?", picture()), **modes)
        ask = stream(build_graph(**options), mode, {"image": data_uri(), "question": "Colour?"}, **modes)
        assert len(server.requests) >= 2
    assert streamed_text(chat) == chat[-1]["data"]["ask"]["messages"][-1].text
    assert streamed_text(ask) == ""


@pytest.fixture
def saved():
    presets = {"terse": {"reasoner": FakeReasoner(reply="Terse.")}}
    return build_agent(fake_toolkit(presets=presets), checkpointer=InMemorySaver())


def paused_in(agent):
    [task] = agent.get_state(THREAD, subgraphs=True).tasks
    return task.state


def test_the_stages_are_drawn_as_subgraphs(saved):
    assert {"ask:perceive", "ask:verify_scene", "check:correct"} <= saved.get_graph(xray=True).nodes.keys()


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_stop_at_a_stage_edit_and_resume_in_another_process(saved, mode):
    invoke(
        saved, mode, asking("What colour is the bicycle?", picture()), THREAD, interrupt_after=["perceive"]
    )
    inner = paused_in(saved)
    assert inner.next == ("verify_scene",) and picture()["data"] not in repr(inner.values)
    with pytest.raises(InputError, match="nothing has changed"):
        saved.update_state(inner.config, {"scene_graph": "a dog"})
    with pytest.raises(InputError, match="subgraph"):
        saved.update_state(THREAD, {"scene_graph": {}})
    saved.update_state(inner.config, {"scene_graph": {"objects": [{"id": "o1", "label": "motorcycle"}]}})
    with patch("dehall.graph.stage.photos", Cache(1)):
        result = invoke(saved, mode, None, THREAD)
    assert result["messages"][-1].text == "It is red."


def test_each_of_several_photos_stops_in_its_turn(saved):
    stop = {"interrupt_before": ["draft"]}
    saved.invoke(asking("Colour?", picture(), picture("blue")), THREAD, **stop)
    assert paused_in(saved).values["image"] == "photo 1"
    saved.invoke(None, THREAD, **stop)
    assert paused_in(saved).values["image"] == "photo 2"
    result = saved.invoke(None, THREAD, **stop)
    assert result["messages"][-1].text == "Photo 1 of 2: It is red.\n\nPhoto 2 of 2: It is blue."


def test_did_you_mean_pauses_a_chat_and_survives_a_bad_reply(saved):
    context = {"confirm_revision": True}
    paused = saved.invoke(asking("What colour is the bicycle?", picture()), THREAD, context=context)
    assert "Did you mean" in paused["__interrupt__"][0].value["message"]
    assert "error" in saved.invoke(Command(resume=5), THREAD, context=context)["__interrupt__"][0].value
    assert saved.invoke(Command(resume="yes"), THREAD, context=context)["messages"][-1].text.endswith("red.")


def test_a_new_message_replaces_a_paused_question(saved):
    saved.invoke(asking("Why red?", picture()), THREAD, interrupt_after=["perceive"])
    assert saved.invoke(asking("What colour?"), THREAD)["reports"][0]["question"] == "What colour?"


@pytest.mark.parametrize("messages", [5, [{"role": "narrator", "content": "Hello"}]])
def test_a_bad_edit_of_the_messages_is_refused(saved, messages):
    saved.invoke(asking("Colour?", picture()), THREAD)
    with pytest.raises(InputError, match="nothing has changed"):
        saved.update_state(THREAD, {"messages": messages})
    assert saved.invoke(asking("Colour?"), THREAD)["messages"][-1].text == "It is red."


def test_a_preset_a_dispute_and_thanks(saved):
    terse = saved.invoke(asking("Colour?", picture()), THREAD, context={"preset": "terse"})
    assert terse["messages"][-1].text == "Terse."
    disputed = saved.invoke(asking("No, I can see a bicycle."), THREAD)
    assert (disputed["reports"][0]["text"], disputed["reports"][0]["verdict"]) == (
        "There is a bicycle.",
        "contradicted",
    )
    thanked = saved.invoke(asking("Thanks!"), THREAD)
    assert (len(thanked["messages"]) - len(disputed["messages"]), thanked["reports"]) == (2, [])
