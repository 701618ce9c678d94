"""From a detector's overlapping boxes to distinct things, each with the probability that it is real."""

import math
from dataclasses import dataclass

from dehall.evidence.geometry import area, overlap
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale, Term, logit, sigmoid
from dehall.state import Box
from dehall.tools import Detection

_WEAKEST = 0.05
_MOST = 100
_PRIORS = {"bias": 1.2, "score": 2.0, "overlap": -5.0}


@dataclass(frozen=True)
class Instance:
    box: Box
    probability: float


Pair = tuple[Instance, Instance]


def distinct(detections: list[Detection], tool: str, look: Look, scale: Scale) -> list[Instance]:
    """The likeliest first. A box that repeats a surer one gets a low probability."""
    strong = [each for each in detections[:_MOST] if each.score >= _WEAKEST] or detections[:1]
    instances = []
    for rank, found in enumerate(strong):
        repeats = max((overlap(found.box, surer.box) for surer in strong[:rank]), default=0.0)
        features = {
            "score": logit(found.score),
            "rank": logit(found.score) - logit(strong[0].score),
            "size": math.log((area(found.box) + 1) / math.prod(look.size)),
            "overlap": repeats,
        }
        if repeats < 0.8:
            odds = scale.weigh("box", [Term(f"{look.family(tool)}.box", features, _PRIORS)], found)
            instances.append(Instance(found.box, sigmoid(odds)))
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


def how_many(instances: list[Instance]) -> list[float]:
    """The probability that exactly 0, 1, 2… of them are real."""
    chances = [1.0]
    for each in instances:
        chances = [
            without * (1 - each.probability) + one_fewer * each.probability
            for without, one_fewer in zip([*chances, 0.0], [0.0, *chances], strict=True)
        ]
    return chances
