"""Check another model's reply against the photos that it is about."""

from collections.abc import Sequence

from dehall.api import Checker, OnStage
from dehall.chat import Reply
from dehall.errors import InputError, ModelError
from dehall.images.messages import Attachment
from dehall.language.sentences import sentences
from dehall.state import CheckReport, Claim, Element, Span

_NOTHING_LEFT = "What I was about to say does not fit the picture, so I have withheld it."


def review(checker: Checker, photos: Sequence[Attachment], text: str, on_stage: OnStage) -> Reply:
    """The text made true, followed by what could not be checked."""
    try:
        reports = [checker.check(photo.load(), text, on_stage=on_stage) for photo in photos]
    except (InputError, ModelError) as error:
        return Reply(f"{text}\n\nThis reply was not checked against the photo. {error}")
    corrected = reports[0].corrected_text if len(reports) == 1 else _without_false(text, reports)
    caveat = " ".join(dict.fromkeys(note for report in reports for note in report.unchecked))
    return Reply(
        "\n\n".join(filter(None, [corrected if corrected.strip() else _NOTHING_LEFT, caveat])), reports
    )


def _without_false(text: str, reports: Sequence[CheckReport]) -> str:
    """Drop each sentence with a part that every photo contradicts.

    Nothing says which photo such a sentence meant, so a correction could come from the wrong one.
    """
    first, *others = map(_contradicted, reports)
    false = [span for span in first if all(_touches(span, spans) for spans in others)]
    starts = [start for start, _ in sentences(text)]
    pieces = zip(starts, [*starts[1:], len(text)], strict=True)
    kept = "".join(text[start:end] for start, end in pieces if not _touches((start, end), false))
    return kept.rstrip() if false else text


def _contradicted(report: CheckReport) -> list[Span]:
    parts: list[Element | Claim] = [*report.scene_graph.elements, *report.claims]
    return [part.span for part in parts if part.span and part.verdict == "contradicted"]


def _touches(span: Span, others: Sequence[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
