import io
import json

import numpy as np
import pytest
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessageChunk
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from PIL import Image

from dehall import build_graph
from dehall.chat import build_agent
from dehall.errors import ModelError
from dehall.state import StageEvent
from dehall.testing import FakeDetector, FakeReasoner
from tests.support.chat import (
    KNOWLEDGE,
    PERCEPTION,
    data_uri,
    fake_toolkit,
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
    assert all(StageEvent.model_validate(parts[at]["data"]).summary for at in events)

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
    assert shown["verify_scene"].startswith("bicycle: contradicted")
    assert (
        "no bicycle" in shown["validate_question"] and "Answering: Why is the" in shown["validate_question"]
    )
    assert shown["verify_claims"] == "“Paint stops rust.” supported (https://example.org/rust)"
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
    assert streamed_text(chat) == chat[-1]["data"]["respond"]["messages"][-1].text
    assert streamed_text(ask) == ""
