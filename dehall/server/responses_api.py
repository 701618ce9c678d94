"""OpenAI's Responses API, which the Agents SDK calls by default. Nothing is stored."""

import itertools
import secrets
import time
from collections.abc import Iterator
from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, field_validator
from pydantic_core import to_json

from dehall.api import Checker
from dehall.chat import Reply
from dehall.chat.turn import words
from dehall.server.openai_api import MODEL, Json, Message, ResponseFormat, replying, tokens
from dehall.server.streaming import STREAMS, event, event_stream
from dehall.server.workers import Workers
from dehall.state import StageEvent


class Item(BaseModel):
    """A message, or a function's output, whose images count too. Other items are skipped."""

    type: str = "message"
    role: Literal["system", "developer", "user", "assistant"] = "user"
    content: str | list[Json] | None = Field(
        None, description="Text, or `input_text` and `input_image` parts."
    )
    output: Any = None

    def message(self) -> Message | None:
        if self.type == "message":
            return Message(role=self.role, content=self.content)
        if self.type == "function_call_output" and isinstance(self.output, list):
            return Message(role="tool", content=[part for part in self.output if isinstance(part, dict)])
        return None


class TextOptions(BaseModel):
    format: ResponseFormat | None = None


class ResponsesRequest(BaseModel):
    """OpenAI's request. Its other fields, such as `instructions` and `tools`, are accepted and ignored."""

    model: str = Field(MODEL, description="Any name. The server's settings choose the model.")
    input: list[Item] = Field(min_length=1, description="The whole conversation, or one message's text.")
    stream: bool | None = Field(None, description="Send events: one for each stage, then the answer's words.")
    text: TextOptions | None = None
    previous_response_id: Any = Field(None, description="Refused, since nothing is stored.")
    conversation: Any = Field(None, description="Refused, since nothing is stored.")

    @field_validator("input", mode="before")
    @classmethod
    def _text_is_a_message(cls, given: Any) -> Any:
        return [{"content": given}] if isinstance(given, str) else given

    @field_validator("previous_response_id", "conversation")
    @classmethod
    def _nothing_is_stored(cls, given: Any) -> None:
        if given is not None:
            raise ValueError("this server stores nothing, so send the whole conversation as input")


class _Response:
    """One reply in the API's shapes, with DeHall's evidence in the extra field `dehall`."""

    def __init__(self) -> None:
        self._key, self._created = secrets.token_hex(12), int(time.time())
        self._numbers = itertools.count()
        self._opened = False

    def whole(self, reply: Reply) -> Json:
        read, written = tokens(reply)
        usage = {
            "input_tokens": read,
            "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
            "output_tokens": written,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": read + written,
        }
        output = [self._message("completed", [_text(reply.markdown)])]
        return self._body("completed", output) | {"usage": usage, "dehall": {"reports": reply.reports}}

    def events(self, step: StageEvent | Reply) -> Iterator[str]:
        if not self._opened:
            self._opened = True
            yield self._event("created", response=self._body("in_progress", []))
        if isinstance(step, StageEvent):
            yield self._event("in_progress", response=self._body("in_progress", []), dehall={"stage": step})
            return
        whole, text = self.whole(step), step.markdown
        place = {"item_id": f"msg_{self._key}", "output_index": 0, "content_index": 0}
        yield self._event("output_item.added", output_index=0, item=self._message("in_progress", []))
        yield self._event("content_part.added", **place, part=_text(""))
        for word in words(text):
            yield self._event("output_text.delta", **place, delta=word, logprobs=[])
        yield self._event("output_text.done", **place, text=text, logprobs=[])
        yield self._event("content_part.done", **place, part=_text(text))
        yield self._event("output_item.done", output_index=0, item=whole["output"][0])
        yield self._event("completed", response=whole)

    def _event(self, kind: str, **fields: Any) -> str:
        body = {"type": f"response.{kind}", "sequence_number": next(self._numbers), **fields}
        return event(to_json(body).decode(), body["type"])

    def _message(self, status: str, content: list[Json]) -> Json:
        about = {"id": f"msg_{self._key}", "type": "message", "role": "assistant"}
        return about | {"status": status, "content": content}

    def _body(self, status: str, output: list[Json]) -> Json:
        return {
            "id": f"resp_{self._key}",
            "object": "response",
            "created_at": self._created,
            "model": MODEL,
            "status": status,
            "output": output,
            "store": False,
            "parallel_tool_calls": False,
            "tool_choice": "none",
            "tools": [],
        }


def _text(text: str) -> Json:
    return {"type": "output_text", "text": text, "annotations": []}


def responses_api(checker: Checker, workers: Workers) -> APIRouter:
    """The route /v1/responses."""
    router = APIRouter(prefix="/v1")

    @router.post("/responses", responses=STREAMS)
    async def responses(request: ResponsesRequest) -> Response:
        """OpenAI's response. `dehall.reports` holds a report for each photo that was answered."""
        work = replying(checker, [message for item in request.input if (message := item.message())])
        if request.stream:
            return await event_stream(workers.stream(work), _Response().events)
        return Response(to_json(_Response().whole(await workers.run(work))), media_type="application/json")

    return router
