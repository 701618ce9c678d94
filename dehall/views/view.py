"""All that is shown of one report."""

from pydantic import BaseModel, Field

from dehall.language.wording import capitalised
from dehall.state import CheckReport, Report, Verdict
from dehall.views.findings import Finding, findings_of
from dehall.views.texts import Change, Stretch, changes, marked


class View(BaseModel):
    """A report, ready to show. Its wording and shape may change between releases; the report's do not."""

    findings: list[Finding] = Field(description="The gravest first.")
    unchecked: list[str] = Field(description="To stand under a heading such as 'Not checked'.")
    verdict: Verdict | None = Field(None, description="That of a text as it was given. A question has none.")
    text: list[Stretch] = Field(
        [], description="A checked text: words, each with its finding's index or null."
    )
    answer: str = Field("", description="The answer, without the sentences of `unchecked` that close it.")
    confidence: float | None = None
    conflicts: list[str] = []
    changes: list[Change] = Field(
        [], description="From the text to its correction, or the question to its revision."
    )


def view_of(report: Report | CheckReport) -> View:
    unchecked = [capitalised(sentence.removeprefix("Unchecked: ")) for sentence in report.unchecked]
    view = View(findings=findings_of(report), unchecked=unchecked)
    if isinstance(report, CheckReport):
        before, after = report.text, report.corrected_text
        view.verdict, view.text = report.verdict, marked(report.text, view.findings)
    else:
        before, after = report.question, report.revised_question
        view.answer = report.answer.removesuffix(" " + " ".join(report.unchecked))
        view.confidence, view.conflicts = report.confidence, [each.message for each in report.conflicts]
    view.changes = changes(before, after) if before != after else []
    return view
