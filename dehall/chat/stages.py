"""Stages as tool calls with their results, since chat frontends keep those and ignore custom events."""

import re
from dataclasses import dataclass, field
from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage
from langgraph.graph.message import push_message

from dehall.state import Stage, StageEvent
from dehall.state.report import Findings
from dehall.views import Finding, step_of
from dehall.views.findings import findings_of

DOING: dict[str, str] = {
    "intake": "Opening the photo",
    "perceive": "Listing what to look for",
    "verify_scene": "Checking the photo",
    "second_look": "Taking a second look",
    "validate_question": "Checking the question",
    "induce_claims": "Listing the facts that it needs",
    "verify_claims": "Checking the facts",
    "draft": "Working on the answer",
    "verify_draft": "Checking its own words",
    "answer": "Answering",
    "correct": "Going over the text",
}
_LISTED = 8
_WORDS = {"supported": "true", "contradicted": "false", "unknown": "unsure"}
# agent-chat-ui skips a message whose id starts like this.
_NOT_RENDERED = "do-not-render-"


def start_of(stage: Stage) -> StageEvent:
    return StageEvent(stage=stage, status="started", summary=DOING[stage], seconds=0)


@dataclass
class Shown:
    """Streams a call when a stage starts and its result when it ends, and keeps the pairs to be stored."""

    photo: int
    on_card: bool
    """Whether the page's card shows them, in place of agent-chat-ui's own boxes."""
    messages: list[AnyMessage] = field(default_factory=list)
    _call: AIMessage | None = None

    def hear(self, event: StageEvent) -> None:
        if event.stage in ("intake", "answer"):
            return
        if event.status == "started":
            key = uuid4().hex[:12]
            call = ToolCall(name=event.stage, args={"photo": self.photo, "doing": event.summary}, id=key)
            self._call = AIMessage("", tool_calls=[call], id=_NOT_RENDERED + key)
            push_message(self._call, state_key=None)
        elif self._call:
            key = str(self._call.tool_calls[0]["id"])
            result = ToolMessage(_describe(event), name=event.stage, tool_call_id=key)
            result.id = f"{_NOT_RENDERED * self.on_card}stage-{key}"
            self.messages += [self._call, push_message(result, state_key=None)]


def _describe(event: StageEvent) -> str:
    step, found = step_of(event), []
    if event.stage == "verify_claims":
        found = findings_of(Findings(claims=event.claims or []))
    details = [_told(finding) for finding in step.findings or found]
    if len(details) > _LISTED:
        details[_LISTED:] = [f"{len(details) - _LISTED} more"]
    note = f"{step.note} Answering: {event.revised_question}" if event.conflicts else "; ".join(details)
    note = note or step.note
    # Some notes open with words of their own, as 'to check: dog' does.
    return f"{step.title}{',' if re.match(r'[a-z ]+: ', note) else ':'} {note}"


def _told(finding: Finding) -> str:
    source = next((source.url or source.title for source in finding.sources), "")
    return f"{finding.title} ({finding.outcome or _WORDS[finding.status]}{f', {source}' if source else ''})"
