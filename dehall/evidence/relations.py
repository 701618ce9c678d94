"""Do they stand in this relation? Directions come from the boxes; the rest is scored on their union."""

from dehall import language
from dehall.evidence.calibration import Features
from dehall.evidence.contact import check_contact
from dehall.evidence.geometry import DIRECTIONS, close_up, gap, lead, union
from dehall.evidence.instances import Pair, how_far
from dehall.evidence.layout import has_layout, layout, on_surface
from dehall.evidence.look import Look
from dehall.evidence.probes import relation_probe
from dehall.evidence.scale import Scale, logit, sigmoid
from dehall.evidence.subjects import Subject
from dehall.state import Evidence, Relation

_CLEARLY_LOWER = 0.5
_MUTUAL = frozenset({"next to", "far from", "touching", "with"})


def check_relation(
    relation: Relation, subject: Subject, other: Subject, look: Look, scale: Scale
) -> float | None:
    """The log-odds for the pair that fits best. What a question presumes narrows both subjects to it."""
    if relation.predicate in DIRECTIONS:
        subject.single_out(look, scale)
        other.single_out(look, scale)
    elif has_layout(relation.predicate) and relation.role != "presumed":
        subject.locate(look, scale)
        other.locate(look, scale)
    apart = subject.pairs_with(other)
    odds: float | None
    pair: Pair | None
    if resting := _over_a_surface(relation, subject, other, look, scale):
        odds, pair = resting
    elif relation.predicate in DIRECTIONS and apart and not _may_be_on(relation, apart, look):
        odds, pair = _direction(relation, apart, subject, other, scale)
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


def _over_a_surface(
    relation: Relation, subject: Subject, other: Subject, look: Look, scale: Scale
) -> tuple[float, Pair] | None:
    """A cup on a table's near edge is above it all the same, unless the matcher sees it underneath."""
    axis, side = DIRECTIONS.get(relation.predicate, (0, 0))
    for top, bottom, sign in ((subject, other, -side), (other, subject, side)):
        if axis == 0 or (pair := on_surface(top, bottom)) is None:
            continue
        probes = [relation_probe(top.label, each, bottom.label) for each in ("on", "under")]
        if (scores := look.match(probes)) is None:
            return None
        margin = logit(scores[0]) - logit(scores[1])
        note = f"'{probes[0].caption}' against '{probes[1].caption}' {scores[1]:.2f}"
        boxes = [each.box for each in pair]
        relation.evidence.append(Evidence(tool="matcher", score=round(scores[0], 3), boxes=boxes, note=note))
        odds = sign * scale.odds("surface", {f"{look.matcher_family}.beneath": -margin})
        if odds < 0:
            relation.found = "on" if top is subject and sign < 0 else language.opposite(relation.predicate)
        return odds, pair if top is subject else (pair[1], pair[0])
    return None


def _may_be_on(relation: Relation, pairs: list[Pair], look: Look) -> bool:
    """A cat on a couch and a cat under it have much the same box, so the matcher must tell them apart."""
    if relation.predicate != "under" or look.matcher is None:
        return False
    return all(abs(lead(a.box, b.box, "under")) < _CLEARLY_LOWER and not gap(a.box, b.box) for a, b in pairs)


def _direction(
    relation: Relation, pairs: list[Pair], subject: Subject, other: Subject, scale: Scale
) -> tuple[float | None, Pair | None]:
    def holds(pair: Pair, predicate: str) -> float:
        return (
            sigmoid(5 * lead(pair[0].box, pair[1].box, predicate)) * pair[0].probability * pair[1].probability
        )

    best = max(pairs, key=lambda pair: holds(pair, relation.predicate))
    if holds(best, relation.predicate) < 0.5:
        best = pairs[0]
    a, b = best[0].box, best[1].box
    actual = max(DIRECTIONS, key=lambda predicate: lead(a, b, predicate))
    reverse = language.opposite(relation.predicate)
    instead = reverse if reverse in DIRECTIONS and lead(a, b, reverse) > 0.5 else actual
    relation.found = instead if DIRECTIONS[instead] != DIRECTIONS[relation.predicate] else None
    relation.evidence.append(
        Evidence(tool="geometry", boxes=[a, b], note=f"the first box is {actual} the second")
    )
    geometry = logit(holds(best, relation.predicate), 0.98)
    doubt = 1 - sigmoid(min(subject.sighting.odds or 0.0, other.sighting.odds or 0.0))
    odds = scale.odds("direction", {"geometry": geometry, "sureness": geometry * doubt}, relation)
    if odds < 0 and relation.role in ("presumed", "stated"):
        # Where the boxes overlap, their centres say little: a rider is "above" a horse whose head is higher.
        odds *= min(1.0, max(abs(lead(a, b, each)) for each in DIRECTIONS)) ** 2
    return odds, best


def _scored(
    relation: Relation, pair: Pair | None, subject: Subject, other: Subject, look: Look, scale: Scale
) -> float | None:
    features: Features = {}
    predicate, view = relation.predicate, None
    if pair:
        view = look.afford(close_up(union(pair[0].box, pair[1].box), look.size))
        if features := layout(subject, predicate, other, look.photo.height):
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
