"""Middleware that checks and corrects an agent's reply about a photo before any of it streams."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

from langchain.agents.middleware import ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, AnyMessage, BaseMessage
from langchain_core.runnables import RunnableConfig, RunnableLambda
from langgraph.constants import TAG_NOSTREAM

from dehall.api import Checker
from dehall.chat.conversation import Conversation
from dehall.chat.relay import relay
from dehall.integrations.keeping import KeepsPhotos, conversation_in
from dehall.integrations.passages import is_about_photos
from dehall.integrations.review import review
from dehall.toolkit import Toolkit

_Request = ModelRequest[Any]
_Response = ModelResponse[Any]
# The draft would stream before an `after_model` hook ran, so the call itself is wrapped and silenced.
_SILENT = RunnableConfig(tags=[TAG_NOSTREAM], run_name="draft")


class CheckReplies(KeepsPhotos):
    """Checks each sentence of a reply against the photo that it is about, and leaves the others alone.

    `when` decides instead which replies are about the photos, and the others are not held back.
    The reports go in the reply's `response_metadata["dehall"]`. Other options are those of `Settings`.
    """

    def __init__(
        self,
        toolkit: Toolkit | None = None,
        *,
        when: Callable[[Sequence[AnyMessage]], bool] | None = None,
        **options: Any,
    ) -> None:
        self._checker = Checker(toolkit, **options)
        self._when = when

    def wrap_model_call(self, request: _Request, handler: Callable[[_Request], _Response]) -> _Response:
        if not (talk := self._conversation(request)):
            return handler(request)
        return self._checked(RunnableLambda(handler).invoke(request, _SILENT), talk)

    async def awrap_model_call(
        self, request: _Request, handler: Callable[[_Request], Awaitable[_Response]]
    ) -> _Response:
        if not (talk := self._conversation(request)):
            return await handler(request)

        async def call(request: _Request) -> _Response:
            return await handler(request)

        draft = await RunnableLambda(call).ainvoke(request, _SILENT)
        return await asyncio.to_thread(self._checked, draft, talk)

    def _conversation(self, request: _Request) -> Conversation | None:
        """The state's messages are read, since the request's may be a summary of them."""
        if self._when and not self._when(request.messages):
            return None
        talk = conversation_in(request.state)
        return talk if talk.photos else None

    def _checked(self, draft: _Response, talk: Conversation) -> _Response:
        if draft.structured_response is not None:
            return draft
        return replace(draft, result=[self._corrected(message, talk) for message in draft.result])

    def _corrected(self, message: BaseMessage, talk: Conversation) -> BaseMessage:
        if not isinstance(message, AIMessage) or not message.text.strip():
            return message
        about_photos = self._when is not None or is_about_photos(talk)
        reply = relay(lambda on_stage: review(self._checker, talk, str(message.text), about_photos, on_stage))
        metadata = message.response_metadata | {"dehall": reply.plain_reports}
        return message.model_copy(
            update={"content": _with_text(message, reply.text), "response_metadata": metadata}
        )


def _with_text(message: AIMessage, text: str) -> str | list[Any]:
    """Its content with new text. Reasoning and tool blocks stay, since providers want them back."""
    if text == message.text:
        return message.content
    if isinstance(message.content, str):
        return text
    blocks = message.content
    texts = [at for at, block in enumerate(blocks) if isinstance(block, str) or block.get("type") == "text"]
    return [
        {"type": "text", "text": text} if at == texts[0] else block
        for at, block in enumerate(blocks)
        if at not in texts[1:]
    ]
