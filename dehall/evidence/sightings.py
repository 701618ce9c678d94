"""All that the tools found for one label, and what it adds up to."""

from dataclasses import dataclass, field

from dehall import language
from dehall.evidence.calibration import Features
from dehall.evidence.instances import Instance
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale
from dehall.language import ClassMatch
from dehall.state import Box, Evidence, SceneObject
from dehall.tools import Detection

_NEVER = -7.0
_WORTH_USING = 0.3
"""Below this probability, the finder's best box is a mere guess."""
_TAKEN_AT_THEIR_WORD = 1.0
"""Someone who says "the man" of a picture with a person in it is seldom wrong."""


@dataclass
class Sighting:
    thing: SceneObject
    match: ClassMatch | None
    """The detector's classes that bear on the label."""
    detected: Features = field(default_factory=dict)
    matched: Features = field(default_factory=dict)
    """The matcher's score on the whole picture."""
    cropped: Features = field(default_factory=dict)
    tiled: Features = field(default_factory=dict)
    lookalike: Features = field(default_factory=dict)
    instances: list[Instance] = field(default_factory=list)
    best: tuple[float, Box] | None = None
    guess: Detection | None = None
    """The finder's best box, however weak."""
    found: list[Instance] = field(default_factory=list)
    """The finder's distinct boxes."""
    evidence: list[Evidence] = field(default_factory=list)
    odds: float | None = None
    failed: bool = False
    misnamed: bool = False
    """The words probably mean a look-alike that is plainly there."""

    @classmethod
    def of(cls, thing: SceneObject, look: Look) -> "Sighting":
        return cls(thing, classes_for(thing.label, look))

    @property
    def exact(self) -> bool:
        """Whether the detector's boxes are this label's boxes, no more and no fewer."""
        return self.match is not None and self.match.fit == "same" and not self.match.wider

    @property
    def covered(self) -> bool:
        """Whether each such thing should get a box, though a box may be something else."""
        return self.exact or (self.match is not None and self.match.fit == "narrower")

    @property
    def boxes_all(self) -> bool:
        return self.covered and bool(self.instances)

    @property
    def detected_boxes(self) -> list[Instance]:
        """The detector's, if worth using. Those of a related class are only if it is plainly there."""
        return self.instances if self.boxes_all or (self.best is not None and self.best[0] >= 0.7) else []

    @property
    def boxes(self) -> list[Instance]:
        """The detector's or, failing those, the finder's if its best is not a mere guess."""
        likely = self.found and self.found[0].probability >= _WORTH_USING
        return self.detected_boxes or (self.found if likely else [])

    @property
    def box_trust(self) -> float:
        """How far a direction read from its boxes holds. Even a wrong box often lies on the right side."""
        return 1.0 if self.detected_boxes or not self.found else float(self.found[0].probability ** 0.25)

    def lookalikes(self, look: Look) -> list[Detection]:
        """The things that are taken for this one, which explain away some of its evidence."""
        others = language.alternatives(self.thing.label)
        return look.detect(name for name in others if name in (look.classes or ())) or []

    def class_odds(self, scale: Scale) -> float | None:
        """The log-odds that there is something of its classes, by the detector alone."""
        return scale.odds("object", self.detected) if self.detected else None

    def weigh(self, look: Look, scale: Scale) -> float | None:
        """The log-odds that it is there."""
        of_class = self.class_odds(scale)
        if self.exact and of_class is not None and scale.policy != "veto":
            return self._together(look, scale, self.thing)
        of_word = scale.odds("word", self._looks(), self.thing) if self.matched else None
        if of_class is None or self.match is None:
            return of_word
        if scale.policy == "veto" and self.covered:
            return _NEVER if of_class < 0 else 0.0 if of_word is None else of_word
        if self.match.fit == "narrower":
            if of_word is None:
                return of_class if of_class < 0 else None
            if of_class < 0:
                # A bow tie that the matcher plainly sees speaks for a tie that the detector hardly does.
                of_class = max(of_class, self._together(look, scale))
            return min(of_class, of_word + (0.0 if self.thing.role == "asked" else _TAKEN_AT_THEIR_WORD))
        if self.match.fit == "same" and of_class > 0:
            return max(of_class, of_word or 0)
        return None if of_word is None else of_word + of_class / (2 if of_class > 0 else 6)

    def _looks(self) -> Features:
        """The matcher's finest look at the whole picture, and any crop. A poor crop may just have missed."""
        [(name, whole)] = (self.tiled or self.matched).items()
        return {name: whole} | {name: max(odds, whole) for name, odds in self.cropped.items()}

    def _together(self, look: Look, scale: Scale, about: SceneObject | None = None) -> float:
        """The log-odds of its classes, by both tools."""
        offset = scale.calibration.offsets.get(offset_key(self.match, look), 0.0) if self.match else 0.0
        features = self.detected | self.matched | self.cropped | self.lookalike
        return scale.odds("object", features, about) + offset


def classes_for(label: str, look: Look) -> ClassMatch | None:
    if look.classes is None:
        return ClassMatch((label,), "same")
    return language.detector_classes(label, look.classes)


def offset_key(match: ClassMatch, look: Look) -> str:
    return f"{look.detector_family} {'+'.join(match.classes)}"
