"""Everything that a report examined or passed over, each thing once."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from dehall.state import (
    Attribute,
    Box,
    CheckReport,
    Claim,
    Clause,
    Element,
    SceneGraph,
    SceneObject,
    Source,
    Span,
    Writing,
)
from dehall.state.report import Findings
from dehall.state.scene import owners
from dehall.views import phrases

Status = Literal["supported", "contradicted", "unknown", "unread"]

GRAVITY: dict[Status, int] = {"supported": 0, "unread": 1, "unknown": 2, "contradicted": 3}

_QUOTED = 120
_JUDGED = {
    "supported": "the sources agree",
    "contradicted": "the sources say otherwise",
    "unknown": "the sources do not settle it",
}


class Finding(BaseModel):
    """One thing that was examined, or a part of a text that was not."""

    status: Status
    kind: str = Field(description="An element's kind, `claim` or `unread`.")
    title: str = Field(description="What was said, such as 'the car is red'.")
    outcome: str = Field("", description="What the status alone does not say, such as 'not in the picture'.")
    confidence: float | None = None
    disagreement: str = Field("", description="A sentence, if the model and the tools disagree.")
    reasons: list[str] = Field([], description="What each tool found, a sentence each.")
    sources: list[Source] = []
    boxes: list[Box] = Field([], description="Where its evidence lies.")
    drawn: bool = Field(False, description="Whether its boxes show before it is pointed at.")
    spans: list[Span] = Field([], exclude=True)

    @property
    def headline(self) -> str:
        return f"{self.title} ({self.outcome})" if self.outcome else self.title


def findings_of(report: Findings) -> list[Finding]:
    """The gravest first. What is said twice with the same result is one finding."""
    merged: dict[tuple[str, ...], Finding] = {}
    for finding in _each(report):
        first = merged.setdefault(
            (finding.status, finding.title, finding.outcome, finding.disagreement), finding
        )
        if first is not finding:
            first.spans += finding.spans
            first.reasons = list(dict.fromkeys(first.reasons + finding.reasons))
            first.boxes = list(dict.fromkeys(first.boxes + finding.boxes))
    return sorted(merged.values(), key=lambda finding: -GRAVITY[finding.status])


def _each(report: Findings) -> Iterator[Finding]:
    scene = report.scene_graph
    verdicts = {element.id: element.verdict for element in scene.elements}
    details: dict[str, list[Attribute]] = defaultdict(list)
    for attribute in scene.attributes:
        details[attribute.object_id].append(attribute)
    for element in scene.elements:
        # A sentence that fares no worse than its parts, and has no other words, adds nothing to them.
        if isinstance(element, Clause) and element.parts and not element.rest:
            worst = max((verdicts.get(part, "unknown") for part in element.parts), key=GRAVITY.__getitem__)
            if GRAVITY[element.verdict] <= GRAVITY[worst]:
                continue
        yield _of_element(scene, element, phrases.title(scene, element, details))
    yield from map(_of_claim, report.claims)
    if isinstance(report, CheckReport):
        for part in report.unread:
            words = " ".join(report.text[slice(*part.span)].split())
            words = words if len(words) <= _QUOTED else f"{words[:_QUOTED]}…"
            yield Finding(
                status="unread", kind="unread", title=f"“{words}”", outcome=part.reason, spans=[part.span]
            )


def _of_element(scene: SceneGraph, element: Element, title: str) -> Finding:
    own = element.boxes if isinstance(element, SceneObject | Writing) else []
    looked = [box for evidence in element.evidence for box in evidence.boxes]
    owned = [box for owner in owners(element) for box in scene.object(owner).boxes]
    return Finding(
        status=element.verdict,
        kind=element.kind,
        title=title,
        outcome=phrases.outcome(element),
        confidence=None if element.verdict == "unknown" else element.confidence,
        disagreement=phrases.disagreement(element),
        reasons=list(dict.fromkeys(map(phrases.reason, element.evidence))),
        boxes=list(dict.fromkeys(own or looked or owned)),
        drawn=bool(own) or (element.verdict == "contradicted" and bool(owned)),
        spans=[element.span] if element.span and element.role != "seen" else [],
    )


def _of_claim(claim: Claim) -> Finding:
    outcome = claim.note or _JUDGED[claim.verdict]
    if claim.status != "judged":
        outcome = f"not checked: {claim.note or claim.status.replace('_', ' ')}"
    elif claim.verdict == "supported" and claim.answer and any(claim.text in s.text for s in claim.evidence):
        outcome = "a source states it"
    return Finding(
        status=claim.verdict,
        kind="claim",
        title=claim.text,
        outcome=outcome,
        confidence=None if claim.verdict == "unknown" else claim.confidence,
        reasons=[f"The question was taken to be about: {claim.subject}."] if claim.subject else [],
        sources=claim.evidence,
        spans=[claim.span] if claim.span else [],
    )
