"""Checked answers for any OpenAI client: chat completions, and the list of models."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field
from pydantic_core import to_json

from dehall import limits
from dehall.api import Checker
from dehall.chat import Reply, respond
from dehall.chat.turn import words
from dehall.errors import LimitError
from dehall.server.streaming import STREAMS, event, event_stream
from dehall.server.workers import Work, Workers
from dehall.state import StageEvent

MODEL = "dehall"

Json = dict[str, Any]


class Message(BaseModel):
    """One message of the conversation."""

    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | list[Json] | None = Field(None, description="Text, or `text` and `image_url` parts.")
    tool_calls: list[Json] | None = Field(None, description="A message that calls tools is skipped.")
    tool_call_id: str | None = None

    def for_langchain(self) -> Json:
        call = {"tool_call_id": self.tool_call_id or ""} if self.role == "tool" else {}
        return {"role": self.role, "content": self.content, **call}


class StreamOptions(BaseModel):
    include_usage: bool | None = Field(None, description="End the stream with a chunk that holds `usage`.")


class ResponseFormat(BaseModel):
    type: Literal["text"] = Field(description="Answers are prose; the reports are the structured output.")


class ChatRequest(BaseModel):
    """OpenAI's request. Its other fields, such as `temperature` and `tools`, are accepted and ignored."""

    model: str = Field(MODEL, description="Any name. The server's settings choose the model.")
    messages: list[Message] = Field(min_length=1, description="The last question, with what led to it.")
    stream: bool | None = Field(None, description="Send chunks: one for each stage, then the answer's words.")
    stream_options: StreamOptions | None = None
    n: Literal[1] | None = Field(None, description="There is one checked answer.")
    response_format: ResponseFormat | None = None


@dataclass
class _Completion:
    """One reply in OpenAI's shapes, with DeHall's evidence in the extra field `dehall`."""

    include_usage: bool
    id: str = field(default_factory=lambda: f"chatcmpl-{secrets.token_hex(12)}")
    created: int = field(default_factory=lambda: int(time.time()))
    opened: bool = False

    def whole(self, reply: Reply) -> Json:
        choice = _choice("stop", message={"role": "assistant", "content": reply.markdown})
        dehall = {"reports": reply.reports}
        return self._body("chat.completion", choices=[choice], usage=_usage(reply), dehall=dehall)

    def chunks(self, step: StageEvent | Reply) -> Iterator[str]:
        if not self.opened:
            self.opened = True
            yield self._chunk(choices=[_choice(None, delta={"role": "assistant", "content": ""})])
        if isinstance(step, StageEvent):
            yield self._chunk(choices=[_choice(None, delta={})], dehall={"stage": step})
            return
        for word in words(step.markdown):
            yield self._chunk(choices=[_choice(None, delta={"content": word})])
        yield self._chunk(choices=[_choice("stop", delta={})], dehall={"reports": step.reports})
        if self.include_usage:
            yield self._chunk(choices=[], usage=_usage(step))
        yield event("[DONE]")

    def _chunk(self, **fields: Any) -> str:
        return event(to_json(self._body("chat.completion.chunk", **fields)).decode())

    def _body(self, kind: str, **fields: Any) -> Json:
        return {"id": self.id, "object": kind, "created": self.created, "model": MODEL, **fields}


def openai_api(checker: Checker, workers: Workers) -> APIRouter:
    """The routes under /v1."""
    router = APIRouter(prefix="/v1")
    card = {"id": MODEL, "object": "model", "created": int(time.time()), "owned_by": MODEL}

    @router.post("/chat/completions", responses=STREAMS)
    async def chat_completions(request: ChatRequest) -> Response:
        """OpenAI's chat completion. `dehall.reports` holds a report for each photo that was answered."""
        work = replying(checker, request.messages)
        completion = _Completion(bool(request.stream_options and request.stream_options.include_usage))
        if request.stream:
            return await event_stream(workers.stream(work), completion.chunks)
        return Response(to_json(completion.whole(await workers.run(work))), media_type="application/json")

    @router.get("/models")
    async def models() -> Json:
        """OpenAI's list of models, which holds one: `dehall`."""
        return {"object": "list", "data": [card]}

    @router.get("/models/{name}")
    async def model(name: str) -> Json:
        """One model of that list."""
        if name != MODEL:
            raise HTTPException(404, f"The only model is '{MODEL}'.")
        return card

    return router


def replying(checker: Checker, messages: list[Message]) -> Work[Reply]:
    """The work of answering a conversation, once it is known to be within the limits."""
    _check_length(messages)
    plain = [message.for_langchain() for message in messages if not message.tool_calls]
    return lambda on_stage: respond(checker, plain, on_stage=on_stage)


def tokens(reply: Reply) -> tuple[int, int]:
    """How many the model read and wrote."""
    used = [report.usage for report in reply.reports]
    return sum(each.input_tokens for each in used), sum(each.output_tokens for each in used)


def _check_length(messages: list[Message]) -> None:
    parts = [part for message in messages if isinstance(message.content, list) for part in message.content]
    texts = [*(message.content for message in messages), *(part.get("text") for part in parts)]
    for size, limit, unit in (
        (len(messages) + len(parts), limits.CHAT_PARTS, "messages and parts"),
        (sum(len(text) for text in texts if isinstance(text, str)), limits.CHAT_CHARACTERS, "characters"),
    ):
        if size > limit:
            raise LimitError(f"The conversation has {size:,} {unit}; the limit is {limit:,}.")


def _choice(finish_reason: str | None, **content: Json) -> Json:
    return {"index": 0, **content, "finish_reason": finish_reason}


def _usage(reply: Reply) -> Json:
    read, written = tokens(reply)
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
