"""A sentence as a whole: the matcher's view of all its words, and what became of its parts."""

from dehall.evidence.case import Case, Observation, Probing, Source
from dehall.evidence.geometry import DIRECTIONS
from dehall.evidence.probes import seen_on
from dehall.evidence.scale import logit
from dehall.state import Clause, Element, Relation, SceneGraph
from dehall.tools import Probe


def parts_of(clause: Clause, scene: SceneGraph) -> list[Element]:
    return [each for each in scene.elements if each.id in clause.parts]


class Parts(Source[Clause]):
    kind, name, tool, cost = "clause", "parts", "parts", 0.0
    priors = {"weakest": 0.9, "all sure": 0.5, "rest": -0.2}

    def observe(self, case: Case[Clause]) -> Observation | None:
        odds = [
            logit(p) for each in parts_of(case.element, case.scene) if (p := each.probability) is not None
        ]
        if not odds or case.element.negated or (case.element.rest and case.look.matcher is None):
            return None
        # Parts that hold say nothing for the words that they leave over.
        rest = bool(case.element.rest)
        return Observation(
            {"weakest": min(*odds, 1), "all sure": max(min(odds) - 1, 0) * (not rest), "rest": rest}
        )


class Sentence(Probing[Clause]):
    kind, name, cost = "clause", "sentence", 0.8
    priors = {"score": 0.3}

    def applies(self, case: Case[Clause]) -> bool:
        # A model only guesses at directions, so its view of a sentence that gives one is worth nothing.
        parts = parts_of(case.element, case.scene)
        placed = any(isinstance(each, Relation) and each.predicate in DIRECTIONS for each in parts)
        return bool(case.element.rest) or not placed

    def insists(self, case: Case[Clause]) -> bool:
        return True

    def probes(self, case: Case[Clause]) -> list[Probe]:
        return [Probe(case.element.text, f'Is this statement about the image true? "{case.element.text}"')]

    def read(self, case: Case[Clause], scores: list[float]) -> Observation | None:
        return Observation({"score": logit(scores[0])}, [seen_on(None, scores[0], "the whole sentence")])
