"""Stages and reports, for a person to read."""

from collections.abc import Iterator, Sequence

from dehall.album import AlbumReport
from dehall.cli.screen import STYLES, Piece, Screen
from dehall.images.captions import percent
from dehall.state import Box, CheckReport, Report, StageEvent
from dehall.views import Finding, View, step_of, view_of

_LISTED_BOXES = 4
_LISTED_SOURCES = 3
_SNIPPET_CHARACTERS = 240


def show_stage(screen: Screen, event: StageEvent) -> None:
    lead = ((f"{event.stage.replace('_', ' '):<18}", "cyan"), (f"{event.seconds:5.1f} s  ", "dim"))
    screen.line((_snippet(step_of(event).note), "dim"), indent=0, lead=lead)


def show_answer(screen: Screen, report: Report) -> None:
    """The answer comes last, where the eye rests."""
    view = view_of(report)
    _show_evidence(screen, view)
    if report.conflicts:
        screen.heading("Conflicts")
        for conflict in report.conflicts:
            screen.line(conflict.message, lead=((f"{conflict.kind}: ", "red"),))
    if report.revised_question != report.question:
        screen.heading("Revised question")
        screen.line(report.revised_question)
    _show_claims(screen, view)
    _show_unchecked(screen, [note for note in view.unchecked if note.lower() not in report.answer.lower()])
    _show_reply(screen, report)


def show_album(screen: Screen, report: AlbumReport) -> None:
    for number, own in zip(report.pictures, report.reports, strict=True):
        _show_evidence(screen, view_of(own), f"Evidence in photo {number}")
    _show_reply(screen, report)


def _show_reply(screen: Screen, report: Report) -> None:
    sure = percent(report.confidence)
    screen.heading(f"Answer (confidence {sure})" if sure else "Answer")
    screen.line((report.answer, "bold"))


def show_check(screen: Screen, report: CheckReport) -> None:
    view = view_of(report)
    _show_evidence(screen, view)
    _show_claims(screen, view)
    _show_unchecked(screen, view.unchecked)
    screen.heading("Text")
    screen.line(*_marked_text(view, screen.coloured))
    screen.heading("Verdict")
    screen.line(screen.verdict(report.verdict))
    if report.corrected_text != report.text:
        screen.heading("Corrected text")
        screen.line(
            (corrected, "bold") if (corrected := report.corrected_text.strip()) else "(nothing is left)"
        )


def _show_evidence(screen: Screen, view: View, heading: str = "Evidence") -> None:
    screen.heading(heading)
    in_photo = [finding for finding in view.findings if finding.kind not in ("claim", "unread")]
    if not in_photo:
        screen.line(("Nothing in the photo was checked.", "dim"))
    for finding in in_photo:
        _show_finding(screen, finding)


def _show_claims(screen: Screen, view: View) -> None:
    if findings := [finding for finding in view.findings if finding.kind == "claim"]:
        screen.heading("Claims")
    for finding in findings:
        _show_finding(screen, finding)


def _show_finding(screen: Screen, finding: Finding) -> None:
    status, sure = screen.verdict(finding.status), f" {percent(finding.confidence):>3}  "
    outcome = f"  ({finding.outcome})" if finding.outcome else ""
    screen.line((finding.title, "bold"), outcome, lead=(status, sure))
    for detail in _details(finding):
        screen.line(*detail, lead=(" " * len(status[0] + sure),))


def _details(finding: Finding) -> Iterator[Sequence[Piece]]:
    if finding.disagreement:
        yield [(finding.disagreement, STYLES["unknown"])]
    yield from ([(reason, "dim")] for reason in finding.reasons)
    if finding.drawn:
        yield [(f"At {_boxes(finding.boxes)}", "dim")]
    for source in finding.sources[:_LISTED_SOURCES]:
        yield [f"{_snippet(source.title)}: " if source.title else "", (_snippet(source.text), "dim")]
        if source.url:
            yield [(source.url, "dim underline")]


def _boxes(boxes: Sequence[Box]) -> str:
    listed = " ".join(f"[{','.join(map(str, box))}]" for box in boxes[:_LISTED_BOXES])
    return listed + (f" and {len(boxes) - _LISTED_BOXES} more" if len(boxes) > _LISTED_BOXES else "")


def _show_unchecked(screen: Screen, notes: Sequence[str]) -> None:
    if notes:
        screen.heading("Not checked")
    for note in notes:
        screen.line((note, STYLES["unknown"]))


def _marked_text(view: View, coloured: bool) -> Iterator[Piece]:
    for at, (words, number) in enumerate(view.text, 1):
        if number is None:
            yield words.rstrip() if at == len(view.text) else words
        elif coloured:
            status = view.findings[number].status
            yield words, f"{STYLES[status]} {'bold reverse' if status == 'contradicted' else 'underline'}"
        else:
            yield f"[{words}: {view.findings[number].status}]"


def _snippet(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _SNIPPET_CHARACTERS else line[:_SNIPPET_CHARACTERS].rstrip() + "..."
