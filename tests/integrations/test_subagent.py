import subprocess
import sys

import pytest
from deepagents import create_deep_agent
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda
from langgraph.checkpoint.memory import InMemorySaver

from dehall.errors import SetupError
from dehall.integrations import SharePhotos, photo_subagent
from dehall.testing import FakeChatModel
from tests.support.chat import PERCEPTION, fake_toolkit, invoke, picture, stages, stream, user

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
