"""Stages and reports, for a person to read."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dehall.cli.screen import STYLES, Piece, Screen
from dehall.images.captions import finding, percent
from dehall.state import Box, CheckReport, Claim, Element, Evidence, Report, SceneObject, StageEvent, Verdict
from dehall.state.report import Findings

_LISTED_BOXES = 4
_LISTED_SOURCES = 3
_SNIPPET_CHARACTERS = 240


def show_stage(screen: Screen, event: StageEvent) -> None:
    lead = ((f"{event.stage.replace('_', ' '):<18}", "cyan"), (f"{event.seconds:5.1f} s  ", "dim"))
    screen.line((_snippet(event.summary), "dim"), indent=0, lead=lead)


def show_answer(screen: Screen, report: Report) -> None:
    """The answer comes last, where the eye rests."""
    _show_scene(screen, report)
    if report.conflicts:
        screen.heading("Conflicts")
        for conflict in report.conflicts:
            screen.line(conflict.message, lead=((f"{conflict.kind}: ", "red"),))
    if report.revised_question != report.question:
        screen.heading("Revised question")
        screen.line(report.revised_question)
    _show_claims(screen, report.claims)
    _show_unchecked(screen, [note for note in report.unchecked if note not in report.answer])
    sure = percent(report.confidence)
    screen.heading(f"Answer (confidence {sure})" if sure else "Answer")
    screen.line((report.answer, "bold"))


def show_check(screen: Screen, report: CheckReport) -> None:
    _show_scene(screen, report)
    _show_claims(screen, report.claims)
    _show_unchecked(screen, report.unchecked)
    screen.heading("Text")
    screen.line(*_marked_text(report, screen.coloured))
    screen.heading("Verdict")
    screen.line(screen.verdict(report.verdict))
    if report.corrected_text != report.text:
        screen.heading("Corrected text")
        screen.line(
            (corrected, "bold") if (corrected := report.corrected_text.strip()) else "(nothing is left)"
        )


def _show_scene(screen: Screen, report: Findings) -> None:
    scene = report.scene_graph
    screen.heading("Evidence")
    if not scene.elements:
        screen.line(("Nothing in the photo was checked.", "dim"))
    for element in scene.elements:
        found = finding(element)
        title = (scene.describe(element), "bold"), f"  ({found})" if found else ""
        _show_item(screen, element, title, [((detail, "dim"),) for detail in _details(element)])


def _details(element: Element) -> Iterator[str]:
    yield from map(_evidence, element.evidence)
    shown = {box for evidence in element.evidence for box in evidence.boxes}
    if isinstance(element, SceneObject) and (rest := [box for box in element.boxes if box not in shown]):
        yield f"{'at' if rest == element.boxes else 'also at'} {_boxes(rest)}"


def _evidence(evidence: Evidence) -> str:
    score = "" if evidence.score is None else f" {evidence.score:.2f}"
    return "  ".join(filter(None, (evidence.tool + score, evidence.note, _boxes(evidence.boxes))))


def _boxes(boxes: Sequence[Box]) -> str:
    listed = " ".join(f"[{','.join(map(str, box))}]" for box in boxes[:_LISTED_BOXES])
    return listed + (f" and {len(boxes) - _LISTED_BOXES} more" if len(boxes) > _LISTED_BOXES else "")


def _show_claims(screen: Screen, claims: Sequence[Claim]) -> None:
    if claims:
        screen.heading("Claims")
    for claim in claims:
        details: list[tuple[Piece, ...]] = []
        if claim.note or claim.status != "judged":
            details.append(((claim.note or claim.status.replace("_", " "), "dim"),))
        for source in claim.evidence[:_LISTED_SOURCES]:
            title = f"{_snippet(source.title)}: " if source.title else ""
            details.append((title, (_snippet(source.text), "dim")))
            if source.url:
                details.append(((source.url, "dim underline"),))
        _show_item(screen, claim, [(claim.text, "bold")], details)


def _show_item(
    screen: Screen, item: Element | Claim, title: Sequence[Piece], details: Sequence[Sequence[Piece]]
) -> None:
    verdict, sure = screen.verdict(item.verdict), f" {percent(item.confidence):>3}  "
    screen.line(*title, lead=(verdict, sure))
    for detail in details:
        screen.line(*detail, lead=(" " * len(verdict[0] + sure),))


def _show_unchecked(screen: Screen, notes: Sequence[str]) -> None:
    if notes:
        screen.heading("Not checked")
    for note in notes:
        screen.line((note, STYLES["unknown"]))


def _marked_text(report: CheckReport, coloured: bool) -> Iterator[Piece]:
    """Where spans overlap, a contradicted one shows, or else the shorter."""
    text = report.text.rstrip()
    items: list[Element | Claim] = [*report.scene_graph.elements, *report.claims]
    spans = [(item.verdict, slice(*item.span)) for item in items if item.span]
    spans.sort(key=lambda span: (span[0] == "contradicted", span[1].start - span[1].stop))
    marks: list[Verdict | None] = [None] * len(text)
    for verdict, span in spans:
        marks[span] = [verdict] * len(text[span])
    for mark, run in groupby(zip(marks, text, strict=True), key=lambda marked: marked[0]):
        stretch = "".join(letter for _, letter in run)
        if mark is None or stretch.isspace():
            yield stretch
            continue
        before, words, after = stretch.partition(stretch.strip())
        style = f"{STYLES[mark]} {'bold reverse' if mark == 'contradicted' else 'underline'}"
        yield from (before, (words, style) if coloured else f"[{words}: {mark}]", after)


def _snippet(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _SNIPPET_CHARACTERS else line[:_SNIPPET_CHARACTERS].rstrip() + "..."
