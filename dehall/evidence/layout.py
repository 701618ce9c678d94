"""What the boxes say of a relation that is not a direction. The matcher agrees to most that could be so."""

from dehall import language
from dehall.evidence.calibration import Features
from dehall.evidence.geometry import astride, gap, hangs_below, stands_within
from dehall.evidence.instances import Pair
from dehall.evidence.subjects import Subject
from dehall.state import Relation

_TOUCHING, _NEAR, _FAR = 0.1, 0.4, 1.5
_CONTACT = frozenset(
    "touching,holding,carrying,wearing,eating,hugging,petting,against,attached to".split(",")
)
_SEATS = ("chair", "stool", "bench")
_DEPTH = {"in front of": 1, "behind": -1}


def rests(predicate: str) -> bool:
    """Whether the subject is on or in the other."""
    return predicate.rpartition(" ")[2] in ("on", "in", "inside", "riding")


def has_layout(predicate: str) -> bool:
    """Whether even rough boxes tell something of it."""
    return rests(predicate) or predicate in _DEPTH


def on_surface(top: Subject, bottom: Subject) -> Pair | None:
    """Boxes by which one seems to lie on the other. A chair within a table's box is rather under it."""
    if not language.is_support(bottom.label) or top.label.endswith(_SEATS):
        return None
    return next((pair for pair in top.pairs_with(bottom) if stands_within(pair[0].box, pair[1].box)), None)


def layout(relation: Relation, subject: Subject, other: Subject, height: int) -> Features:
    """By the pairs that fit best. Unless each such thing has its box, the one that is meant may lack it."""
    predicate, trusted = relation.predicate, subject.sighting.boxes_all and other.sighting.boxes_all
    if relation.role == "presumed" and not trusted:
        return {}
    boxes = [(a.box, b.box) for a, b in subject.pairs_with(other)]
    nearest = min(gap(*each) for each in boxes)
    distance, features = min(nearest, _FAR), {}
    if rests(predicate):
        features["astride"] = max(astride(*each) for each in boxes if gap(*each) <= nearest + _TOUCHING)
        beneath = on_surface(other, subject) or all(hangs_below(*each) for each in boxes)
        features["upturned"] = float(bool(beneath) and not on_surface(subject, other))
    elif predicate in _DEPTH:
        # Of two things on the ground, the nearer reaches lower in the picture.
        features["lower"] = max(_DEPTH[predicate] * (a[3] - b[3]) / height for a, b in boxes)
    if not trusted:
        return features
    if rests(predicate):
        features["gap"] = distance
    elif predicate in _CONTACT:
        features["gap"] = distance - _TOUCHING
    elif predicate in ("next to", "far from"):
        features["gap"] = (distance - _NEAR) / (2 if predicate == "next to" else -2)
    return features
