"""The things that attributes and relations are checked on."""

from dataclasses import dataclass
from itertools import product

from dehall.evidence.finding import seek
from dehall.evidence.geometry import close_up, overlap, zoomed
from dehall.evidence.instances import Instance, Pair, likely, prominent
from dehall.evidence.look import Look
from dehall.evidence.probes import presence_probe
from dehall.evidence.scale import Scale, logit
from dehall.evidence.sightings import Sighting
from dehall.state import Box

MOST_CANDIDATES = 3
_MOST_PAIRED = 12
_SPECK = 0.04
_SAME, _SURE = 0.2, 0.9


@dataclass
class Subject:
    """An object that is, or may be, in the picture, and the boxes that the words could mean."""

    sighting: Sighting
    candidates: list[Instance]

    @classmethod
    def of(cls, sighting: Sighting) -> "Subject":
        """'The motorcycle' is not a speck in the background when another fills the picture."""
        return cls(sighting, prominent(likely(sighting.boxes), _SPECK))

    @property
    def label(self) -> str:
        return self.sighting.thing.label

    def pairs_with(self, other: "Subject") -> list[Pair]:
        pairs = product(self.candidates[:_MOST_PAIRED], other.candidates[:_MOST_PAIRED])
        return [(a, b) for a, b in pairs if a.box != b.box]

    def locate(self, look: Look, scale: Scale) -> None:
        """Have the finder box a thing that has no box yet."""
        if not self.candidates:
            seek(self.sighting, look, scale)
            self.candidates = Subject.of(self.sighting).candidates

    def single_out(self, look: Look, scale: Scale) -> None:
        """Keep only the boxes that the words mean, since a place is about to be read from them."""
        self.locate(look, scale)
        if self.sighting.exact:
            self._by_agreement(look)
        elif len(self.candidates) > 1 and self.sighting.detected_boxes:
            self._by_matcher(look)

    def _by_agreement(self, look: Look) -> None:
        """Among the boxes of a doubtful thing, the real one is that which shows at every scale."""
        match = self.sighting.match
        just_one = len(self.candidates) == 1 or (self.candidates and self.sighting.thing.role == "presumed")
        if match is None or not (just_one and look.can_zoom):
            return
        if (quick := look.detect(match.classes)) is None or (quick and quick[0].score >= _SURE):
            return
        passes = [quick, look.detect(match.classes, closer=True) or []]
        rivals: list[Box] = []
        found = sorted((each for one in passes for each in one), key=lambda each: -each.score)
        for each in found:
            if each.score > found[0].score / 10 and all(overlap(each.box, box) < _SAME for box in rivals):
                rivals.append(each.box)

        def agreement(box: Box) -> float:
            views = [*passes, look.detect(match.classes, box=zoomed(box, look.size)) or []]
            same = ([each.score for each in view if overlap(each.box, box) >= _SAME] for view in views)
            return sum(logit(max(scores, default=0), 0.998) for scores in same)

        if len(rivals) > 1:
            self.candidates = [Instance(max(rivals[:MOST_CANDIDATES], key=agreement), 1.0)]

    def _by_matcher(self, look: Look) -> None:
        """The detector finds people, not women: keep the boxes that the matcher takes for the label."""
        scores = {}
        for each in self.candidates[: MOST_CANDIDATES + 1]:
            crop = look.afford(close_up(each.box, look.size) or each.box)
            if crop and (found := look.match([presence_probe(self.label)], crop)):
                scores[each] = found[0]
        ranked = sorted(scores, key=lambda each: -scores[each])
        fitting = [each for each in ranked if scores[each] >= min(0.8, scores[ranked[0]])]
        self.candidates = fitting or self.candidates
