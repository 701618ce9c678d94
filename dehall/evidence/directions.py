"""Left, right, above or below? By the boxes' centres, unless one thing may be lying on the other."""

from dehall import language
from dehall.evidence.geometry import DIRECTIONS, far_aside, gap, lead
from dehall.evidence.instances import Pair
from dehall.evidence.layout import on_surface
from dehall.evidence.look import Look
from dehall.evidence.probes import relation_probe
from dehall.evidence.scale import Scale, logit, sigmoid
from dehall.evidence.subjects import Subject
from dehall.state import Evidence, Relation

_CLEARLY_LOWER = 0.5


def over_a_surface(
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


def may_be_on(relation: Relation, pairs: list[Pair], look: Look) -> bool:
    """A cat on a couch and a cat under it have much the same box, so the matcher must tell them apart."""
    if relation.predicate != "under" or look.matcher is None:
        return False
    return all(abs(lead(a.box, b.box, "under")) < _CLEARLY_LOWER and not gap(a.box, b.box) for a, b in pairs)


def by_centres(
    relation: Relation, pairs: list[Pair], subject: Subject, other: Subject, scale: Scale
) -> tuple[float | None, Pair | None]:
    def holds(pair: Pair, predicate: str) -> float:
        if predicate in ("over", "under") and far_aside(pair[0].box, pair[1].box):
            return 0.0  # It may be lower in the picture, but not underneath.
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
    if (trust := min(subject.sighting.box_trust, other.sighting.box_trust)) < 1:
        odds = logit(0.5 + (sigmoid(odds) - 0.5) * trust)
    if odds < 0 and relation.role in ("presumed", "stated"):
        # Where the boxes overlap, their centres say little: a rider is "above" a horse whose head is higher.
        odds *= min(1.0, max(abs(lead(a, b, each)) for each in DIRECTIONS)) ** 2
    return odds, best
