"""The graphs' input, state and context. Nodes write plain JSON values, so checkpoints hold no classes."""

from collections.abc import Sequence
from typing import Annotated, Any

from langgraph.channels import DeltaChannel
from pydantic import BaseModel, Field, SkipValidation

from dehall.state.report import CheckReport, Exchange, Report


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


class State(ImageInput, Report, CheckReport):
    """Both reports in the making, and what the stages hand to each other."""

    history: list[Exchange] = []
    photo_id: str = Field("", description="The digest of the decoded photo.")
    draft: str | None = Field(None, description="The model's answer before anything was checked.")
    draft_basis: str = Field("", description="The digest of the question and elements that the draft is for.")
    needs_knowledge: bool = Field(False, description="Whether the commonsense stages run.")


class Context(BaseModel):
    """What a caller may set for one run. Models, addresses and keys are fixed when the graph is built."""

    confirm_revision: bool = Field(
        False, description="After a conflict, interrupt with 'Did you mean…?' before answering."
    )
