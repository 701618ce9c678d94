"""A report told in a chat: its evidence in plain words, and its answer in the style that was asked for."""

import re

from dehall.images.captions import percent
from dehall.language.sentences import sentences
from dehall.language.wording import capitalised
from dehall.state import CheckReport, Report
from dehall.views import Finding, view_of

_FINDINGS = 4
_REASONS = 3
_FULLER = re.compile(r"(?i)(?<!less )detail|longer|elaborate|expand|verbose|(?:tell me|say) more")
_SHORTER = re.compile(
    r"(?i)brief|short|concise|terse|succinct|tl;?dr|word|sentence|line|the point|too long|just the|less"
)
_TRANSLATED = re.compile(r"(?i)translate|\b(?:in|to|into) (?!english)\w+(?:ish|ch|an|ese|ic|di)\b")


def evidence(report: Report | CheckReport) -> str:
    """What each tool found, a paragraph for each thing that was examined."""
    findings = [finding for finding in view_of(report).findings if finding.status != "unread"]
    if not findings:
        return "None of my checks applied here, so that rests on the model's word alone."
    lines = [_told(finding) for finding in findings[:_FINDINGS]]
    if (more := len(findings) - _FINDINGS) > 0:
        lines.append(f"The report has {more} more.")
    return "\n\n".join(lines)


def styled(report: Report, style: str) -> str:
    """The answer of a model that cannot be told how to write. What was wrong or unchecked is never cut."""
    if _TRANSLATED.search(style):
        return f"{report.answer} This model answers in English only."
    if _FULLER.search(style):
        return f"{report.answer}\n\n{evidence(report)}"
    if not _SHORTER.search(style):
        return report.answer
    needed = [*(conflict.message for conflict in report.conflicts), *report.unchecked]
    said = [report.answer[start:end] for start, end in sentences(report.answer)]
    own = [at for at, sentence in enumerate(said) if not any(sentence in each for each in needed)]
    return " ".join(sentence for at, sentence in enumerate(said) if at not in own[1:])


def _told(finding: Finding) -> str:
    holds = "in the picture" if finding.kind == "object" and not finding.title.startswith("no ") else "true"
    outcome = {"supported": holds, "contradicted": "false"}.get(finding.status, "unsure")
    if finding.outcome:
        outcome = (
            finding.outcome
            if finding.kind in ("object", "count") or finding.status != "contradicted"
            else f"false; {finding.outcome}"
        )
    sure = f" ({percent(finding.confidence)} sure)" if finding.confidence else ""
    sources = [f"{source.title or 'A source'} says: “{source.text[:200]}”" for source in finding.sources[:1]]
    parts = [
        f"{capitalised(finding.title).rstrip('.')}: {outcome}{sure}.",
        finding.disagreement,
        *finding.reasons[-_REASONS:],
        *sources,
    ]
    return " ".join(filter(None, parts))
