"""The tools, pointed at one photo. Nothing is asked twice, and a tool's failure costs only its evidence."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from dehall.errors import SetupError
from dehall.images import Photo
from dehall.models.views import View
from dehall.state import Box, Usage
from dehall.tools import Detection, Detector, Line, Matcher, Probe, Reader
from dehall.tools.langchain import detect_objects, match_text, read_writing

T = TypeVar("T")

MOST_CROPS = 8
"""Each crop costs as much as a new photo, so past this many the whole picture is used."""
MOST_ZOOMS = 32


@dataclass
class Look:
    photo: Photo
    detector: Detector | None
    matcher: Matcher | None
    usage: Usage
    unchecked: list[str]
    finder: Detector | None = None
    reader: Reader | None = None
    failed: bool = False
    glancing: bool = False
    """The matcher sees only the whole picture, as it is already encoded."""
    _detections: dict[tuple[Box | None, bool, str], list[Detection]] = field(default_factory=dict)
    _found: dict[str, list[Detection]] = field(default_factory=dict)
    _scores: dict[tuple[View, Probe], float] = field(default_factory=dict)
    _lines: dict[Box | None, list[Line]] = field(default_factory=dict)
    _crops: set[Box] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._given = dict(vars(self))  # A tool that fails is dropped, but what it said before stands.

    @property
    def size(self) -> tuple[int, int]:
        return self.photo.width, self.photo.height

    @cached_property
    def classes(self) -> frozenset[str] | None:
        """What the detector can speak for: None for any phrase, and nothing if there is no detector."""
        return self.detector.classes if self.detector else frozenset()

    def family(self, tool: str) -> str:
        """The name of the scale that a tool's scores are on. Empty for a source that needs no tool."""
        return str(getattr(given, "family", tool)) if (given := self._given.get(tool)) else ""

    @property
    def can_look_closer(self) -> bool:
        return not self.glancing and hasattr(self.matcher, "match_closely")

    @property
    def can_zoom(self) -> bool:
        return getattr(self.detector, "detect_within", None) is not None

    def detect(
        self, labels: Iterable[str], closer: bool = False, box: Box | None = None
    ) -> list[Detection] | None:
        """The boxes for these labels, the surest first, or None if the detector cannot say."""
        wanted = list(dict.fromkeys(labels))
        if new := [label for label in wanted if (box, closer, label) not in self._detections]:
            if self.detector is None:
                return None
            found = self._boxes("detector", self.detector, new, closer, box)
            if found is None:
                self.detector = None
                return None
            for label in new:
                self._detections[box, closer, label] = [each for each in found if each.label == label]
        return sorted(
            (d for label in wanted for d in self._detections[box, closer, label]), key=lambda d: -d.score
        )

    def find(self, label: str) -> list[Detection]:
        """The finder's boxes for any word, the surest first. Empty if it cannot say."""
        if label not in self._found and self.finder and not self.glancing:
            if self.finder.classes is not None:
                raise SetupError(
                    "The finder must take any word, as OWL-ViT does; this one has fixed classes."
                )
            if (found := self._boxes("finder", self.finder, [label], False, None)) is None:
                self.finder = None
            self._found[label] = sorted(found or (), key=lambda each: -each.score)
        return self._found.get(label, [])

    def match(self, probes: Sequence[Probe], view: View = None) -> list[float] | None:
        """The score of each probe, or None if the matcher cannot say."""
        if new := [probe for probe in dict.fromkeys(probes) if (view, probe) not in self._scores]:
            if self.matcher is None:
                return None
            self.usage.matcher_calls += 1
            where = {"closer": True} if view == "tiles" else {"box": view}
            given = {"matcher": self.matcher, "photo": self.photo, "probes": new, **where}
            if (scores := self._try("matcher", lambda: _scored(new, match_text.invoke(given)))) is None:
                self.matcher = None
                return None
            self._scores |= {(view, probe): score for probe, score in scores.items()}
        return [self._scores[view, probe] for probe in probes]

    def read(self, box: Box | None = None) -> list[Line]:
        """The writing in the picture or, enlarged, in a part of it. Empty if the reader cannot say."""
        if box not in self._lines and self.reader and (box is None or len(self._lines) <= MOST_ZOOMS):
            given = {"reader": self.reader, "photo": self.photo, "box": box}
            lines = self._try("reader", lambda: [Line(**each) for each in read_writing.invoke(given)])
            self.reader = None if lines is None else self.reader
            self._lines[box] = lines or []
        return self._lines.get(box, [])

    def afford(self, crop: Box | None) -> Box | None:
        """The crop, or None for the whole picture once the allowance of crops is spent."""
        if crop and not self.glancing and len(self._crops) < MOST_CROPS:
            self._crops.add(crop)
        return crop if crop in self._crops else None

    def _boxes(
        self, role: str, tool: Detector, labels: list[str], closer: bool, box: Box | None
    ) -> list[Detection] | None:
        self.usage.detector_calls += 1
        given = {"detector": tool, "photo": self.photo, "labels": labels, "closer": closer, "box": box}
        return self._try(role, lambda: [Detection(**each) for each in detect_objects.invoke(given)])

    def _try(self, tool: str, call: Callable[[], T]) -> T | None:
        try:
            return call()
        except SetupError:
            raise
        except Exception as error:
            self.failed = True
            self.usage.tool_failures += 1
            work = "what is in the picture" if tool == "detector" else "some details of the picture"
            self.unchecked.append(f"The {tool} failed with {type(error).__name__}, so {work} went unchecked.")
            return None


def _scored(probes: list[Probe], scores: list[float]) -> dict[Probe, float]:
    if not all(map(math.isfinite, scores)):
        raise ValueError("a score is not a number")
    return dict(zip(probes, map(float, scores), strict=True))
