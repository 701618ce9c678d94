"""A deepagents sub-agent. Its specification is a plain dict, so deepagents itself is not imported."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from langchain.agents.middleware import ToolCallRequest
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.runnables import RunnableLambda
from langgraph.types import Command

from dehall.api import Checker
from dehall.errors import SetupError
from dehall.integrations.delegate import Delegate
from dehall.integrations.keeping import KeepsPhotos
from dehall.integrations.wording import ASK
from dehall.toolkit import Toolkit

if TYPE_CHECKING:
    from deepagents import CompiledSubAgent

_NAME = "photo-checker"
_DESCRIPTION = (
    f"{ASK} It already has the photos of the conversation: give only the question as its task. "
    "For another picture than the one under discussion, name it in the question: 'photo 2', a public URL, "
    "a data URI or the path of one of your files."
)
_PARENT, _REPORTS = "dehall_parent", "dehall_reports"
_PICTURE = re.compile(
    r"(?i)(?:\b(?:the )?(?:photo|image|picture|file)(?: at|:)? )?[`'\"<]?(?<![\w.:/-])"
    r"(?P<picture>(?:https?://|data:image/)[^\s`'\"<>]*[^\s`'\"<>.,;:?!)]|/[^\s`'\"]*\.(?:png|jpe?g|webp"
    r"|gif|bmp|tiff?|hei[cf]|avif)\b)[`'\">]?"
)
_Result = ToolMessage | Command[Any]


def photo_subagent(
    toolkit: Toolkit | None = None, *, backend: Any = None, **options: Any
) -> "CompiledSubAgent":
    """The sub-agent `photo-checker`. Its parent needs the `SharePhotos` middleware."""
    delegate = Delegate(Checker(toolkit, **options), backend)

    def answer(state: dict[str, Any]) -> dict[str, Any]:
        if _PARENT not in state:
            raise SetupError(f"{_NAME} cannot see the photo. Give its parent middleware=[SharePhotos()].")
        reply = delegate.ask(state[_PARENT], *_question_and_picture(str(state["messages"][-1].text)))
        return {"messages": [AIMessage(reply.text)], _REPORTS: reply.plain_reports}

    return {"name": _NAME, "description": _DESCRIPTION, "runnable": RunnableLambda(answer)}


class SharePhotos(KeepsPhotos):
    """Hands the conversation to `photo-checker`, which would otherwise get only the words of its task.

    It is added to that one call's state, so no other sub-agent sees it. The reports come back as the tool
    message's artifact. It also keeps the photos for the tools, in an agent that summarises its messages.
    """

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _Result]
    ) -> _Result:
        return _with_reports(handler(_shared(request)))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Result]]
    ) -> _Result:
        return _with_reports(await handler(_shared(request)))


def _question_and_picture(task: str) -> tuple[str, str | None]:
    """A task is only words, so its picture is taken out of them."""
    if not (found := _PICTURE.search(task)):
        return task, None
    before, after = task[: found.start()], task[found.end() :]
    in_a_sentence = re.search(r"\w $", before) or re.match(r" [a-z]", after)
    question = f"{before}the photo{after}" if in_a_sentence else f"{before} {after.lstrip(':.,')}"
    return question.strip(), found["picture"]


def _shared(request: ToolCallRequest) -> ToolCallRequest:
    if request.tool_call["args"].get("subagent_type") != _NAME:
        return request
    return request.override(state={**request.state, _PARENT: request.state})


def _with_reports(result: _Result) -> _Result:
    if (
        not isinstance(result, Command)
        or not isinstance(result.update, dict)
        or _REPORTS not in result.update
    ):
        return result
    update = dict(result.update)
    reports = update.pop(_REPORTS)
    update["messages"] = [message.model_copy(update={"artifact": reports}) for message in update["messages"]]
    return replace(result, update=update)
