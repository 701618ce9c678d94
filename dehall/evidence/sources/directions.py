"""Geometry on left, right, above and below: the boxes' centres, unless one thing may lie on the other."""

from dehall import language
from dehall.evidence.case import Case, Observation, Source
from dehall.evidence.geometry import DIRECTIONS, far_aside, gap, lead
from dehall.evidence.instances import Pair
from dehall.evidence.scale import logit, sigmoid
from dehall.evidence.sources.layout import lies_on
from dehall.state import Evidence, Relation

_CLEARLY, _SURE = 0.5, 0.8


def by_centres(case: Case[Relation]) -> bool:
    """Whether the centres can tell. A cat on a couch and a cat under it have much the same box."""
    predicate, (subject, other) = case.element.predicate, case.subjects
    if predicate not in DIRECTIONS:
        return False
    subject.single_out()
    other.single_out()
    pairs = subject.pairs_with(other)
    if DIRECTIONS[predicate][0] == 0 or case.look.matcher is None or not pairs:
        return bool(pairs)
    level = all(abs(lead(a.box, b.box, "under")) < _CLEARLY and not gap(a.box, b.box) for a, b in pairs)
    return not (lies_on(subject, other) or lies_on(other, subject) or (predicate == "under" and level))


class Direction(Source[Relation]):
    kind, name, tool, cost = "relation", "direction", "geometry", 0.0
    priors = {"lead": 1.0, "doubt": -0.5, "guess": -1.2}

    def applies(self, case: Case[Relation]) -> bool:
        return by_centres(case)

    def observe(self, case: Case[Relation]) -> Observation | None:
        predicate, (subject, other) = case.element.predicate, case.subjects

        def holds(pair: Pair) -> float:
            a, b = pair
            if predicate in ("over", "under") and far_aside(a.box, b.box):
                return 0.0  # It may be lower in the picture, but not underneath.
            return sigmoid(5 * lead(a.box, b.box, predicate)) * a.probability * b.probability

        if not (pairs := subject.pairs_with(other, faint=case.said)):
            return None
        fitting = sorted((pair for pair in pairs if holds(pair) >= 0.5), key=holds, reverse=True)
        a, b = (each.box for each in (fitting or pairs)[0])
        actual, reverse = max(DIRECTIONS, key=lambda each: lead(a, b, each)), language.opposite(predicate)
        instead = reverse if reverse in DIRECTIONS and lead(a, b, reverse) > _CLEARLY else actual
        odds = logit(max(map(holds, pairs)), 0.98)
        if odds < 0 and case.said:
            # Where boxes overlap, their centres say little: a rider is "above" a horse whose head is higher.
            odds *= min(1.0, lead(a, b, actual)) ** 2
        doubt = 1 - min(each.instances[0].probability for each in case.subjects)
        return Observation(
            {"lead": odds, "doubt" if subject.detected and other.detected else "guess": odds * doubt},
            [Evidence(tool="geometry", boxes=[a, b], note=f"the first box is {actual} the second")],
            instead if DIRECTIONS[instead] != DIRECTIONS[predicate] else None,
            [list(dict.fromkeys(side)) for side in zip(*fitting, strict=True)],
        )


class CloserDirection(Direction):
    """The boxes may be the wrong ones, or the one that is meant may have had none."""

    cost = 0.55

    def insists(self, case: Case[Relation]) -> bool:
        return any(
            each.exact and each.instances and each.instances[0].probability < _SURE for each in case.subjects
        )

    def observe(self, case: Case[Relation]) -> Observation | None:
        for subject in case.subjects:
            subject.look_closer()
        return super().observe(case)
