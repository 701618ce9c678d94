"""Check a scene graph's objects with the detector."""

from dataclasses import dataclass

from dehall.evidence.calibration import Calibration
from dehall.images import Photo
from dehall.settings import Policy
from dehall.state import Evidence, SceneGraph, Usage
from dehall.tools import Detection, Detector, Matcher
from dehall.tools.langchain import detection_tool


@dataclass
class Verifier:
    detector: Detector | None
    matcher: Matcher | None
    calibration: Calibration
    policy: Policy

    def verify(self, photo: Photo, scene: SceneGraph, usage: Usage, unchecked: list[str]) -> SceneGraph:
        scene = scene.model_copy(deep=True)
        if self.detector is None or not scene.objects:
            return scene
        usage.detector_calls += 1
        given = {"photo": photo, "labels": [thing.label for thing in scene.objects]}
        found = [Detection(**each) for each in detection_tool(self.detector).invoke(given)]
        for thing in scene.objects:
            hits = [each for each in found if each.label == thing.label]
            score = max((each.score for each in hits), default=0.0)
            thing.boxes = [each.box for each in hits]
            thing.evidence = [Evidence(tool="detector", score=score, boxes=thing.boxes)]
            thing.probability = 1 - score if thing.negated else score
            thing.confidence = max(score, 1 - score)
            thing.verdict = "supported" if thing.probability > 0.5 else "contradicted"
        return scene
