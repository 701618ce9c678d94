"""How unlikely an element must be to be contradicted. For someone's words, leaning to no is too little."""

from dehall import language
from dehall.evidence.geometry import DIRECTIONS
from dehall.evidence.scale import CONTRADICTED, Scale
from dehall.evidence.sightings import Sighting
from dehall.language.sentences import sentences
from dehall.state import Attribute, Element, Relation, SceneGraph, SceneObject
from dehall.state.scene import owners

IN_A_DESCRIPTION = 0.4
"""The longer a model describes a photo, the more objects it invents."""
STATED = 0.3
PRESUMED = 0.25
RELATED = 0.25
"""Just above this, a stated relation is as often true as false."""
COUNTED = 0.2
"""Whoever asks how many usually has some in view."""
UNBOXED = 0.15
"""With no detector to point the way, the matcher overlooks small things."""
MISNAMED = 0.15
LOOSE = 0.07
"""For words that people use loosely, or that the tools judge poorly."""
PRESUMED_OBJECT = 0.11
PRESUMED_SUBJECT = 0.04
"""Wrongly denying the subject of a yes/no question turns a yes into a no."""
SIZE = 0.04
_MOST_SHARING = 3


def bars_for(scene: SceneGraph, text: str, sightings: dict[str, Sighting], scale: Scale) -> dict[str, float]:
    """By element id, the probability at or below which it is contradicted."""
    bars, at_length = _for_presumed(scene, sightings), len(sentences(text)) > 1
    counted = {count.object_id for count in scene.counts if count.value is None}
    for element in scene.elements:
        if element.role in ("asked", "seen"):
            bars[element.id] = COUNTED if element.id in counted else CONTRADICTED
        elif not isinstance(element, SceneObject):
            bars[element.id] = _for_detail(element, sightings[scene.object(owners(element)[0]).label])
        elif element.role == "stated":
            bars[element.id] = _for_stated(sightings[element.label], at_length, scale)
        elif sightings[element.label].misnamed:
            bars[element.id] = MISNAMED
    return bars


def _for_presumed(scene: SceneGraph, sightings: dict[str, Sighting]) -> dict[str, float]:
    """Each presumed object is a chance of a false alarm, so they share one allowance."""
    asked_about = {owner for each in scene.elements if each.role == "asked" for owner in owners(each)}
    presumed = [thing for thing in scene.objects if thing.role == "presumed"]
    sharing = min(len({thing.label for thing in presumed}), _MOST_SHARING)
    bars = {}
    for thing in presumed:
        own = PRESUMED_OBJECT if sightings[thing.label].covered else LOOSE
        bars[thing.id] = (PRESUMED_SUBJECT if thing.id in asked_about else own) / sharing
    return bars


def _for_stated(sighting: Sighting, at_length: bool, scale: Scale) -> float:
    label, of_class = sighting.thing.label, sighting.class_odds(scale)
    if language.is_scenery(label):
        return LOOSE  # Any paved ground is "a street".
    if of_class is None:
        return UNBOXED
    return IN_A_DESCRIPTION if at_length and (sighting.exact or of_class < 0) else STATED


def _for_detail(element: Element, subject: Sighting) -> float:
    family = language.family(element.value) if isinstance(element, Attribute) else None
    if family == "size":
        return SIZE
    if isinstance(element, Relation) and element.predicate == "wearing":
        return LOOSE  # Clothes that are there at all are nearly always worn as said.
    if element.kind == "count" and not subject.exact:
        return UNBOXED
    by_boxes = family == "place" or (isinstance(element, Relation) and element.predicate in DIRECTIONS)
    if element.role == "stated":
        return RELATED if element.kind == "relation" and not by_boxes else STATED
    return PRESUMED if by_boxes or element.kind == "count" else LOOSE
