"""The finder on an object that the detector has no class for."""

from dehall.evidence.case import Case, Observation, Source
from dehall.evidence.scale import logit
from dehall.state import SceneObject


class Finder(Source[SceneObject]):
    kind, name, tool, cost = "object", "best", "finder", 0.9
    priors = {"bias": 0.2, "score": 0.3}
    within = (-9.0, 1.0)

    def observe(self, case: Case[SceneObject]) -> Observation | None:
        found = case.subject.locate()
        return Observation({"score": logit(found[0].score)}) if found else None
