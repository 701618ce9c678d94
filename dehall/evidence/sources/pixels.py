"""A picture of nothing has no objects, though detectors and models both see some in it."""

from dehall.evidence.blank import is_blank
from dehall.evidence.case import Case, Observation, Source
from dehall.state import Evidence, SceneObject


class Blank(Source[SceneObject]):
    kind, name, tool, cost, final = "object", "blank", "pixels", 0.0, True
    priors = {"absent": -3.0}

    def observe(self, case: Case[SceneObject]) -> Observation | None:
        if not is_blank(case.look.photo):
            return None
        return Observation({"absent": 1.0}, [Evidence(tool="pixels", note="the picture is blank or noise")])
