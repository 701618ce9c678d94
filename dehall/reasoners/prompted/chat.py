"""One stage's exchange with the model: a deadline, one retry layer, validation and a bounded repair."""

import json
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.runnables import Runnable, RunnableConfig

from dehall.errors import ModelError
from dehall.images import Photo
from dehall.prompts import Prompts, as_data, defuse
from dehall.reasoners.prompted import faults
from dehall.reasoners.prompted.connection import ROOMY_TOKEN_CAP, Connection, Mode
from dehall.reasoners.prompted.replies import Reply, schema_of
from dehall.retry import call_with_retries
from dehall.settings import Settings
from dehall.state import Usage

R = TypeVar("R", bound=Reply)
T = TypeVar("T")
Pictures = Photo | Mapping[str, Photo] | None
"""One photo, or several by name. Each of several is sent after its name, so that the data can refer to it."""

REPAIRS = 2
_QUOTED_BACK = 600
_SMALLEST_CAP = 512
_CUT_OFF = {"length", "max_tokens", "max_output_tokens", "incomplete"}
_REFUSED = {
    *("content_filter", "refusal"),
    *("content_filtered", "guardrail_intervened"),  # Bedrock
    *("safety", "image_safety", "prohibited_content", "blocklist", "spii", "recitation"),  # Gemini
}


