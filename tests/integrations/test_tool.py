import io

import pytest
from langchain.agents import create_agent
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from PIL import Image

from dehall import Report
from dehall.errors import ModelError
from dehall.integrations import check_tool, photo_tool
from dehall.testing import FakeChatModel, FakeReasoner
from tests.support.chat import (
    PERCEPTION,
    data_uri,
    fake_toolkit,
    invoke,
    picture,
    png,
    stages,
    stream,
    streamed_text,
    user,
)
from tests.support.search_server import Reply, serve


def assistant(question="What colour?", **parts):
    model = FakeChatModel(replies=[("ask_photo", {"question": question})])
    return create_agent(model, [photo_tool(fake_toolkit(**parts))], checkpointer=InMemorySaver())


def result(agent, mode, *parts):
    thread = {"configurable": {"thread_id": "1"}}
    return invoke(agent, mode, {"messages": [user(*parts)]}, thread)["messages"][-2]


def test_the_model_passes_only_the_question():
    schema = photo_tool(fake_toolkit()).tool_call_schema.model_json_schema()
    assert (list(schema["properties"]), schema["required"]) == (["question", "picture"], ["question"])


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


def called(name, *parts, **arguments):
    tools = [photo_tool(fake_toolkit()), check_tool(fake_toolkit())]
    agent = create_agent(FakeChatModel(replies=[(name, arguments)]), tools)
    return agent.invoke({"messages": [user(*parts)]})["messages"][-2]


@pytest.mark.parametrize(
    ("given", "told"),
    [
        (1, "Photo 1 of 2: It is red."),
        ("2", "Photo 2 of 2: It is blue."),
        ("photo 2", "Photo 2 of 2: It is blue."),
        ("red.png", "Photo 1 of 2: It is red."),
        (data_uri("green"), "It is green."),
        (3, "There is no photo 3; I have 2."),
        (0, "There is no photo 0; I have 2."),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_model_may_choose_the_picture(given, told):
    assert (
        called("ask_photo", "Look", picture(), picture("blue"), question="Colour?", picture=given).text
        == told
    )


def test_a_url_is_fetched_as_a_strangers_and_no_local_file_is_read(tmp_path):
    (tmp_path / "private.png").write_bytes(png())
    with serve(Reply("unused")) as server:
        assert "public" in called("ask_photo", "Look", question="Colour?", picture=server.url).text
    assert not server.requests
    told = called("ask_photo", "Look", question="Colour?", picture=str(tmp_path / "private.png")).text
    assert told.startswith("There is no such picture")


@pytest.mark.parametrize(
    "artifact",
    [
        lambda: data_uri("blue"),
        lambda: picture("blue"),
        lambda: png("blue"),
        lambda: {
            "link": "https://example.org/a.png",
            "shots": [{"type": "image_url", "image_url": data_uri("blue")}],
        },
        lambda: Image.open(io.BytesIO(png("blue"))),
    ],
)
def test_a_picture_in_another_tools_artifact_is_seen(artifact):
    @tool(response_format="content_and_artifact")
    def camera():
        """Take a photo."""
        return "Taken.", artifact()

    model = FakeChatModel(replies=[("camera", {}), ("ask_photo", {"question": "Colour?"})])
    agent = create_agent(model, [camera, photo_tool(fake_toolkit())])
    assert agent.invoke({"messages": [user("Look")]})["messages"][-1].text == "It is blue."


def test_the_check_tool_gives_a_verdict_on_the_one_photo_that_is_meant():
    both = "Look", picture(), picture("blue")
    false = called("check_photo", *both, text="There is a dog.", picture=1)
    assert false.text.startswith("Verdict: contradicted.") and false.artifact[0]["verdict"] == "contradicted"
    assert called("check_photo", *both, text="There is a dog in photo 2.").text.startswith(
        "Verdict: supported."
    )
    assert "from 1 to 2" in called("check_photo", *both, text="There is a dog.").text
    assert "Attach one" in called("check_photo", "Look", text="There is a dog.").text
