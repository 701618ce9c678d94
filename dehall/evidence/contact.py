"""Do they touch? Asked that, a small model only guesses, but it knows what rests on what."""

import math

from dehall import language
from dehall.evidence.calibration import Features
from dehall.evidence.instances import Pair, how_far
from dehall.evidence.layout import on_surface
from dehall.evidence.look import Look
from dehall.evidence.probes import relation_probe
from dehall.evidence.scale import Scale, logit
from dehall.evidence.subjects import Subject
from dehall.state import Evidence, Relation
from dehall.tools import Probe

_APART = 0.02


def check_contact(
    relation: Relation, pair: Pair | None, subject: Subject, other: Subject, look: Look, scale: Scale
) -> float | None:
    """The log-odds that either is on the other, and not merely above it."""
    features: Features = {}
    if pair:
        distance, evidence = how_far(pair)
        features["apart"] = float(distance > _APART)
        features["resting"] = float(bool(on_surface(subject, other) or on_surface(other, subject)))
        relation.evidence.append(evidence)
    probes = [*_probes(subject.label, other.label), *_probes(other.label, subject.label)]
    if (scores := look.match(probes)) is not None:
        on, above, named = map(max, scores[:3], scores[3:])
        seen = {"on": logit(on), "above": logit(above), "support": math.log(named + 0.002)}
        features |= {f"{look.matcher_family}.{name}": value for name, value in seen.items()}
        note = f"one on the other, against one above the other {above:.2f}"
        relation.evidence.append(Evidence(tool="matcher", score=round(on, 3), note=note))
    return scale.odds("contact", features, relation) if scores or features.get("apart") else None


def _probes(upper: str, lower: str) -> list[Probe]:
    on = relation_probe(upper, "on", lower)
    named = Probe(on.caption, f"What {language.be(upper)} the {upper} on?", lower)
    return [on, relation_probe(upper, "above", lower), named]
