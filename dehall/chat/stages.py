"""Stages as tool results, since chat frontends show those and ignore custom events."""

from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage

from dehall.state import Claim, Element, SceneGraph, StageEvent

_LISTED = 8
# agent-chat-ui skips a message whose id starts like this, which leaves one box for each stage.
_NOT_RENDERED = "do-not-render-"


def stage_messages(event: StageEvent) -> list[AnyMessage]:
    """A call and its result, so that the conversation stays valid for any chat model."""
    if event.stage in ("intake", "answer"):
        return []
    key = uuid4().hex[:12]
    call = ToolCall(name=event.stage, args={}, id=key)
    return [
        AIMessage("", tool_calls=[call], id=_NOT_RENDERED + key),
        ToolMessage(_describe(event), name=event.stage, tool_call_id=key, id=f"stage-{key}"),
    ]


def _describe(event: StageEvent) -> str:
    details = []
    if event.stage == "verify_scene" and (scene := event.scene_graph):
        details = [_element(scene, element) for element in scene.elements]
    elif event.stage == "verify_claims":
        details = [_claim(claim) for claim in event.claims or ()]
    elif event.conflicts:
        return f"{event.summary} Answering: {event.revised_question}"
    if len(details) > _LISTED:
        details[_LISTED:] = [f"{len(details) - _LISTED} more"]
    return "; ".join(details) or event.summary


def _element(scene: SceneGraph, element: Element) -> str:
    found = f" (found: {element.found})" if element.found else ""
    return f"{scene.describe(element)}: {element.verdict}{found}"


def _claim(claim: Claim) -> str:
    source = next((source.url or source.title for source in claim.evidence), claim.note)
    return f"“{claim.text}” {claim.verdict}" + (f" ({source})" if source else "")
