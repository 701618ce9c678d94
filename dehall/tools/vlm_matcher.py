"""The local model as a matcher: how likely it is to give the reply that a probe implies."""

import math
from collections.abc import Sequence

from dehall.images import Photo
from dehall.models.views import View
from dehall.models.vlm import BRIEFLY, YES_OR_NO, Vlm
from dehall.tools.protocols import Probe


class VlmMatcher:
    family = "vlm"

    def __init__(self, vlm: Vlm) -> None:
        self._vlm = vlm
        self.load, self.prepare = vlm.load, vlm.views.prepare

    def match_closely(self, photo: Photo, probes: Sequence[Probe]) -> list[float]:
        return self.match(photo, probes, "tiles")

    def match(self, photo: Photo, probes: Sequence[Probe], box: View = None) -> list[float]:
        asked = [_replies(probe) for probe in probes]
        scores = iter(self._vlm.score(photo, box, [pair for pairs in asked for pair in pairs]))
        chances = [[math.exp(next(scores)) for _ in pairs] for pairs in asked]
        return [each[0] / (sum(each) or 1) if len(each) > 1 else each[0] for each in chances]


def _replies(probe: Probe) -> list[tuple[str, str]]:
    if probe.answer is None:
        return [(probe.question + YES_OR_NO, "Yes"), (probe.question + YES_OR_NO, "No")]
    return [(probe.question + BRIEFLY, probe.answer.capitalize())]
