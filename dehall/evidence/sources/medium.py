"""A closed-set detector knows photographs. In a painting or a drawing, what it misses may well be there."""

from dehall.evidence.case import Case, Observation, Probing
from dehall.state import Evidence, SceneObject
from dehall.tools import Probe

_QUESTION = "Is this image a photo, a painting, a drawing or a screenshot?"
_MEDIA = ("photo", "painting", "drawing", "cartoon")
_AT_HOME = 0.9


class Medium(Probing[SceneObject]):
    kind, name, cost = "object", "medium", 0.75

    def applies(self, case: Case[SceneObject]) -> bool:
        return "detector" in case.heard and case.look.classes is not None and (case.odds or 0) < 0

    def insists(self, case: Case[SceneObject]) -> bool:
        """A detector that is sure of nothing in a picture may not know such pictures."""
        if not self.applies(case):
            return False
        everything = case.look.detect(sorted(case.look.classes or ()))
        return not everything or everything[0].score < _AT_HOME

    def probes(self, case: Case[SceneObject]) -> list[Probe]:
        return [Probe(f"a {medium}", _QUESTION, medium) for medium in _MEDIA]

    def read(self, case: Case[SceneObject], scores: list[float]) -> Observation | None:
        score, medium = max(zip(scores[1:], _MEDIA[1:], strict=True))
        if score <= max(scores[0], 0.4):
            return None
        # From here on the label is checked like any word that the detector has no class for.
        subject = case.subject
        subject.match, subject.best, subject.instances, subject.detected = None, None, [], False
        del case.heard["detector"]
        case.looks.clear()
        note = f"the picture is a {medium}, which the detector does not know"
        return Observation({}, [Evidence(tool="matcher", score=round(score, 3), note=note)])
