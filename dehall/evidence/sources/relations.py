"""The matcher on a relation, against the relations that would exclude it."""

import math

from dehall import language
from dehall.evidence.case import Case, Observation, Probing
from dehall.evidence.geometry import DIRECTIONS, close_up, gap, union
from dehall.evidence.probes import relation_probe, seen_on
from dehall.evidence.scale import logit
from dehall.evidence.sources.layout import lies_on, nearest_pair
from dehall.models.views import View
from dehall.state import Relation
from dehall.tools import Probe

_MUTUAL = frozenset({"next to", "far from", "touching", "with", "against", "attached to"})
_AS_NEAR = 0.1


class Triplet(Probing[Relation]):
    """On the union of the two boxes, against the opposite or the swapped triplet."""

    kind, name, cost = "relation", "triplet", 0.8
    priors = {"score": 0.45, "margin": 0.6, "worn": 1.2}

    def applies(self, case: Case[Relation]) -> bool:
        # Without boxes, a matcher only guesses at left and right.
        sideways = DIRECTIONS.get(case.element.predicate, (1,))[0] == 0
        return not sideways and all(each.name == "layout" for each in case.looks)

    def insists(self, case: Case[Relation]) -> bool:
        """Boxes that lie as they should do not prove it."""
        return (case.odds or 0) > 0

    def view(self, case: Case[Relation]) -> View:
        pair = nearest_pair(case)
        return pair and case.look.afford(close_up(union(pair[0].box, pair[1].box), case.look.size))

    def probes(self, case: Case[Relation]) -> list[Probe]:
        predicate, (one, other) = language.turned(case.element).predicate, (e.label for e in case.subjects)
        probes = [relation_probe(one, predicate, other)]
        if reverse := language.opposite(predicate):
            return [*probes, relation_probe(one, reverse, other)]
        return (
            probes
            if predicate in _MUTUAL or one == other
            else [*probes, relation_probe(other, predicate, one)]
        )

    def read(self, case: Case[Relation], scores: list[float]) -> Observation | None:
        predicate, probes, other = case.element.predicate, self.probes(case), case.subjects[1]
        # Clothes that are there at all are nearly always worn as said.
        seen = Observation({"score": logit(scores[0]), "worn": float(predicate == "wearing" and case.said)})
        note = f"'{probes[0].caption}'"
        if len(scores) > 1:
            # Beating a rival that makes no sense, such as "a cat under a floor", proves little.
            seen.features["margin"] = min(logit(scores[0]) - logit(scores[1]), 1.0)
            note += f" against '{probes[1].caption}' {scores[1]:.2f}"
            if scores[1] > max(scores[0], 0.7) and not language.is_expanse(other.label):
                seen.found = language.opposite(predicate)
        if (pair := nearest_pair(case)) and predicate != "far from":
            limit = gap(pair[0].box, pair[1].box) + _AS_NEAR
            near = [pair, *((a, b) for a, b in case.subject.pairs_with(other) if gap(a.box, b.box) <= limit)]
            seen.fitting = [list(dict.fromkeys(side)) for side in zip(*near, strict=True)]
        seen.evidence = [seen_on(self.view(case), scores[0], note)]
        return seen


class Resting(Probing[Relation]):
    """A cup on a table's near edge is above it all the same, unless the matcher sees it underneath."""

    kind, name, cost = "relation", "resting", 0.7
    priors = {"side": 1.5, "margin": 0.5}

    def applies(self, case: Case[Relation]) -> bool:
        upright = DIRECTIONS.get(case.element.predicate, (0,))[0] == 1
        return (
            upright and not case.looks and any(lies_on(*way) for way in (case.subjects, case.subjects[::-1]))
        )

    def probes(self, case: Case[Relation]) -> list[Probe]:
        top, bottom = case.subjects if lies_on(*case.subjects) else case.subjects[::-1]
        return [relation_probe(top.label, each, bottom.label) for each in ("on", "under")]

    def read(self, case: Case[Relation], scores: list[float]) -> Observation | None:
        predicate, on_top = case.element.predicate, lies_on(*case.subjects)
        side = DIRECTIONS[predicate][1] * (-1 if on_top else 1)
        pair = on_top or (lies_on(*case.subjects[::-1]) or ())[::-1]
        on, under = (each.caption for each in self.probes(case))
        return Observation(
            {"side": side, "margin": side * (logit(scores[0]) - logit(scores[1]))},
            [seen_on(None, scores[0], f"'{on}' against '{under}' {scores[1]:.2f}")],
            "on" if on_top and side < 0 else language.opposite(predicate),
            [[each] for each in pair],
        )


class Contact(Probing[Relation]):
    """Asked whether two things touch, a small model only guesses, but it knows what rests on what."""

    kind, name, cost = "relation", "contact", 0.7
    priors = {"on": 0.85, "above": -0.7, "named": 0.5}

    def applies(self, case: Case[Relation]) -> bool:
        return case.element.predicate == "touching" and case.subject.label != case.subjects[1].label

    def probes(self, case: Case[Relation]) -> list[Probe]:
        labels, probes = [each.label for each in case.subjects], []
        for upper, lower in (labels, labels[::-1]):
            on = relation_probe(upper, "on", lower)
            named = Probe(on.caption, f"What {language.be(upper)} the {upper} on?", lower)
            probes += [on, relation_probe(upper, "above", lower), named]
        return probes

    def read(self, case: Case[Relation], scores: list[float]) -> Observation | None:
        on, above, named = map(max, scores[:3], scores[3:])
        features = {"on": logit(on), "above": logit(above), "named": math.log(named + 0.002) + 3.5}
        return Observation(
            features, [seen_on(None, on, f"one on the other, against one above it {above:.2f}")]
        )
