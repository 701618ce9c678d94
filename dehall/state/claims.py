"""Claims about the world that the photo alone cannot settle."""

from typing import Literal

from pydantic import BaseModel, Field

from dehall.state.scene import Span, Verdict


class Source(BaseModel):
    """A passage that a search returned."""

    title: str = ""
    text: str
    url: str | None = Field(None, description="Its link, if it has one.")
    score: float | None = Field(None, description="How strongly it bears on the claim, once judged.")


class Claim(BaseModel):
    """One sentence of outside knowledge, with what a search made of it."""

    id: str
    text: str
    question: str = Field("", description="The question that it answers, if that is looked up too.")
    subject: str = Field("", description="What the question's 'this' or 'it' was taken to be.")
    answer: str = Field("", description="The words in which it answers the question.")
    span: Span | None = Field(None, description="Its characters in a checked text.")
    verdict: Verdict = "unknown"
    confidence: float | None = Field(None, description="The judge's probability for the verdict.")
    status: Literal["not_searched", "search_failed", "nothing_found", "judge_failed", "judged"] = Field(
        "not_searched", description="How far its check got. Only a judged claim can leave `unknown`."
    )
    note: str = Field("", description="Why the check stopped, if it did.")
    evidence: list[Source] = Field([], description="The passages that were read, the decisive one first.")
