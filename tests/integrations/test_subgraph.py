from dataclasses import dataclass
from typing import TypedDict

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command

from dehall import build_graph
from dehall.chat import build_agent
from tests.support.chat import (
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

THREAD = {"configurable": {"thread_id": "1"}}


class Ticket(TypedDict, total=False):
    image: str
    question: str
    answer: str
    claims: list
    owner: str


@dataclass
class Desk:
    customer: str
    confirm_revision: bool = False


def parent(state, child, context=None):
    builder = StateGraph(state, context).add_node("look", child).add_edge(START, "look")
    return builder.compile(InMemorySaver())


@pytest.mark.parametrize("context", [None, Desk("Ada"), {"customer": "Ada"}])
def test_any_parent_context_will_do(mode, context):
    graph = parent(Ticket, build_graph(fake_toolkit()))
    given = {"image": data_uri("blue"), "question": "What colour?", "owner": "Ada"}
    result = invoke(graph, mode, given, THREAD, context=context)
    assert (result["answer"], result["owner"]) == ("It is blue.", "Ada")


def test_a_second_question_carries_nothing_over(mode):
    graph = parent(Ticket, build_graph(fake_toolkit()))
    assert invoke(graph, mode, {"image": data_uri(), "question": "Why red?"}, THREAD)["claims"]
    result = invoke(graph, mode, {"question": "What colour?"}, THREAD)
    assert (result["answer"], result["claims"]) == ("It is red.", [])


def test_the_parents_context_can_ask_for_the_interrupt(mode):
    graph = parent(Ticket, build_graph(fake_toolkit()), Desk)
    desk = Desk("Ada", confirm_revision=True)
    paused = invoke(
        graph, mode, {"image": data_uri(), "question": "Is the bicycle red?"}, THREAD, context=desk
    )
    assert "Did you mean" in paused["__interrupt__"][0].value["message"]
    assert invoke(graph, mode, Command(resume="yes"), THREAD, context=desk)["answer"].endswith("It is red.")


def test_the_agent_shares_messages_with_its_parent(mode):
    graph = parent(MessagesState, build_agent(fake_toolkit()), Desk)
    invoke(graph, mode, {"messages": [user("What colour?", picture("blue"))]}, THREAD, context=Desk("Ada"))
    options = {"stream_mode": ["custom", "messages"], "subgraphs": True, "context": Desk("Ada")}
    parts = stream(graph, mode, {"messages": [user("Dark?")]}, THREAD, **options)
    assert stages(parts) == PERCEPTION and streamed_text(parts) == "It is blue."
    said = [message.text for message in graph.get_state(THREAD).values["messages"] if message.type != "tool"]
    assert list(filter(None, said)) == ["What colour?", "It is blue.", "Dark?", "It is blue."]
