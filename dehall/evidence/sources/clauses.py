"""A sentence as a whole: the matcher's view of all its words, and what became of its parts."""

from dehall import language
from dehall.evidence.case import Case, Observation, Probing, Source
from dehall.evidence.geometry import DIRECTIONS, area
from dehall.evidence.probes import seen_on
from dehall.evidence.scale import logit
from dehall.images import has_colour
from dehall.models.views import View
from dehall.state import Clause, Element, Relation, SceneGraph, SceneObject
from dehall.tools import Probe

_RESOLVED = 1 / 64
"""The share of the picture that one of a small model's tokens covers."""


def parts_of(clause: Clause, scene: SceneGraph) -> list[Element]:
    return [each for each in scene.elements if each.id in clause.parts]


class Sentence(Probing[Clause]):
    kind, name, cost = "clause", "sentence", 0.8
    priors = {"score": 0.3, "alone": 0.2}

    def applies(self, case: Case[Clause]) -> bool:
        if language.hues(case.element.text) and not has_colour(case.look.photo):
            return False
        # A model only guesses at directions, so its view of a sentence that gives one is worth nothing.
        parts = parts_of(case.element, case.scene)
        placed = any(isinstance(each, Relation) and each.predicate in DIRECTIONS for each in parts)
        return bool(case.element.rest) or not placed

    def insists(self, case: Case[Clause]) -> bool:
        return True

    def probes(self, case: Case[Clause]) -> list[Probe]:
        return [Probe(case.element.text, f'Is this statement about the image true? "{case.element.text}"')]

    def read(self, case: Case[Clause], scores: list[float]) -> Observation | None:
        odds, parts = logit(scores[0]), parts_of(case.element, case.scene)
        if odds < 0 and any(_is_a_speck(each, case.look.size) for each in parts):
            return None
        return Observation(
            {"score": odds, "alone": odds * (not parts)}, [seen_on(None, scores[0], "the whole sentence")]
        )


class CloserSentence(Sentence):
    """No sentence is disputed on one look, if the matcher can take a finer one."""

    name, cost, within = "closer", 4.0, (-4.0, -0.5)
    priors = {"score": 0.1, "tiles": 0.25, "alone": 0.2}

    def applies(self, case: Case[Clause]) -> bool:
        heard = "matcher" in case.heard and case.element.belief is None
        return heard and case.said and case.look.can_look_closer

    def insists(self, case: Case[Clause]) -> bool:
        return False

    def view(self, case: Case[Clause]) -> View:
        return "tiles"

    def read(self, case: Case[Clause], scores: list[float]) -> Observation | None:
        features = case.seen_by("matcher") | {"tiles": logit(scores[0])}
        return Observation(features, [seen_on("tiles", scores[0], "the whole sentence")])


class Parts(Source[Clause]):
    kind, name, tool, cost = "clause", "parts", "parts", 0.81
    priors = {"weakest": 0.9, "all sure": 0.5, "rest": -0.2}

    def applies(self, case: Case[Clause]) -> bool:
        return not case.element.negated and ("matcher" in case.heard or not case.element.rest)

    def insists(self, case: Case[Clause]) -> bool:
        return True

    def observe(self, case: Case[Clause]) -> Observation | None:
        odds = [
            logit(p) for each in parts_of(case.element, case.scene) if (p := each.probability) is not None
        ]
        if not odds:
            return None
        # Parts that hold say nothing for the words that they leave over.
        rest = bool(case.element.rest)
        return Observation(
            {"weakest": min(*odds, 1), "all sure": max(min(odds) - 1, 0) * (not rest), "rest": rest}
        )


def _is_a_speck(part: Element, size: tuple[int, int]) -> bool:
    """Whether it is a doubtful thing that the detector has glimpsed, too small for the matcher to see."""
    if not isinstance(part, SceneObject) or part.verdict != "unknown" or not part.boxes:
        return False
    glimpsed = any(each.tool == "detector" and (each.score or 0) >= 0.5 for each in part.evidence)
    return glimpsed and area(part.boxes[0]) < _RESOLVED * size[0] * size[1]
