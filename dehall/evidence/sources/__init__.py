"""The table of evidence. A new source is a file in this folder and a line here."""

from typing import Any

from dehall.evidence.case import Source
from dehall.evidence.sources import (
    attributes,
    clauses,
    counts,
    detector,
    directions,
    finder,
    layout,
    medium,
    pixels,
    places,
    presence,
    printed,
    relations,
    writing,
)
from dehall.settings import Policy

SOURCES: list[Source[Any]] = [
    pixels.Blank(),
    *(detector.Quick(), detector.Zoom(), detector.Closer()),
    medium.Medium(),
    *(presence.Second(), presence.Whole(), presence.Crop(), presence.Tiles()),
    finder.Finder(),
    *(places.Place(), places.CloserPlace()),
    *(attributes.Grounded(), attributes.Rivals(), attributes.FoundRivals(), attributes.CloserRivals()),
    *(directions.Direction(), directions.CloserDirection()),
    layout.Layout(),
    *(relations.Resting(), relations.Contact(), relations.Triplet()),
    *(counts.Boxes(), counts.CloserBoxes(), counts.Reply(), counts.FoundBoxes()),
    *(writing.Read(), printed.Named()),
    *(clauses.Sentence(), clauses.Parts(), clauses.CloserSentence()),
]


def sources_for(policy: Policy) -> list[Source[Any]]:
    return [*SOURCES, detector.Veto()] if policy == "veto" else SOURCES
