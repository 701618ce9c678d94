"""A count: the detector's distinct boxes, the matcher's own number, and the finder's boxes."""

from typing import Any

import numpy as np

from dehall import language
from dehall.evidence.case import Case, Observation, Probing, Source
from dehall.evidence.instances import Instance, distinct, how_many
from dehall.evidence.numbers import CROWD, NUMBERS, narrowing, placed
from dehall.evidence.probes import seen_on
from dehall.state import Count, Evidence
from dehall.tools import Probe

_MISSED = 0.15
"""The chance of being out by one more, whatever the boxes say."""


def _chances(instances: list[Instance]) -> Any:
    """The probability of each number, given that there is one."""
    chances = np.resize([*(how_many(instances)[1:] or [1.0]), *NUMBERS * 0], len(NUMBERS)) + 1e-12
    return chances / chances.sum()


def _boxed(case: Case[Count], instances: list[Instance], tool: str) -> Observation:
    """Detectors miss more than they invent, and people seldom ask how many there are of one thing."""
    chances = _chances(instances)
    likeliest = int(chances.argmax()) + 1
    leaning = case.element.role != "asked" or case.element.value is None
    features = {
        "boxes": np.log(chances + _MISSED ** (1 + np.abs(NUMBERS - likeliest))),
        "number": np.log(NUMBERS) * leaning,
        "single": (NUMBERS == 1) * float(leaning),
    }
    boxes = [each.box for each in instances[:likeliest]]
    return Observation(features, [Evidence(tool=tool, boxes=boxes, note="distinct boxes")])


def _can_be_guessed(case: Case[Count]) -> bool:
    """Without a class of the detector's, nothing here can count a crowd or a stack."""
    return (case.element.value or 0) < CROWD


class Boxes(Source[Count]):
    kind, name, tool, cost = "count", "boxes", "detector", 0.0
    priors = {"boxes": 1.0}

    def applies(self, case: Case[Count]) -> bool:
        return case.subject.exact and case.subject.detected

    def observe(self, case: Case[Count]) -> Observation | None:
        instances = placed(case, self.instances(case))
        return None if instances is None else _boxed(case, instances, "detector")

    def instances(self, case: Case[Count]) -> list[Instance]:
        return case.subject.instances


class CloserBoxes(Boxes):
    name, cost = "closer", 0.55

    def instances(self, case: Case[Count]) -> list[Instance]:
        if found := case.look.detect(case.subject.classes, closer=True):
            case.subject.instances = distinct(found, "detector", case.look, case.scale)
        return case.subject.instances


class Reply(Probing[Count]):
    kind, name, cost = "count", "reply", 0.8
    priors = {"alone": 0.9, "beside": 0.5, "ceiling": 1.0}

    def applies(self, case: Case[Count]) -> bool:
        # It cannot tell which of the boxes lie to the left of something.
        return not case.element.among if "detector" in case.heard else _can_be_guessed(case)

    def probes(self, case: Case[Count]) -> list[Probe]:
        count, scene = case.element, narrowing(case)
        question = language.question_for(scene, count.model_copy(update={"value": None}))
        counts = [count.model_copy(update={"value": n, "bound": "exactly"}) for n in range(CROWD)]
        # Without its point, "2" would also stand for "20" and "24".
        return [Probe(language.caption_for(scene, each), question, f"{each.value}.") for each in counts]

    def read(self, case: Case[Count], scores: list[float]) -> Observation | None:
        crowds, beyond = len(NUMBERS) - CROWD + 1, max(1 - sum(scores), 0)
        replies = np.log(np.r_[np.add(scores[1:], 0.002), np.full(crowds, (beyond + 0.002) / crowds)])
        features = {"beside" if "detector" in case.heard else "alone": replies}
        if case.subject.covered and case.subject.detected and "detector" not in case.heard:
            # There cannot be more women than people, or more red cups than cups.
            features["ceiling"] = np.log(_chances(case.subject.instances)[::-1].cumsum()[::-1] + 0.02)
        number = "ten or more" if beyond > max(scores) else scores.index(max(scores))
        return Observation(features, [seen_on(None, max(*scores, beyond), f"its own count, {number},")])


class FoundBoxes(Source[Count]):
    kind, name, tool, cost = "count", "boxes", "finder", 0.9
    priors = {"boxes": 0.45}

    def applies(self, case: Case[Count]) -> bool:
        return not case.element.among and _can_be_guessed(case)

    def observe(self, case: Case[Count]) -> Observation | None:
        if not case.subject.locate() or case.subject.detected or not case.subject.instances:
            return None
        return _boxed(case, case.subject.instances, "finder")
