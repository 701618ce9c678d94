import pytest
from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from dehall import Report
from dehall.errors import ModelError
from dehall.integrations import photo_tool
from dehall.testing import FakeChatModel, FakeReasoner
from tests.support.chat import PERCEPTION, fake_toolkit, invoke, picture, stages, stream, streamed_text, user


def assistant(question="What colour?", **parts):
    model = FakeChatModel(replies=[("ask_photo", {"question": question})])
    return create_agent(model, [photo_tool(fake_toolkit(**parts))], checkpointer=InMemorySaver())


def result(agent, mode, *parts):
    thread = {"configurable": {"thread_id": "1"}}
    return invoke(agent, mode, {"messages": [user(*parts)]}, thread)["messages"][-2]


def test_the_model_passes_only_the_question():
    assert list(photo_tool(fake_toolkit()).tool_call_schema.model_json_schema()["properties"]) == ["question"]


def test_it_finds_the_photo_now_and_on_later_turns(mode):
    agent = assistant()
    message = result(agent, mode, "Hello", picture("blue"))
    assert message.text == "It is blue."
    assert Report.model_validate(message.artifact[0]).question == "What colour?"
    assert result(agent, mode, "Again, " + "please " * 1000).text == "It is blue."
    manual = {"type": "file", "base64": "JVBERg==", "mime_type": "application/pdf"}
    assert result(agent, mode, "Here is its manual", manual).text == "It is blue."


@pytest.mark.parametrize(
    ("said", "asked"), [("Look at photo 2", "What colour?"), ("Look", "What colour is the second image?")]
)
def test_the_user_or_the_model_may_name_a_photo(said, asked):
    assert (
        result(assistant(asked), "sync", said, picture(), picture("blue")).text == "Photo 2 of 2: It is blue."
    )


def test_trouble_is_told_to_the_model(mode):
    class Silent(FakeReasoner):
        def answer(self, turn):
            raise ModelError("The model timed out.")

    assert "Attach one" in result(assistant(), mode, "Hello").text
    assert "timed out" in result(assistant(reasoner=Silent()), mode, "Hello", picture()).text


def test_stages_reach_the_agents_stream(mode):
    given, thread = {"messages": [user("Hello", picture())]}, {"configurable": {"thread_id": "1"}}
    parts = stream(assistant(), mode, given, thread, stream_mode=["custom", "messages"])
    assert stages(parts) == PERCEPTION and streamed_text(parts) == "It is red."
