"""What `ask` and `check` return."""

from typing import Literal

from pydantic import BaseModel, Field

from dehall.state.claims import Claim
from dehall.state.scene import Kind, SceneGraph, Span, Verdict


class Conflict(BaseModel):
    """Something that the question presumes and the photo contradicts."""

    kind: Kind
    said: str = Field(description="What the question presumed.")
    found: str | None = Field(description="What is there instead, if anything fits.")
    element_id: str = Field(description="The contradicted element of the scene graph.")
    message: str = Field(description="The conflict as an English sentence.")


class Unread(BaseModel):
    """A part of a checked text that was not examined."""

    span: Span = Field(description="Its characters in the text.")
    reason: str = Field(description="Why, as a clause: 'it is not in English'.")


class Usage(BaseModel):
    """What one question cost."""

    model_calls: int = Field(0, description="Requests to a hosted model, or texts written by a local one.")
    input_tokens: int = 0
    output_tokens: int = 0
    detector_calls: int = 0
    matcher_calls: int = 0
    searches: int = 0
    tool_failures: int = Field(0, description="Detector, finder, matcher, search or judge calls that failed.")


class Exchange(BaseModel):
    """An earlier question about the same photo, and its answer."""

    question: str
    answer: str


class Findings(BaseModel):
    """The evidence that both reports carry."""

    format_version: Literal[1] = Field(1, description="The version of the report's format.")
    image_size: tuple[int, int] = Field((0, 0), description="The upright original's width and height.")
    scene_graph: SceneGraph = Field(
        default_factory=SceneGraph, description="What was checked in the photo, with verdicts and evidence."
    )
    claims: list[Claim] = Field([], description="Outside knowledge, with verdicts and sources.")
    unchecked: list[str] = Field([], description="What could not be checked and why, a sentence each.")
    usage: Usage = Field(default_factory=Usage, description="Calls and tokens.")


class Report(Findings):
    """A checked answer."""

    question: str = Field("", description="The question as asked.")
    revised_question: str = Field("", description="The question that was answered; the same if it held.")
    answer: str = Field("", description="The answer in plain prose.")
    confidence: float | None = Field(
        None, description="The probability that the answer is right; null when nothing measured it."
    )
    conflicts: list[Conflict] = Field([], description="What the question presumed wrongly.")


class CheckReport(Findings):
    """A checked text."""

    text: str = Field("", description="The text as given.")
    verdict: Verdict = Field(
        "unknown", description="contradicted if any part is, supported if every part is, else unknown."
    )
    corrected_text: str = Field("", description="The text with what is false corrected or removed.")
    unread: list[Unread] = Field([], description="Each part that was not examined. `supported` needs none.")
