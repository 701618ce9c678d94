"""How many times worse it is to dispute something true than to let something false pass."""

from collections.abc import Collection

from dehall.state import SceneGraph
from dehall.state.scene import owners

COSTS: dict[str, dict[str, float]] = {
    "stated": {"object": 3, "attribute": 6, "count": 3, "relation": 6, "writing": 3, "clause": 3.5},
    "presumed": {"object": 7, "attribute": 8, "count": 3, "relation": 3, "writing": 8},
}
ASKED = 1.5
COUNTED = 4
"""Whoever asks how many usually has some in view."""
SUBJECT = 24
"""Wrongly denying the subject of a yes/no question turns a yes into a no."""
DESCRIBED = 1.2
"""The longer a model describes a photo, the more objects it invents, and the detector knows its classes."""
_MOST_SHARING = 3


def is_description(scene: SceneGraph) -> bool:
    return len(scene.clauses) > 1


def costs_of(scene: SceneGraph, of_classes: Collection[str]) -> dict[str, float]:
    """By element id. At a cost of 3 an element is contradicted when the odds are 3 to 1 against it.

    `of_classes` has the ids of the objects that the detector has a class for.
    """
    counted = {count.object_id for count in scene.counts if count.value is None}
    asked_about = {owner for each in scene.elements if each.role == "asked" for owner in owners(each)}
    # Each presumed thing and each sentence is one more chance of a false alarm, so they share an allowance.
    presumed = {each.label for each in scene.objects if each.role == "presumed"}
    shares = {("presumed", "object"): len(presumed), ("stated", "clause"): len(scene.clauses)}
    costs = {}
    for each in scene.elements:
        cost = COSTS.get(each.role, {}).get(each.kind, COUNTED if each.id in counted else ASKED)
        if each.role == "presumed" and each.id in asked_about:
            cost = SUBJECT
        elif each.role == "stated" and each.id in of_classes and is_description(scene) and not each.negated:
            cost = DESCRIBED
        costs[each.id] = cost * min(shares.get((each.role, each.kind), 1), _MOST_SHARING)
    return costs
