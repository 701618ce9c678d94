"""The event that each stage streams when it finishes."""

from typing import Literal

from pydantic import BaseModel, Field

from dehall.state.claims import Claim
from dehall.state.report import Conflict
from dehall.state.scene import SceneGraph

Stage = Literal[
    "intake",
    "perceive",
    "verify_scene",
    "second_look",
    "validate_question",
    "induce_claims",
    "verify_claims",
    "draft",
    "verify_draft",
    "answer",
    "correct",
]


class StageEvent(BaseModel):
    """Sent on LangGraph's custom stream, as a dict. A field is null unless the stage set it."""

    type: Literal["dehall.stage"] = "dehall.stage"
    stage: Stage
    status: Literal["started", "finished"] = Field("finished", description="Only `agent` tells of a start.")
    summary: str = Field(description="What the stage found, in one line of plain text.")
    seconds: float
    image_size: tuple[int, int] | None = None
    scene_graph: SceneGraph | None = None
    conflicts: list[Conflict] | None = None
    revised_question: str | None = None
    claims: list[Claim] | None = None
