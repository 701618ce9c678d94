import subprocess
import sys

import pytest
from deepagents import create_deep_agent
from deepagents.backends import FilesystemBackend
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda
from langgraph.checkpoint.memory import InMemorySaver

from dehall.errors import SetupError
from dehall.integrations import SharePhotos, photo_subagent
from dehall.testing import FakeChatModel
from tests.support.chat import PERCEPTION, data_uri, fake_toolkit, invoke, picture, png, stages, stream, user

THREAD = {"configurable": {"thread_id": "1"}}


def assistant(middleware, to="photo-checker"):
    model = FakeChatModel(replies=[("task", {"subagent_type": to, "description": "What colour?"})])
    echo = RunnableLambda(lambda state: {"messages": [AIMessage(repr(state))]})
    subagents = [photo_subagent(fake_toolkit()), {"name": "echo", "description": "Echoes.", "runnable": echo}]
    return create_deep_agent(model, subagents=subagents, middleware=middleware, checkpointer=InMemorySaver())


def test_it_receives_the_pixels_now_and_on_later_turns(mode):
    agent = assistant([SharePhotos()])
    first = invoke(agent, mode, {"messages": [user("Look", picture("blue"))]}, THREAD)
    assert first["messages"][-1].text == "It is blue."
    assert [report["answer"] for report in first["messages"][-2].artifact] == ["It is blue."]
    parts = stream(agent, mode, {"messages": [user("Again")]}, THREAD, stream_mode=["custom", "values"])
    assert parts[-1]["data"]["messages"][-1].text == "It is blue."
    assert stages(parts) == PERCEPTION


def test_other_subagents_do_not_get_the_photo():
    result = assistant([SharePhotos()], to="echo").invoke({"messages": [user("Look", picture())]}, THREAD)
    received = result["messages"][-1].text
    assert "What colour?" in received and picture()["data"] not in received


def test_forgetting_the_middleware_names_it():
    with pytest.raises(SetupError, match="SharePhotos"):
        assistant([]).invoke({"messages": [user("Look", picture())]}, THREAD)


def test_deepagents_is_optional():
    code = "import sys; sys.modules['deepagents'] = None; import dehall.integrations"
    subprocess.run([sys.executable, "-c", code], check=True)


def report_on(task, backend=None, **given):
    model = FakeChatModel(replies=[("task", {"subagent_type": "photo-checker", "description": task})])
    checker = photo_subagent(fake_toolkit(), backend=backend)
    agent = create_deep_agent(model, subagents=[checker], middleware=[SharePhotos()], backend=backend)
    result = agent.invoke({"messages": [user("Look", picture(), picture("blue"))], **given})["messages"][-2]
    return [(report["question"], report["answer"]) for report in result.artifact] or result.text


@pytest.mark.parametrize(
    ("task", "question", "colour"),
    [
        ("What colour is photo 2?", "What colour is the photo?", "blue"),
        ("What colour is the image at /shots/a.png?", "What colour is the photo?", "green"),
        ("`/shots/a.png`: What colour?", "What colour?", "green"),
        (f"What colour? {data_uri('green')}", "What colour?", "green"),
    ],
    ids=lambda value: value[:20],
)
def test_its_task_may_name_the_picture(task, question, colour):
    files = {"/shots/a.png": {"content": picture("green")["data"], "encoding": "base64"}}
    assert report_on(task, files=files) == [(question, f"It is {colour}.")]


def test_files_are_read_through_the_agents_backend_alone(tmp_path):
    (tmp_path / "work").mkdir()
    for name in ("work/a.png", "private.png"):
        (tmp_path / name).write_bytes(png("green"))
    backend = FilesystemBackend(root_dir=tmp_path / "work", virtual_mode=True)
    assert report_on("What colour is /a.png?", backend)[0][1] == "It is green."
    assert "no such picture" in report_on("What colour is /../private.png?", backend)
