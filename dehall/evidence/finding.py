"""Where is it? The finder boxes the things that the detector has no class for."""

from dehall import language
from dehall.evidence.instances import distinct
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale
from dehall.evidence.sightings import Sighting
from dehall.state import Evidence


def seek(sighting: Sighting, look: Look, scale: Scale) -> None:
    """Ask the finder, once. A setting such as 'street' has no one box."""
    label = sighting.thing.label
    if sighting.covered or sighting.guess or language.is_expanse(label) or not (found := look.find(label)):
        return
    sighting.guess, sighting.found = found[0], distinct(found, look.finder_family, look, scale)
    boxes = [each.box for each in sighting.boxes[:1]]
    sighting.evidence.append(Evidence(tool="finder", score=round(found[0].score, 3), boxes=boxes, note=label))
