"""How unlikely an element must be to be contradicted. For someone's words, leaning to no is too little."""

from dehall import language
from dehall.evidence.geometry import DIRECTIONS
from dehall.evidence.scale import CONTRADICTED, Scale
from dehall.evidence.sightings import Sighting
from dehall.state import Attribute, Element, Relation, SceneGraph, SceneObject
from dehall.state.scene import owners

LIKELY_WRONG = 0.3
"""For what a text states, and for what a question presumes and boxes can settle."""
MISNAMED = 0.15
LOOSE = 0.1
"""For words that people use loosely, or that the tools judge poorly."""
PRESUMED_OBJECT = 0.11
PRESUMED_SUBJECT = 0.04
"""Wrongly denying the subject of a yes/no question turns a yes into a no."""
SIZE = 0.04
_MOST_SHARING = 3


def presumed_bars(scene: SceneGraph) -> dict[str, float]:
    """By id, the presumed objects' bars. Each is a chance of a false alarm, so they share one allowance."""
    asked_about = {owner for each in scene.elements if each.role == "asked" for owner in owners(each)}
    presumed = [thing for thing in scene.objects if thing.role == "presumed"]
    sharing = min(len({thing.label for thing in presumed}), _MOST_SHARING)
    return {
        thing.id: (PRESUMED_SUBJECT if thing.id in asked_about else PRESUMED_OBJECT) / sharing
        for thing in presumed
    }


def bars_for(scene: SceneGraph, sightings: dict[str, Sighting], scale: Scale) -> dict[str, float]:
    """By element id, the probability at or below which it is contradicted."""
    bars = presumed_bars(scene)
    for element in scene.elements:
        if element.role in ("asked", "seen"):
            bars[element.id] = CONTRADICTED
        elif not isinstance(element, SceneObject):
            bars[element.id] = _for_detail(element)
        elif element.role == "stated":
            bars[element.id] = _for_stated(sightings[element.label], scale)
        elif sightings[element.label].misnamed:
            bars[element.id] = MISNAMED
    return bars


def _for_stated(sighting: Sighting, scale: Scale) -> float:
    label, of_class = sighting.thing.label, sighting.class_odds(scale)
    if language.is_scenery(label):
        return LOOSE  # Any paved ground is "a street".
    if of_class is not None and (sighting.exact or of_class < 0):
        return CONTRADICTED  # Models that describe a photo do invent objects, and here two tools have looked.
    return LIKELY_WRONG


def _for_detail(element: Element) -> float:
    family = language.family(element.value) if isinstance(element, Attribute) else None
    if family == "size":
        return SIZE
    by_boxes = family == "place" or (isinstance(element, Relation) and element.predicate in DIRECTIONS)
    return LIKELY_WRONG if element.role == "stated" or by_boxes or element.kind == "count" else LOOSE
