"""Do they stand in this relation? Directions come from the boxes; the rest is scored on their union."""

from dehall import language
from dehall.evidence.calibration import Features
from dehall.evidence.contact import check_contact
from dehall.evidence.directions import by_centres, may_be_on, over_a_surface
from dehall.evidence.geometry import DIRECTIONS, close_up, gap, union
from dehall.evidence.instances import Pair, how_far
from dehall.evidence.layout import has_layout, layout
from dehall.evidence.look import Look
from dehall.evidence.probes import relation_probe
from dehall.evidence.scale import Scale, logit
from dehall.evidence.subjects import Subject
from dehall.state import Evidence, Relation

_MUTUAL = frozenset({"next to", "far from", "touching", "with", "against", "attached to"})


def check_relation(
    relation: Relation, subject: Subject, other: Subject, look: Look, scale: Scale
) -> float | None:
    """The log-odds for the pair that fits best. What a question presumes narrows both subjects to it."""
    if (plain := language.turned(relation)) is not relation:
        relation, subject, other = plain, other, subject  # The copy shares the list of evidence.
    if relation.predicate in DIRECTIONS:
        subject.single_out(look, scale)
        other.single_out(look, scale)
    elif has_layout(relation.predicate) and relation.role != "presumed":
        subject.locate(look, scale)
        other.locate(look, scale)
    apart = subject.pairs_with(other)
    odds: float | None
    pair: Pair | None
    if resting := over_a_surface(relation, subject, other, look, scale):
        odds, pair = resting
    elif relation.predicate in DIRECTIONS and apart and not may_be_on(relation, apart, look):
        odds, pair = by_centres(relation, apart, subject, other, scale)
    elif DIRECTIONS.get(relation.predicate, (1,))[0] == 0:
        return None  # Without boxes, a matcher only guesses at left and right.
    else:
        pair = min(apart, key=lambda each: gap(each[0].box, each[1].box), default=None)
        # "Is the dog on the dog?" makes no sense.
        contact = relation.predicate == "touching" and subject.label != other.label
        check = check_contact if contact else _scored
        odds = check(relation, pair, subject, other, look, scale)
    if pair and relation.role == "presumed" and odds is not None and odds > 0:
        subject.candidates, other.candidates = [pair[0]], [pair[1]]
    return odds


def _scored(
    relation: Relation, pair: Pair | None, subject: Subject, other: Subject, look: Look, scale: Scale
) -> float | None:
    features: Features = {}
    predicate, view = relation.predicate, None
    if pair:
        view = look.afford(close_up(union(pair[0].box, pair[1].box), look.size))
        if features := layout(relation, subject, other, look.photo.height):
            relation.evidence.append(how_far(pair)[1])
    probes = [relation_probe(subject.label, predicate, other.label)]
    if reverse := language.opposite(predicate):
        probes.append(relation_probe(subject.label, reverse, other.label))
    elif predicate not in _MUTUAL and subject.label != other.label:
        probes.append(relation_probe(other.label, predicate, subject.label))
    if (scores := look.match(probes, view)) is not None:
        features[f"{look.matcher_family}.crop"] = logit(scores[0])
        note = f"'{probes[0].caption}'"
        if len(scores) > 1:
            # Beating a rival that makes no sense, such as "a cat under a floor", proves little.
            features[f"{look.matcher_family}.rivals"] = min(logit(scores[0]) - logit(scores[1]), 1.0)
            note += f" against '{probes[1].caption}' {scores[1]:.2f}"
            if reverse and scores[1] > max(scores[0], 0.7) and not language.is_expanse(other.label):
                relation.found = reverse
        boxes = [view] if view else []
        relation.evidence.append(Evidence(tool="matcher", score=round(scores[0], 3), boxes=boxes, note=note))
    return scale.odds("relation", features, relation) if features else None
