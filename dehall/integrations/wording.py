"""What another model is told of DeHall's tools, and of their results."""

from dehall.state import CheckReport
from dehall.views import view_of

ASK = (
    "Answers one short question about a picture, checked against the picture itself. "
    "Tell the user if it says that the question presumed wrongly, or that something went unchecked."
)
CHECK = (
    "Checks a caption, description or draft reply against a picture. Returns the verdict (supported, "
    "contradicted or unknown), what is false, a corrected text, and what could not be checked."
)


def check_result(report: CheckReport) -> str:
    """A check's report in a few lines."""
    false = [finding.headline for finding in view_of(report).findings if finding.status == "contradicted"]
    lines = [f"Verdict: {report.verdict}."]
    if false:
        lines.append(f"False: {'; '.join(false)}")
    if report.corrected_text != report.text:
        lines.append(f"Corrected text: {report.corrected_text.strip() or '(nothing is left)'}")
    return "\n".join([*lines, *report.unchecked])
