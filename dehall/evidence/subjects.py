"""The things that attributes and relations are checked on."""

from dataclasses import dataclass

from dehall.evidence.geometry import close_up
from dehall.evidence.instances import Instance, likely, prominent
from dehall.evidence.look import Look
from dehall.evidence.probes import presence_probe
from dehall.evidence.sightings import Sighting

MOST_CANDIDATES = 3
_SPECK = 0.04


@dataclass
class Subject:
    """An object that is, or may be, in the picture, and the boxes that the words could mean."""

    sighting: Sighting
    candidates: list[Instance]

    @classmethod
    def of(cls, sighting: Sighting) -> "Subject":
        """'The motorcycle' is not a speck in the background when another fills the picture."""
        return cls(sighting, prominent(likely(sighting.instances), _SPECK) if sighting.located else [])

    @property
    def label(self) -> str:
        return self.sighting.thing.label

    def single_out(self, look: Look) -> None:
        """The detector finds people, not women: keep the boxes that the matcher takes for the label."""
        if self.sighting.exact or len(self.candidates) < 2:
            return
        scores = {}
        for each in self.candidates[: MOST_CANDIDATES + 1]:
            crop = look.afford(close_up(each.box, look.size) or each.box)
            if crop and (found := look.match([presence_probe(self.label)], crop)):
                scores[each] = found[0]
        ranked = sorted(scores, key=lambda each: -scores[each])
        fitting = [each for each in ranked if scores[each] >= min(0.8, scores[ranked[0]])]
        self.candidates = fitting or self.candidates
