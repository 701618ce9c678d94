"""One turn of a chat, for any interface: messages in, a checked reply out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import MessageLikeRepresentation

from dehall.album import joined
from dehall.api import Checker, OnStage
from dehall.chat import chores, disputes
from dehall.chat.conversation import UNUSABLE, Asked, Conversation
from dehall.chat.grounds import grounds
from dehall.chat.markdown import escape
from dehall.chat.styles import styled, wants_less
from dehall.errors import InputError
from dehall.images.messages import Attachment
from dehall.state import CheckReport, Exchange, Report
from dehall.toolkit import Toolkit

NO_PHOTO = "I answer questions about photos. Attach one, and I will check my answer against it."
_NO_QUESTION = "What would you like to know about the photo?"
_COURTESIES = {
    "thanks": "You're welcome.",
    "farewell": "Goodbye.",
    "assent": "Ask me anything else about the photo.",
}

Outcome = Report | CheckReport | str
"""A job's report, or why its photo cannot be used."""


@dataclass
class Reply:
    """What to say, and the evidence for it."""

    text: str
    reports: Sequence[Report | CheckReport] = ()
    """One for each photo that was checked."""
    is_json: bool = False

    @property
    def plain_reports(self) -> list[dict[str, Any]]:
        """The reports as JSON values, which any checkpointer can store."""
        return [report.model_dump(mode="json") for report in self.reports]

    @property
    def markdown(self) -> str:
        """The text for a frontend that renders Markdown."""
        return self.text if self.is_json else escape(self.text)


@dataclass(frozen=True)
class Job:
    """One run of the stages on one photo."""

    number: int
    photo: Attachment
    words: str
    history: Sequence[Exchange]
    is_check: bool
    closer: bool


@dataclass(frozen=True)
class Plan:
    """The jobs that a turn needs, and the reply that follows from them."""

    kit: Toolkit
    conversation: Conversation

    @property
    def jobs(self) -> list[Job]:
        """Raises `LimitError` if there are too many."""
        talk, asked = self.conversation, self._asked
        if asked is None:
            return []
        jobs = []
        for place in asked.enquiry.needed:
            words, history = asked.enquiry.each, asked.history[place]
            if asked.stated:
                words = disputes.statement(words, history)
            elif talk.style and self.kit.settings.hosted and not asked.enquiry.comparison:
                words = f"{words}\n{talk.style}"
            closer = asked.closer or talk.act.kind == "doubt"
            jobs.append(Job(place + 1, talk.photos[place], words, history, asked.stated, closer))
        return jobs

    def reply(self, outcomes: Sequence[Outcome]) -> Reply:
        """`outcomes` has one for each job."""
        talk, asked = self.conversation, self._asked
        if asked is None:
            return self._without_looking()
        results = dict(zip(asked.enquiry.needed, outcomes, strict=True))
        reports = {place: each for place, each in sorted(results.items()) if not isinstance(each, str)}
        if asked.enquiry.comparison and len(reports) == len(results):
            text = self._compared(asked, results)
        else:
            text = "\n\n".join(talk.label(place) + self._said(results[place]) for place in sorted(results))
        if talk.act.kind == "doubt" and reports and not asked.stated:
            text = f"{disputes.on_doubt(asked.answer, text, talk.act.words)} {text}"
        if talk.act.kind in ("doubt", "statement", "evidence") and reports:
            verdict = text.partition("\n\n")[0] if asked.enquiry.comparison else text
            repeated = talk.act.kind == "evidence" and verdict in asked.answer
            text = self._with_evidence("" if repeated else verdict, reports)
        return Reply(text, list(reports.values()))

    @property
    def _asked(self) -> Asked | None:
        """What this turn looks into, if anything."""
        act = self.conversation.act
        looks = act.words and act.kind in ("question", "statement", "doubt", "evidence", "style")
        return self.conversation.asked if looks else None

    def _with_evidence(self, text: str, reports: Mapping[int, Report | CheckReport]) -> str:
        label = self.conversation.label if len(reports) > 1 else lambda _: ""
        told = [label(place) + grounds(each) for place, each in reports.items()]
        return "\n\n".join(filter(None, [text, *told]))

    def _without_looking(self) -> Reply:
        talk = self.conversation
        if talk.act.kind == "chore":
            text, is_json = chores.done(talk.act.words, talk.questions)
            return Reply(text, is_json=is_json)
        if talk.act.kind in ("thanks", "farewell") or (talk.photos and talk.act.kind == "assent"):
            return Reply(_COURTESIES[talk.act.kind])
        opening = {"greeting": "Hello. ", "style": "Noted. "}.get(talk.act.kind, "")
        return Reply(opening + (_NO_QUESTION if talk.photos else NO_PHOTO))

    def _said(self, outcome: Outcome) -> str:
        if isinstance(outcome, str):
            return f"{UNUSABLE} {outcome}"
        if isinstance(outcome, CheckReport):
            return disputes.on_statement(outcome)
        return outcome.answer if self.kit.settings.hosted else styled(outcome, self.conversation.style)

    def _compared(self, asked: Asked, results: dict[int, Outcome]) -> str:
        reports = {place + 1: each for place, each in results.items() if isinstance(each, Report)}
        photos = self.conversation.photos
        whole = joined(self.kit.reasoner, asked.words, asked.enquiry, lambda n: photos[n - 1].load(), reports)
        # The reply has no report of its own, so the last photo's pays for seeing them together.
        for last in whole.reports[-1:]:
            for name, spent in whole.usage:
                setattr(last.usage, name, spent - sum(getattr(r.usage, name) for r in whole.reports[:-1]))
        has_verdict = asked.enquiry.comparison and asked.enquiry.comparison.kind != "contents"
        if has_verdict and wants_less(self.conversation.style):
            return " ".join([whole.answer.partition("\n\n")[0], *whole.unchecked])
        return whole.answer


def respond(
    checker: Checker,
    messages: Iterable[MessageLikeRepresentation],
    *,
    question: str | None = None,
    on_stage: OnStage | None = None,
) -> Reply:
    """Answer the last message, or `question` in its place.

    Bad input gets a reply that names the cause. Only `ModelError` and `SetupError` are raised.
    """
    try:
        conversation = Conversation.read(messages, question, together=checker.toolkit.settings.hosted)
        return answer(checker, conversation, on_stage)
    except InputError as error:
        return Reply(str(error))


def answer(checker: Checker, conversation: Conversation, on_stage: OnStage | None) -> Reply:
    """Do what the conversation now wants. Raises `InputError` if that is past a limit."""

    def do(job: Job) -> Outcome:
        try:
            photo = job.photo.load()
        except InputError as error:
            return str(error)
        if job.is_check:
            return checker.check(photo, job.words, on_stage=on_stage, closer=job.closer)
        return checker.ask(photo, job.words, history=job.history, on_stage=on_stage, closer=job.closer)

    plan = Plan(checker.toolkit, conversation)
    return plan.reply([do(job) for job in plan.jobs])


def words(text: str) -> list[str]:
    """A finished answer as the pieces to stream, which join to the same text."""
    return re.split(r"(?<=\s)(?=\S)", text)
