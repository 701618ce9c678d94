"""A deepagents sub-agent. Its specification is a plain dict, so deepagents itself is not imported."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.runnables import RunnableLambda
from langgraph.types import Command

from dehall.api import Checker
from dehall.errors import SetupError
from dehall.integrations.delegate import DESCRIPTION, delegate
from dehall.toolkit import Toolkit

if TYPE_CHECKING:
    from deepagents import CompiledSubAgent

_NAME = "photo-checker"
_CONVERSATION = "dehall_conversation"
_Result = ToolMessage | Command[Any]


def photo_subagent(toolkit: Toolkit | None = None, **options: Any) -> "CompiledSubAgent":
    """The sub-agent `photo-checker`. Its parent needs the `SharePhotos` middleware."""
    checker = Checker(toolkit, **options)

    def answer(state: dict[str, Any]) -> dict[str, Any]:
        if _CONVERSATION not in state:
            raise SetupError(f"{_NAME} cannot see the photo. Give its parent middleware=[SharePhotos()].")
        reply = delegate(checker, state[_CONVERSATION], state["messages"][-1].text)
        return {"messages": [AIMessage(reply.text)]}

    return {"name": _NAME, "description": DESCRIPTION, "runnable": RunnableLambda(answer)}


class SharePhotos(AgentMiddleware[Any, Any]):
    """Hands the conversation to `photo-checker`, which would otherwise get only the words of its task.

    It is added to that one call's state, so no other sub-agent sees it and no checkpoint holds a copy.
    """

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _Result]
    ) -> _Result:
        return handler(_shared(request))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Result]]
    ) -> _Result:
        return await handler(_shared(request))


def _shared(request: ToolCallRequest) -> ToolCallRequest:
    if request.tool_call["args"].get("subagent_type") != _NAME:
        return request
    return request.override(state={**request.state, _CONVERSATION: request.state["messages"]})
