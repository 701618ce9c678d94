"""Geometry on a relation that is not a direction. The matcher agrees to most that could be so."""

from dehall import language
from dehall.evidence.case import Case, Observation, Source
from dehall.evidence.geometry import DIRECTIONS, astride, gap, hangs_below, stands_within
from dehall.evidence.instances import Pair
from dehall.evidence.subjects import Subject
from dehall.state import Evidence, Relation

_TOUCHING, _NEAR, _FAR = 0.1, 0.4, 1.5
_CONTACT = frozenset("holding,carrying,wearing,eating,hugging,petting,against,attached to".split(","))
_SEATS = ("chair", "stool", "bench")
_DEPTH = {"in front of": 1, "behind": -1}


def lies_on(top: Subject, bottom: Subject) -> Pair | None:
    """Boxes by which one seems to lie on the other. A chair within a table's box is rather under it."""
    if not language.is_support(bottom.label) or top.label.endswith(_SEATS):
        return None
    return next((pair for pair in top.pairs_with(bottom) if stands_within(pair[0].box, pair[1].box)), None)


def nearest_pair(case: Case[Relation]) -> Pair | None:
    pairs = case.subject.pairs_with(case.subjects[1])
    return min(pairs, key=lambda pair: gap(pair[0].box, pair[1].box), default=None)


class Layout(Source[Relation]):
    kind, name, tool, cost = "relation", "layout", "geometry", 0.0
    priors = {"gap": -4.0, "aside": -2.5, "lower": 2.2, "upturned": -3.0, "apart": -2.1, "resting": 2.0}

    def applies(self, case: Case[Relation]) -> bool:
        return case.element.predicate not in DIRECTIONS

    def observe(self, case: Case[Relation]) -> Observation | None:
        predicate, (subject, other) = language.turned(case.element).predicate, case.subjects
        rests = predicate.rpartition(" ")[2] in ("on", "in", "inside", "riding")
        for each in case.subjects:
            if (rests or predicate in _DEPTH) and case.element.role != "presumed" and not each.instances:
                each.locate()
        # Unless each such thing has its box, the one that is meant may lack it.
        trusted = all(each.covered and each.detected for each in case.subjects)
        if not (pair := nearest_pair(case)) or (case.element.role == "presumed" and not trusted):
            return None
        boxes = [(a.box, b.box) for a, b in subject.pairs_with(other)]
        nearest, features = gap(pair[0].box, pair[1].box), {}
        if rests:
            features["aside"] = 0.95 - max(
                astride(*each) for each in boxes if gap(*each) <= nearest + _TOUCHING
            )
            beneath = lies_on(other, subject) or all(hangs_below(*each) for each in boxes)
            features["upturned"] = float(bool(beneath) and not lies_on(subject, other))
        elif predicate in _DEPTH:
            # Of two things on the ground, the nearer reaches lower in the picture.
            features["lower"] = max(_DEPTH[predicate] * (a[3] - b[3]) / case.look.size[1] for a, b in boxes)
        elif predicate == "touching" and (nearest > 0.02 or case.look.matcher):
            features["apart"] = float(nearest > 0.02)
            features["resting"] = float(bool(lies_on(subject, other) or lies_on(other, subject)))
        if trusted and (rests or predicate in _CONTACT):
            features["gap"] = min(nearest, _FAR) - _TOUCHING * (not rests)
        elif trusted and predicate in ("next to", "far from"):
            features["gap"] = (min(nearest, _FAR) - _NEAR) / (2 if predicate == "next to" else -2)
        note = f"{nearest:.1f} box sides apart"
        seen = Evidence(tool="geometry", boxes=[each.box for each in pair], note=note)
        return Observation(features, [seen]) if features else None
