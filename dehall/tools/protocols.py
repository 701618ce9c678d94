"""What DeHall asks of a tool. Implement one of these to bring your own; it must be safe across threads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from dehall.errors import DeHallError
from dehall.images import Photo
from dehall.state import Box, Claim, Source, Span, Usage
from dehall.writing import Line


@dataclass(frozen=True)
class Detection:
    """One box for one label."""

    label: str
    score: float
    box: Box


@dataclass(frozen=True)
class Probe:
    """One guess about a picture, worded both for a caption matcher and for a model that answers questions."""

    caption: str
    """Such as 'a red car'."""
    question: str
    """Such as 'Is there a car?' or 'What color is the car?'."""
    answer: str | None = None
    """The reply that the guess implies, such as 'red'. None for a yes/no question, where it is yes."""


class Detector(Protocol):
    """Finds boxes for labels. It may also have `detect_within(photo, labels, box)`, a look at one crop."""

    @property
    def classes(self) -> frozenset[str] | None:
        """The labels that it was trained on, or None if it takes any phrase."""

    def detect(self, photo: Photo, labels: Sequence[str], *, closer: bool = False) -> list[Detection]:
        """Every box for these labels, weak ones too. `closer` asks for a slower, finer look."""


class Matcher(Protocol):
    """Scores how well words fit a picture. It may also have `match_closely(photo, probes)`, a finer look."""

    def match(self, photo: Photo, probes: Sequence[Probe], box: Box | None = None) -> list[float]:
        """A score from 0 to 1 for each probe, on the crop under `box` or on the whole photo."""


class Reader(Protocol):
    """Reads the writing in a picture."""

    def read(self, photo: Photo, box: Box | None = None) -> list[Line]:
        """Every line in any order, illegible ones too. `box` asks for an enlarged look at that part alone."""


class SearchError(DeHallError):
    """A search failed, which is not the same as finding nothing."""


class Search(Protocol):
    """Finds passages about a claim."""

    def search(self, query: str) -> list[Source]:
        """The best passages first, or none. Raises `SearchError` when it could not look."""


@dataclass(frozen=True)
class Extract:
    """The words of a passage that best answer a question."""

    span: Span
    score: float
    """From 0 to 1. Below a half, the passage more likely has no answer."""


class Extractor(Protocol):
    """Reads passages for the answer to a question."""

    def rank(self, question: str, sources: Sequence[Source]) -> list[float]:
        """How far each passage bears on the question, from 0 to 1."""

    def extract(self, question: str, sources: Sequence[Source]) -> list[Extract]:
        """The best answer in each passage's text."""


@runtime_checkable
class Judge(Protocol):
    """Decides claims from the passages in their `evidence`."""

    def judge(self, claims: Sequence[Claim], usage: Usage) -> list[Claim]:
        """The same claims in order, each with its verdict and confidence. Adds hosted calls to `usage`."""
