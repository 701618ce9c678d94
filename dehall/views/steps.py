"""A finished stage, in a visitor's words."""

import re
from collections import Counter

from pydantic import BaseModel, Field

from dehall.state import Stage, StageEvent
from dehall.state.report import Findings
from dehall.views.findings import Finding, findings_of

_TITLES = {
    "intake": "Opened the photo",
    "perceive": "Listed what to look for",
    "verify_scene": "Checked the photo",
    "second_look": "Took a second look",
    "validate_question": "Checked the question",
    "induce_claims": "Listed the facts that it needs",
    "verify_claims": "Checked the facts",
    "draft": "Worked on the answer",
    "verify_draft": "Checked its own words",
    "answer": "Answered",
    "correct": "Went over the text",
}
_TALLIED = {"contradicted": "false", "unknown": "unsure", "supported": "true"}
_TALLY = re.compile(rf"(?<=\d )(?:{'|'.join(_TALLIED)})")


class Step(BaseModel):
    """A stage, ready to show. Its wording and shape may change between releases."""

    stage: Stage
    title: str
    note: str
    seconds: float
    findings: list[Finding] | None = Field(None, description="What the photo has shown so far.")


def step_of(event: StageEvent) -> Step:
    step = Step(stage=event.stage, title=_TITLES[event.stage], note=event.summary, seconds=event.seconds)
    if event.scene_graph and event.scene_graph.elements and event.stage in ("perceive", "verify_scene"):
        found = findings_of(Findings(scene_graph=event.scene_graph))
        if event.stage == "perceive":
            step.note = "to check: " + ", ".join(dict.fromkeys(finding.title for finding in found))
        else:
            step.note, step.findings = _tally(found), found
    elif event.stage == "verify_claims" and event.claims:
        step.note = _tally(findings_of(Findings(claims=event.claims)))
    elif event.stage == "verify_draft":
        step.note = _TALLY.sub(lambda found: _TALLIED[found[0]], step.note)
    return step


def _tally(findings: list[Finding]) -> str:
    counts = Counter(finding.status for finding in findings)
    return ", ".join(f"{count} {_TALLIED[status]}" for status, count in counts.items())