class Chat:
    """A chat model, connected on first use. It is safe across threads."""

    def __init__(self, settings: Settings, model: BaseChatModel | None) -> None:
        self._settings = settings
        self._given = model
        self._prompts = Prompts(settings.prompts, settings.examples)
        self._mode = Mode()
        self._counting = threading.Lock()

    def load(self) -> None:
        _ = self._prompts.environment, self._connection

    def ask(
        self,
        stage: str,
        data: dict[str, Any],
        shape: type[R],
        accept: Callable[[R], T],
        usage: Usage,
        pictures: Pictures = None,
    ) -> T:
        """Send a stage's prompt and data. `accept` converts the reply; its `ValueError` asks for a repair."""
        system = SystemMessage(self._prompts.render(stage, data))
        given = as_data({"task": stage} | {name: value for name, value in data.items() if value})
        mode, words = self._mode, given
        for _ in range(1 + REPAIRS):
            reply, mode = self._send(stage, [system, _user_message(words, pictures)], shape, mode, usage)
            text = json.dumps(reply.tool_calls[0]["args"]) if reply.tool_calls else str(reply.text)
            try:
                result = accept(shape.parse(text))
            except ValueError as error:
                problem = faults.summary(error, self._connection.model)
            else:
                self._mode = mode
                return result
            if _stopped_by(reply, _CUT_OFF):
                problem = "it ran into the token cap"
                # Decoding under a schema can loop on whitespace; any other cut-off reply needs more room.
                looped = text[-20:].isspace()
                mode = replace(mode, schema=False) if looped else replace(mode, cap=ROOMY_TOKEN_CAP)
            repair = self._prompts.render(
                "repair", {"problem": problem, "reply": text[:_QUOTED_BACK].strip()}
            )
            words = f"{given}\n\n{repair}"
        advice = (
            "Give it a longer context, or less to reason about."
            if _stopped_by(reply, _CUT_OFF)
            else "If it always fails so, it is too small to write JSON: run it as --model hf:REPO instead."
        )
        raise ModelError(
            f"The model gave no usable reply for {stage} in {1 + REPAIRS} tries: {problem}. {advice}"
        )

    def say(self, question: str, photo: Photo, usage: Usage) -> str:
        """The model's plain answer, with no prompt of ours."""
        messages: list[BaseMessage] = [_user_message(defuse(question), photo)]
        for mode in dict.fromkeys([self._mode, replace(self._mode, cap=ROOMY_TOKEN_CAP)]):
            reply, _ = self._send("answer_unchecked", messages, None, mode, usage)
            if text := reply.text.strip():
                return text
        raise ModelError("The model's reply was empty.")

    @cached_property
    def _connection(self) -> Connection:
        return Connection(self._settings, self._given)

    def _send(
        self, stage: str, messages: list[BaseMessage], shape: type[Reply] | None, mode: Mode, usage: Usage
    ) -> tuple[AIMessage, Mode]:
        runnable = self._connection.runnable(mode, schema_of(shape) if shape else None)
        try:
            reply = call_with_retries(
                lambda _: self._request(runnable, stage, messages, usage),
                timeout=self._settings.timeout,
                retry_if=faults.may_pass,
            )
        except Exception as error:
            failure = error
        else:
            if _declined(reply):
                raise ModelError("The model declined to reply about this photo or text.")
            return reply, mode
        if other := self._after_refusal(failure, mode, had_schema=not isinstance(runnable, BaseChatModel)):
            return self._send(stage, messages, shape, other, usage)
        own_server = self._given is None and bool(self._settings.base_url)
        key = self._settings.base_url_key.get_secret_value().strip() if own_server else None
        # Raised out here so that the provider's error, which may hold a key, is not its context.
        raise faults.explain(failure, self._connection.model, self._settings.timeout, key)

    def _after_refusal(self, failure: Exception, mode: Mode, *, had_schema: bool) -> Mode | None:
        """Another way to ask, if the server may accept one."""
        match faults.refused_part(failure):
            case "cap_name" if mode.old_cap_name:
                return replace(mode, old_cap_name=False)
            case "cap" if mode.cap > _SMALLEST_CAP and not self._connection.has_own_cap:
                return replace(mode, cap=mode.cap // 2)
            case "schema" if had_schema:
                return replace(mode, schema=False)
        return None

    def _request(
        self, runnable: Runnable[Any, Any], stage: str, messages: list[BaseMessage], usage: Usage
    ) -> AIMessage:
        with self._counting:
            usage.model_calls += 1
        # A run that bears its node's own name has its output streamed, whatever its tags.
        config = RunnableConfig(tags=["nostream"], run_name=f"{stage}_model")
        try:
            output = runnable.invoke(messages, config)
        except Exception as error:
            if not getattr(error, "completion", None):
                raise
            output = _cut_off_reply(error.completion)  # type: ignore[attr-defined]
        reply: AIMessage = output["raw"] if isinstance(output, dict) else output
        if tokens := reply.usage_metadata:
            with self._counting:
                usage.input_tokens += tokens["input_tokens"]
                usage.output_tokens += tokens["output_tokens"]
        return reply


def _user_message(words: str, pictures: Pictures) -> HumanMessage:
    if not pictures:
        return HumanMessage(words)
    parts: list[str | dict[str, Any]] = []
    for name, photo in ({"": pictures} if isinstance(pictures, Photo) else pictures).items():
        if name:
            parts.append({"type": "text", "text": f"{defuse(name)}:\n"})
        parts.append({"type": "image_url", "image_url": {"url": photo.data_uri}})
    return HumanMessage([*parts, {"type": "text", "text": words}])


def _stopped_by(reply: AIMessage, reasons: set[str]) -> bool:
    names = ("finish_reason", "stop_reason", "stopReason", "done_reason", "status")
    return any(str(reply.response_metadata.get(name)).lower() in reasons for name in names)


def _declined(reply: AIMessage) -> bool:
    """Gemini answers a blocked prompt with an empty reply and its reason."""
    blocked = (reply.response_metadata.get("prompt_feedback") or {}).get("block_reason")
    return bool(reply.additional_kwargs.get("refusal") or blocked) or _stopped_by(reply, _REFUSED)


def _cut_off_reply(completion: Any) -> AIMessage:
    """Under a schema, OpenAI's SDK raises at the token cap, though the JSON may be whole and was paid for."""
    choice, used = completion.choices[0], completion.usage
    reply = AIMessage(choice.message.content or "", response_metadata={"finish_reason": choice.finish_reason})
    if used:
        reply.usage_metadata = {
            "input_tokens": used.prompt_tokens,
            "output_tokens": used.completion_tokens,
            "total_tokens": used.total_tokens,
        }
    return reply
