"""What is plainly there, by the quick pass alone."""

from collections.abc import Sequence

from dehall import language
from dehall.evidence.geometry import area
from dehall.evidence.instances import likely
from dehall.evidence.look import Look
from dehall.evidence.objects import quick_pass
from dehall.evidence.scale import Scale
from dehall.evidence.sightings import Sighting, classes_for
from dehall.state import SceneObject

_NO_DOUBT = 1.5


def find_substitute(thing: SceneObject, taken: set[str], look: Look, scale: Scale) -> Sighting | None:
    """What was probably meant by something absent: a thing that is surely there and not spoken of already."""
    match = classes_for(thing.label, look)
    wider = match.classes if match and match.fit == "narrower" else ()
    # A chat model may have named it already.
    candidates = [thing.found] if thing.found else [*wider, *language.alternatives(thing.label)]
    candidates = [name for name in candidates if name not in taken]
    return next(iter(sure_of(candidates, look, scale)), None)


def sure_of(labels: Sequence[str], look: Look, scale: Scale) -> list[Sighting]:
    """Those of the labels that the quick pass leaves no doubt about, in order."""
    sightings = [Sighting.of(SceneObject(id=label, label=label, role="seen"), look) for label in labels]
    sightings = [each for each in sightings if each.exact]
    quick_pass(sightings, look, scale)
    for each in sightings:
        each.odds = each.class_odds(scale)
    return [each for each in sightings if each.odds is not None and each.odds >= _NO_DOUBT]


def prominence(each: Sighting) -> int:
    return sum(area(instance.box) for instance in likely(each.instances))
