"""The `agent` graph: messages in, the stages and a checked answer out."""

from typing import Annotated, Any
from uuid import uuid4

from langchain_core.messages import AIMessage, AIMessageChunk, AnyMessage
from langgraph.channels import DeltaChannel
from langgraph.graph import END, START, StateGraph
from langgraph.graph.message import _messages_delta_reducer, push_message
from langgraph.runtime import Runtime
from langgraph.types import Checkpointer
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from dehall.api import Checker
from dehall.chat.relay import relay
from dehall.chat.stages import stage_messages
from dehall.chat.turn import Reply, respond, words
from dehall.errors import DeHallError
from dehall.graph import Graph
from dehall.state import Report, StageEvent
from dehall.toolkit import Toolkit


class ChatInput(TypedDict):
    """A conversation about photos."""

    # A delta channel stores a message when it is written instead of in every checkpoint. The reducer
    # has no public name; LangGraph documents it for this use, and knows it by identity.
    messages: Annotated[
        list[AnyMessage],
        Field(description="The conversation. A photo is an image block in a message."),
        DeltaChannel(_messages_delta_reducer),
    ]


class ChatState(ChatInput):
    """The conversation, and the evidence for its last answer."""

    reports: Annotated[list[Report], Field(description="A report for each photo of the last answer.")]


class ChatContext(BaseModel):
    """What a caller may set for one run. Models, addresses and keys are fixed when the graph is built."""

    show_stages: bool = Field(True, description="Add each stage to the conversation as a tool result.")


def build_agent(
    toolkit: Toolkit | None = None, *, checkpointer: Checkpointer = None, **options: Any
) -> Graph:
    """The graph for chat frontends. Options are those of `Settings`."""
    checker = Checker(toolkit, **options)

    def answer(state: ChatInput, runtime: Runtime[ChatContext]) -> dict[str, Any]:
        """Answer the last message about the latest photo, with every stage of the check."""
        # As a subgraph, this gets the parent's context, which may be anything.
        context = ChatContext.model_validate(runtime.context or {}, from_attributes=True)
        shown: list[AnyMessage] = []

        def show(event: StageEvent) -> None:
            if context.show_stages:
                shown.extend(push_message(message, state_key=None) for message in stage_messages(event))

        try:
            reply = relay(lambda on_stage: respond(checker, state["messages"], on_stage=on_stage), show)
        except DeHallError as error:
            reply = Reply(f"I could not answer. {error}")
        return {"messages": [*shown, _streamed(reply.markdown)], "reports": reply.plain_reports}

    graph = StateGraph(ChatState, ChatContext, input_schema=ChatInput)
    graph.add_node("respond", answer)
    graph.add_edge(START, "respond")
    graph.add_edge("respond", END)
    return graph.compile(checkpointer, name="agent")


def _streamed(text: str) -> AIMessage:
    """Stream a finished text word by word. The stored message shares the id, so it is not sent again."""
    message = AIMessage(text, id=str(uuid4()))
    *leading, last = words(text)
    for word in leading:
        push_message(AIMessageChunk(content=word, id=message.id), state_key=None)
    push_message(AIMessageChunk(content=last, id=message.id, chunk_position="last"), state_key=None)
    return message
