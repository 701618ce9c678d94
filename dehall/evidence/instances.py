"""From a detector's overlapping boxes to distinct things, each with the probability that it is real."""

import math
from dataclasses import dataclass

from dehall.evidence.geometry import area, gap, overlap
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale, logit, sigmoid
from dehall.state import Box, Evidence
from dehall.tools import Detection

_WEAKEST = 0.05
_MOST = 100


@dataclass(frozen=True)
class Instance:
    box: Box
    probability: float


Pair = tuple[Instance, Instance]


def distinct(detections: list[Detection], family: str, look: Look, scale: Scale) -> list[Instance]:
    """The likeliest first. A box that repeats a surer one gets a low probability."""
    strong = [each for each in detections[:_MOST] if each.score >= _WEAKEST] or detections[:1]
    picture = look.photo.width * look.photo.height
    instances = []
    for rank, found in enumerate(strong):
        repeats = max((overlap(found.box, surer.box) for surer in strong[:rank]), default=0.0)
        features = {
            f"{family}.score": logit(found.score),
            f"{family}.rank": logit(found.score) - logit(strong[0].score),
            "size": math.log((area(found.box) + 1) / picture),
            "overlap": repeats,
        }
        if repeats < 0.8:
            instances.append(Instance(found.box, sigmoid(scale.odds("box", features, found))))
    return sorted(instances, key=lambda instance: -instance.probability)


def likely(instances: list[Instance]) -> list[Instance]:
    """Given that there is at least one: the best, which then is real, and the others that probably are."""
    return [Instance(each.box, 1.0) for each in instances[:1]] + [
        each for each in instances[1:] if each.probability >= 0.5
    ]


def prominent(instances: list[Instance], share: float) -> list[Instance]:
    """Those that cover at least this share of the largest one's area."""
    largest = max((area(each.box) for each in likely(instances)), default=0)
    return [each for each in instances if area(each.box) >= share * largest]


def how_far(pair: Pair) -> tuple[float, Evidence]:
    """The gap between two things, and the same as evidence."""
    boxes = [each.box for each in pair]
    distance = gap(*boxes)
    return distance, Evidence(tool="geometry", boxes=boxes, note=f"{distance:.1f} box sides apart")


def how_many(instances: list[Instance]) -> list[float]:
    """The probability that exactly 0, 1, 2… of them are real."""
    chances = [1.0]
    for each in instances:
        chances = [
            without * (1 - each.probability) + one_fewer * each.probability
            for without, one_fewer in zip([*chances, 0.0], [0.0, *chances], strict=True)
        ]
    return chances
