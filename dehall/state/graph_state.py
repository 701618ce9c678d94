"""The graphs' input, state and context. Nodes write plain JSON values, so checkpoints hold no classes."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from langgraph.channels import DeltaChannel
from pydantic import BaseModel, Field, SkipValidation

from dehall.state.draft import Answer, Needs
from dehall.state.report import CheckReport, Exchange, Report
from dehall.state.scene import SceneGraph, SceneObject


def _latest(_: Any, writes: Sequence[Any]) -> Any:
    return writes[-1]


class ImageInput(BaseModel):
    # A delta channel stores the image when it is written instead of in every checkpoint.
    image: Annotated[str, SkipValidation, DeltaChannel(_latest, str, snapshot_frequency=8)] = Field(
        description="The photo, as a data URI or a public http(s) URL."
    )


class AskInput(ImageInput):
    """A photo and a question about it."""

    question: str = Field(description="The question, as a person would type it.")
    history: list[Exchange] = Field([], description="Earlier turns that 'it' or 'that one' may refer to.")


class CheckInput(ImageInput):
    """A photo and a text about it."""

    text: str = Field(description="A caption or an answer to check.")


class Basis(BaseModel):
    """What the stages so far have worked from. A state that differs from it has been edited."""

    question: str
    revised_question: str
    elements: str = Field(description="A digest of the scene graph's elements.")
    verdicts: str | None = Field(description="A digest of their verdicts, once the question is validated.")


class State(ImageInput, Report, CheckReport):
    """Both reports in the making, and what the stages hand to each other."""

    history: list[Exchange] = []
    photo_id: str = Field("", description="The digest of the decoded photo.")
    perceived: str = Field("", description="The wording that the scene graph was made for.")
    readings: dict[str, dict[str, Any]] = Field({}, description="What each wording was read as.")
    basis: Basis | None = None
    draft: str | None = Field(None, description="The model's answer before anything was checked.")
    looks_again: Literal["never", "in doubt", "always"] = Field(
        "never",
        description="When `second_look` runs, by the run's reasoner and how close a look it is to take.",
    )
    needs_knowledge: bool = Field(False, description="Whether the commonsense stages run.")
    needs: Needs = Field(default_factory=Needs, description="What else `verify_scene` is to fetch.")
    points: bool = Field(False, description="Whether the model has asked to see a region enlarged.")
    fetched: SceneGraph | None = Field(None, description="Further elements that the reasoner had checked.")
    survey: list[SceneObject] | None = Field(None, description="All that the detector is sure of.")
    looks: int = Field(0, description="How often `verify_draft` has fetched something for the draft.")
    reply: Answer | None = Field(None, description="The draft of the answer, or of the corrected text.")
    rejected: Answer | None = Field(None, description="An earlier draft that the checks disputed.")


class Context(BaseModel):
    """What a caller may set for one run. Models, addresses and keys are fixed when the graph is built."""

    confirm_revision: bool = Field(
        False, description="After a conflict, interrupt with 'Did you mean…?' before answering."
    )
