"""One mention of a thing, and the instances in the picture that its words can still mean."""

from dataclasses import dataclass, field
from itertools import product

from dehall import language
from dehall.evidence.geometry import close_up, overlap, zoomed
from dehall.evidence.instances import Instance, Pair, distinct, likely, prominent
from dehall.evidence.look import Look
from dehall.evidence.probes import presence_probe
from dehall.evidence.scale import Scale, logit
from dehall.language import ClassMatch
from dehall.state import Box, Evidence, SceneObject
from dehall.tools import Detection

MOST_LOOKED_AT = 3
_MOST_PAIRED = 12
_SPECK = 0.04
_WORTH_USING = 0.3
"""Below this probability, the finder's best box is a mere guess."""
_PLAINLY, _SURE, _SAME = 0.7, 0.9, 0.2


@dataclass(eq=False)
class Subject:
    thing: SceneObject
    look: Look
    scale: Scale
    match: ClassMatch | None = field(init=False)
    """The detector's classes that bear on the label."""
    best: Detection | None = None
    """The surest box so far, however weak."""
    instances: list[Instance] = field(default_factory=list)
    detected: bool = False
    """The instances are the detector's, and not the finder's."""
    bound: list[Instance] | None = None
    """The instances that fit all that was checked of it so far."""
    others: list["Subject"] = field(default_factory=list)
    """The mentions that it is said not to be."""
    more_to_check: bool = False

    def __post_init__(self) -> None:
        classes = self.look.classes
        any_word = ClassMatch((self.label,), "same")
        self.match = any_word if classes is None else language.detector_classes(self.label, classes)

    @property
    def label(self) -> str:
        return self.thing.label

    @property
    def classes(self) -> tuple[str, ...]:
        return self.match.classes if self.match else ()

    @property
    def exact(self) -> bool:
        """Whether the detector's boxes are this label's boxes, no more and no fewer."""
        return self.match is not None and self.match.fit == "same" and not self.match.wider

    @property
    def covered(self) -> bool:
        """Whether each such thing should get a box, though a box may be something else."""
        return self.exact or (self.match is not None and self.match.fit == "narrower")

    @property
    def candidates(self) -> list[Instance]:
        """'The motorcycle' is not a speck in the background when another fills the picture."""
        plain = prominent(likely(self.instances), _SPECK) if self.bound is None else self.bound
        taken = [other.candidates[0].box for other in self.others if other.candidates]
        return [each for each in plain if all(overlap(each.box, box) < 0.6 for box in taken)]

    @property
    def possible(self) -> list[Instance]:
        """The candidates, and the faint boxes that stand in the way of disputing someone."""
        faint = [each for each in self.instances[1:] if each.probability < 0.5]
        return self.candidates + (faint if self.bound is None and not self.others else [])

    def pairs_with(self, other: "Subject", faint: bool = False) -> list[Pair]:
        mine, theirs = (
            (each.possible if faint else each.candidates)[:_MOST_PAIRED] for each in (self, other)
        )
        return [(a, b) for a, b in product(mine, theirs) if a.box != b.box]

    def take(self, found: list[Detection]) -> None:
        """Keep the detector's better pass. A related class gives boxes only if it is plainly there."""
        if found and (self.best is None or found[0].score >= self.best.score):
            self.best = found[0]
            if self.covered or found[0].score >= _PLAINLY:
                self.instances, self.detected = distinct(found, "detector", self.look, self.scale), True

    def locate(self) -> list[Detection]:
        """Ask the finder about a thing that the detector does not box. 'Street' has no one box."""
        if self.covered or language.is_expanse(self.label) or not (found := self.look.find(self.label)):
            return []
        if not self.instances:
            instances = distinct(found, "finder", self.look, self.scale)
            self.instances = instances if instances[0].probability >= _WORTH_USING else []
        boxes = [each.box for each in self.instances[:1] if not self.detected]
        seen = Evidence(tool="finder", score=round(found[0].score, 3), boxes=boxes, note=self.label)
        self.thing.evidence += [] if seen in self.thing.evidence else [seen]
        return found

    def single_out(self) -> None:
        """Keep only the boxes that are such a thing: the detector finds people, not women."""
        if not self.instances:
            self.locate()
        if self.exact or not self.detected or self.bound is not None or len(self.candidates) < 2:
            return
        scores = {}
        for each in self.candidates[: MOST_LOOKED_AT + 1]:
            crop = self.look.afford(close_up(each.box, self.look.size) or each.box)
            if crop and (found := self.look.match([presence_probe(self.label)], crop)):
                scores[each] = found[0]
        ranked = sorted(scores, key=lambda each: -scores[each])
        self.bound = [each for each in ranked if scores[each] >= min(0.8, scores[ranked[0]])] or None

    def look_closer(self) -> None:
        """Box it again, more finely. Of a doubtful thing's boxes, the real one shows at every scale."""
        if not self.exact or self.bound is not None:
            return
        passes = [self.look.detect(self.classes, closer) or [] for closer in (False, True)]
        if passes[1] and passes[1][0].score >= _SURE:
            self.best = None
        self.take(passes[1])
        just_one = len(self.candidates) == 1 or self.thing.role == "presumed"
        if not (self.look.can_zoom and just_one) or (passes[0] and passes[0][0].score >= _SURE):
            return
        rivals: list[Box] = []
        found = sorted(passes[0] + passes[1], key=lambda each: -each.score)
        for each in found:
            if each.score > found[0].score / 10 and all(overlap(each.box, box) < _SAME for box in rivals):
                rivals.append(each.box)

        def agreement(box: Box) -> float:
            views = [*passes, self.look.detect(self.classes, box=zoomed(box, self.look.size)) or []]
            same = ([each.score for each in view if overlap(each.box, box) >= _SAME] for view in views)
            return sum(logit(max(scores, default=0), 0.998) for scores in same)

        if len(rivals) > 1:
            self.bound = [Instance(max(rivals[:MOST_LOOKED_AT], key=agreement), 1.0)]
