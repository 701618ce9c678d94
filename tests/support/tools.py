"""A detector whose scores a test chooses."""

from dataclasses import dataclass, field

from dehall.tools import Detection
from tests.support.scenes import CLASSES


@dataclass
class Scored:
    """One box and score for each label, and another score on a crop."""

    found: dict
    zoomed: float | Exception = 0.0
    classes: frozenset = CLASSES
    crops: list = field(default_factory=list)
    family = "detr"

    def detect(self, photo, labels, *, closer=False):
        return [Detection(label, *self.found[label]) for label in labels if label in self.found]

    def detect_within(self, photo, labels, box):
        self.crops.append(box)
        if isinstance(self.zoomed, Exception):
            raise self.zoomed
        return [Detection(label, self.zoomed, box) for label in labels]
