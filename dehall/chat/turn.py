"""One turn of a chat, for any interface: messages in, a checked reply out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import MessageLikeRepresentation

from dehall import limits
from dehall.api import Checker, OnStage
from dehall.chat.conversation import UNUSABLE, Conversation
from dehall.chat.markdown import escape
from dehall.errors import InputError
from dehall.state import CheckReport, Report

_NO_PHOTO = "I answer questions about photos. Attach one, and I will check my answer against it."
_NO_QUESTION = "What would you like to know about the photo?"
_DESCRIBE = "Describe the picture."


@dataclass
class Reply:
    """What to say, and the evidence for it."""

    text: str
    reports: Sequence[Report | CheckReport] = ()
    """One for each photo that was checked."""

    @property
    def plain_reports(self) -> list[dict[str, Any]]:
        """The reports as JSON values, which any checkpointer can store."""
        return [report.model_dump(mode="json") for report in self.reports]

    @property
    def markdown(self) -> str:
        """The text for a frontend that renders Markdown."""
        return escape(self.text)


def respond(
    checker: Checker,
    messages: Iterable[MessageLikeRepresentation],
    *,
    question: str | None = None,
    on_stage: OnStage | None = None,
) -> Reply:
    """Answer the last message, or `question` in its place, about each photo that is meant.

    Bad input gets a reply that names the cause. Only `ModelError` and `SetupError` are raised.
    """
    try:
        return _answer(checker, Conversation.read(messages, question), on_stage)
    except InputError as error:
        return Reply(str(error))


def words(text: str) -> list[str]:
    """A finished answer as the pieces to stream, which join to the same text."""
    return re.split(r"(?<=\s)(?=\S)", text)


def _answer(checker: Checker, conversation: Conversation, on_stage: OnStage | None) -> Reply:
    photos = conversation.photos
    if not photos:
        return Reply(_NO_PHOTO)
    if len(photos) > limits.PHOTOS_PER_QUESTION:
        return Reply(
            f"That is {len(photos)} photos; the limit for one question is {limits.PHOTOS_PER_QUESTION}."
        )
    if not conversation.question and any(map(conversation.history, photos)):
        return Reply(_NO_QUESTION)

    paragraphs, reports = [], []
    for attachment in photos:
        try:
            photo = attachment.load()
        except InputError as error:
            paragraphs.append(f"{conversation.label(attachment)}{UNUSABLE} {error}")
            continue
        history = conversation.history(attachment)
        report = checker.ask(photo, conversation.question or _DESCRIBE, history=history, on_stage=on_stage)
        paragraphs.append(conversation.label(attachment) + report.answer)
        reports.append(report)
    return Reply("\n\n".join(paragraphs), reports)
