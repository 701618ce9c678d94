"""The matcher on an object: in the whole picture, on a crop around the best box, and in tiles."""

import math

from dehall import language
from dehall.evidence.case import Case, Observation, Probing
from dehall.evidence.geometry import area, surround
from dehall.evidence.probes import presence_probe, seen_on
from dehall.evidence.scale import logit
from dehall.language.words.nouns import CLOTHES
from dehall.models.views import View
from dehall.state import SceneObject
from dehall.tools import Probe

_FILLS = 0.25
"""A box with this share of the picture is as plain in the whole as on a crop."""
_LEANINGS = {"of its class": 1.0, "scenery": 0.7}
"""Whoever says "the man" of a picture with a person is seldom wrong, and any paved ground is "a street"."""


class Whole(Probing[SceneObject]):
    kind, name, cost = "object", "whole", 0.8
    priors = _LEANINGS | {"score": 0.45}

    def applies(self, case: Case[SceneObject]) -> bool:
        return not (case.subject.exact and "detector" in case.heard)

    def probes(self, case: Case[SceneObject]) -> list[Probe]:
        """A model that is asked whether there is a shirt overlooks the one that someone has on."""
        probe = presence_probe(case.element.label)
        worn = Probe(f"someone wearing {probe.caption}", f"Is anyone wearing {probe.caption}?")
        return [probe, worn] if case.element.label.rpartition(" ")[2] in CLOTHES else [probe]

    def read(self, case: Case[SceneObject], scores: list[float]) -> Observation | None:
        return Observation(self.features(case, logit(max(scores))), [seen_on(self.view(case), max(scores))])

    def features(self, case: Case[SceneObject], odds: float) -> dict[str, float]:
        return {
            "score": odds,
            "of its class": float(case.said and "narrower present" in case.seen_by("detector")),
            "scenery": float(case.said and language.is_scenery(case.element.label)),
        }


class Second(Whole):
    """A second opinion on one of the detector's own classes."""

    name = "second"
    priors = {"score": 0.45, "lookalike": -0.7}

    def applies(self, case: Case[SceneObject]) -> bool:
        return not super().applies(case)

    def features(self, case: Case[SceneObject], odds: float) -> dict[str, float]:
        # A thing that is taken for this one explains away some of its evidence.
        others = [
            name for name in language.alternatives(case.element.label) if name in (case.look.classes or ())
        ]
        return {
            "score": odds,
            "lookalike": max((each.score for each in case.look.detect(others) or ()), default=0),
        }


class Crop(Whole):
    """The matcher overlooks small things. It is shown their surroundings too, or they are only a blur."""

    name, cost, within = "crop", 1.2, (-math.inf, 0.7)
    priors = _LEANINGS | {"bias": -0.5, "score": 0.15, "crop": 0.3}

    def applies(self, case: Case[SceneObject]) -> bool:
        # After the detector's own look at a crop, the matcher's dearer one adds nothing.
        zoomed = case.subject.covered and case.look.can_zoom
        return not zoomed and bool(case.seen_by("matcher")) and self.view(case) is not None

    def view(self, case: Case[SceneObject]) -> View:
        best = case.subject.best if case.subject.covered else next(iter(case.subject.locate()), None)
        if best is None or area(best.box) >= _FILLS * math.prod(case.look.size):
            return None
        return case.look.afford(surround(best.box, case.look.size, 2.0, 0.3))

    def features(self, case: Case[SceneObject], odds: float) -> dict[str, float]:
        """A poor crop may just have missed, so it counts no less than the whole picture."""
        earlier = case.seen_by("matcher")
        return earlier | {"crop": max(odds, earlier["score"])}


class Tiles(Whole):
    name, cost, within = "tiles", 4.0, (-2.6, 0.7)
    priors = _LEANINGS | {"bias": -0.4, "score": 0.3, "crop": 0.2}

    def applies(self, case: Case[SceneObject]) -> bool:
        return case.look.can_look_closer and super().applies(case)

    def view(self, case: Case[SceneObject]) -> View:
        return "tiles"

    def features(self, case: Case[SceneObject], odds: float) -> dict[str, float]:
        return super().features(case, odds) | {"crop": max(odds, case.seen_by("matcher").get("crop", odds))}
