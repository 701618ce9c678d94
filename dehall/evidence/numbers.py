"""From the chance of each number to whether a count holds."""

import math
from typing import Any

import numpy as np

from dehall import language
from dehall.evidence.case import Case
from dehall.evidence.geometry import DIRECTIONS, lead, place_fit
from dehall.evidence.instances import Instance, how_many, prominent
from dehall.evidence.scale import Term, logit
from dehall.state import Count, SceneGraph
from dehall.state.scene import owners

NUMBERS = np.arange(1, 41)
"""The outcomes that a count's features are given for."""
CROWD = 10
"""From this many on, the tools can tell that there are many but cannot dispute a number."""
_NEAR_MISSES = 2
_MERE_GUESS = 0.2
_PRIORS = {"boxed": 1.0, "guessed": 1.0}


class Counting(Case[Count]):
    def judge(self, score: Any) -> float | None:
        """The log-odds that the stated number holds or, if none is stated, that the one found does."""
        count, chances = self.element, np.exp(score - np.logaddexp.reduce(score))
        number, surest, value = int(chances.argmax()) + 1, float(chances.max()), count.value
        # A number is put in someone's text, or given for a crowd, only if it is probably right.
        least = 0.6 if count.role == "stated" or number >= CROWD else _MERE_GUESS
        count.found = str(number) if surest >= least else None
        if value is None:
            return logit(surest) if count.found else None
        if min(number, value) >= CROWD and (count.bound == "exactly" or not count.allows(number)):
            return None
        enough, more = float(chances[max(value - 1, 0) :].sum()), float(chances[value:].sum())
        if count.bound != "exactly":
            return logit(enough if count.bound == "at_least" else 1 - more)
        if count.role in ("asked", "seen"):
            # Whoever names a number has picked it from a few near misses, so it need not beat them all.
            return logit(enough - more, 0.999 if count.belief is None else 0.97) + math.log(_NEAR_MISSES)
        if "detector" in self.heard:
            # "The two men" passes over others in the background, but not a third who is as plain to see.
            plain = prominent(placed(self, self.subject.instances) or [], 0.3)
            features = {"boxed": logit(enough * (1 - sum(how_many(plain)[value + 1 :])) * bool(value), 0.995)}
        else:
            features = {"guessed": logit(enough - 0.7 * more, 0.9)}
        return float(self.scale.weigh("number", [Term("said", features, _PRIORS)], count))


def narrowing(case: Case[Count]) -> SceneGraph:
    """The part of the scene that says what is counted, from which its probes are worded."""
    scene, count = case.scene, case.element
    attributes = [each for each in scene.attributes if each.id in count.among]
    relations = [each for each in scene.relations if each.id in count.among]
    things = {owner for each in (count, *attributes, *relations) for owner in owners(each)}
    return SceneGraph(objects=list(map(scene.object, things)), attributes=attributes, relations=relations)


def placed(case: Case[Count], instances: list[Instance]) -> list[Instance] | None:
    """The instances that lie where the words say, or None if the words ask for more than boxes can tell."""
    scene, anchors = narrowing(case), {each.thing.id: each.candidates for each in case.subjects[1:]}
    for attribute in scene.attributes:
        if language.family(attribute.value) != "place":
            return None
        instances = [each for each in instances if place_fit(each.box, attribute.value, case.look.size) > 0]
    for relation in scene.relations:
        if relation.predicate not in DIRECTIONS or not (anchor := anchors.get(relation.object_id)):
            return None
        instances = [each for each in instances if lead(each.box, anchor[0].box, relation.predicate) > 0]
    return instances
