"""Geometry on 'on the left', 'the nearest' and the like. Among several, such words pick one out."""

from collections.abc import Callable

from dehall import language
from dehall.evidence.case import Case, Observation, Source
from dehall.evidence.geometry import area, place, place_fit
from dehall.evidence.scale import logit, sigmoid
from dehall.state import Attribute, Box, Evidence

_RANKS: dict[str, Callable[[Box], float]] = {
    "nearest": lambda box: box[3],
    "farthest": lambda box: -box[3],
    "largest": area,
    "smallest": lambda box: -area(box),
}
"""Of two things on the ground, the nearer reaches lower in the picture."""


def is_placing(value: str) -> bool:
    return language.family(value) in ("place", "rank")


class Place(Source[Attribute]):
    kind, name, tool, cost = "attribute", "place", "geometry", 0.0
    priors = {"fit": 1.0}

    def applies(self, case: Case[Attribute]) -> bool:
        return is_placing(case.element.value)

    def observe(self, case: Case[Attribute]) -> Observation | None:
        value, subject, size = case.element.value, case.subject, case.look.size
        subject.single_out()
        rank = _RANKS.get(value, lambda box: place_fit(box, value, size))
        if not (ranked := sorted(subject.candidates, key=lambda each: -rank(each.box))):
            return None
        middle = (rank(ranked[0].box) + rank(ranked[-1].box)) / 2
        fitting = ranked[:1] if value in _RANKS else [each for each in ranked if rank(each.box) >= middle]
        actual = place(ranked[0].box, size)
        evidence = [Evidence(tool="geometry", boxes=[ranked[0].box], note=actual)]
        # People say "the man on the left" of whoever is left of the others.
        picked = 2.0 if case.said and len(ranked) > 1 else -9.0
        if value in _RANKS:
            return Observation({"fit": picked}, evidence, None, [fitting]) if picked > 0 else None
        lenience = 1.5 if case.said else 0.0
        # Even a faint box in that place is a reason not to dispute it.
        holds = max(
            each.probability**0.5 * sigmoid(16 * rank(each.box) + lenience) for each in subject.possible
        )
        found = actual if actual != value and holds < 0.1 else None
        return Observation({"fit": max(logit(holds, 0.98), picked)}, evidence, found, [fitting])


class CloserPlace(Place):
    """The one that is meant may have had no box."""

    cost, within = 0.55, (-9.0, 1.0)

    def observe(self, case: Case[Attribute]) -> Observation | None:
        case.subject.look_closer()
        return super().observe(case)
