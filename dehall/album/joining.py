"""One report from the reports on several pictures."""

from collections.abc import Callable, Mapping
from typing import Protocol, runtime_checkable

from pydantic import Field

from dehall.album.conclusions import Conclusion, Reports, conclude
from dehall.album.enquiry import Enquiry
from dehall.images import Photo
from dehall.state import Report, Usage

_UNCHECKED = "The comparison itself is the model's own, and was not checked."


class AlbumReport(Report):
    """One answer about several pictures. The evidence is in `reports`."""

    pictures: list[int] = Field([], description="The numbers, from 1, of the pictures that it is about.")
    reports: list[Report] = Field([], description="The report on each of those pictures, in the same order.")


@runtime_checkable
class Comparer(Protocol):
    """A reasoner that can see pictures together."""

    def compare(
        self, question: str, photos: Mapping[int, Photo], reports: Reports, worked_out: str, usage: Usage
    ) -> tuple[str, bool]:
        """Its answer, and whether that says just what was worked out."""


def joined(
    reasoner: object, question: str, enquiry: Enquiry, photo: Callable[[int], Photo], reports: Reports
) -> AlbumReport:
    """Pictures and reports are by number, in the enquiry's order."""
    usage = Usage(
        **{name: sum(getattr(r.usage, name) for r in reports.values()) for name in Usage.model_fields}
    )
    unchecked = [f"Photo {n}: {note}" for n in sorted(reports) for note in reports[n].unchecked]
    if enquiry.comparison is None:
        chances = [report.confidence for report in reports.values() if report.confidence is not None]
        answers = [f"Photo {number}: {reports[number].answer}" for number in sorted(reports)]
        answer, confidence = "\n\n".join(answers), min(chances) if len(chances) == len(reports) else None
    else:
        conclusion = conclude(enquiry.comparison, reports)
        if isinstance(reasoner, Comparer):
            worked_out = conclusion.text if conclusion.settled else ""
            photos = {number: photo(number) for number in reports}
            text, agrees = reasoner.compare(enquiry.numbered, photos, reports, worked_out, usage)
            checked = agrees and conclusion.settled
            conclusion = Conclusion(text, conclusion.confidence if checked else None)
            unchecked = unchecked if checked else [_UNCHECKED]
        answer = "\n\n".join(filter(None, [conclusion.text, " ".join(unchecked)]))
        confidence = conclusion.confidence
    return AlbumReport(
        question=question,
        revised_question=question,
        answer=answer,
        confidence=confidence,
        unchecked=unchecked,
        usage=usage,
        pictures=sorted(reports),
        reports=[reports[number] for number in sorted(reports)],
    )
