"""Is it there? A quick detector pass first, then a finer pass and the matcher for as long as it is close."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from dehall import language
from dehall.evidence.calibration import Features
from dehall.evidence.geometry import area, surround
from dehall.evidence.instances import Instance, distinct, likely
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale, logit
from dehall.language import ClassMatch
from dehall.language.words.nouns import CLOTHES
from dehall.state import Box, Evidence, SceneObject
from dehall.tools import Probe

_WORTH_A_CROP = 2.0
_PREMISE_STANDS = -0.75
_TILES_BETWEEN = (-2.2, 0.7)
_NEVER = -7.0


@dataclass
class Sighting:
    """All that the tools found for one label."""

    thing: SceneObject
    match: ClassMatch | None
    """The detector's classes that bear on the label."""
    detected: Features = field(default_factory=dict)
    matched: Features = field(default_factory=dict)
    context: Features = field(default_factory=dict)
    instances: list[Instance] = field(default_factory=list)
    best: tuple[float, Box] | None = None
    evidence: list[Evidence] = field(default_factory=list)
    odds: float | None = None
    failed: bool = False
    offset_key: str = ""

    @property
    def exact(self) -> bool:
        """Whether the detector's boxes are this label's boxes, no more and no fewer."""
        return self.match is not None and self.match.fit == "same" and not self.match.wider

    @property
    def boxes_all(self) -> bool:
        """Whether each such thing should have a box, though a box may be something else."""
        return (
            bool(self.instances) and self.match is not None and (self.exact or self.match.fit == "narrower")
        )

    @property
    def located(self) -> bool:
        """Whether the boxes are worth using. Those of a related class are only if it is plainly there."""
        return self.boxes_all or (self.best is not None and self.best[0] >= 0.7)


def presence_probe(label: str) -> Probe:
    caption = language.with_article(label)
    return Probe(caption, f"{'Are' if language.is_plural(label) else 'Is'} there {caption} in the image?")


def find_objects(things: Sequence[SceneObject], look: Look, scale: Scale) -> dict[str, Sighting]:
    """One sighting for each label. Each step asks its tool once for all the labels that are still open."""
    sightings = {thing.label: Sighting(thing, classes_for(thing.label, look)) for thing in reversed(things)}
    pending = list(sightings.values())
    for step in (_quick_pass, _closer_pass, _whole_picture, _crop, _tiles):
        step(pending, look, scale)
        for each in pending:
            each.odds, each.failed = _weigh(each, scale), look.failed
        pending = [each for each in pending if not _done(each, scale)]
    return sightings


def classes_for(label: str, look: Look) -> ClassMatch | None:
    return (
        ClassMatch((label,), "same")
        if look.classes is None
        else language.detector_classes(label, look.classes)
    )


def offset_key(match: ClassMatch, look: Look) -> str:
    return f"{look.detector_family} {'+'.join(match.classes)}"


def _quick_pass(pending: list[Sighting], look: Look, scale: Scale) -> None:
    _detect(pending, look, scale, closer=False)


def _closer_pass(pending: list[Sighting], look: Look, scale: Scale) -> None:
    """For the labels whose classes are in doubt, and whose classes' absence would mean something."""
    doubtful = [
        each
        for each in pending
        if each.match and each.match.fit != "related" and each.detected and not each.match.wider
        if not scale.settled(each.thing, scale.odds("object", each.detected))
    ]
    _detect(doubtful, look, scale, closer=True)


def _detect(sightings: list[Sighting], look: Look, scale: Scale, closer: bool) -> None:
    look.detect([name for each in sightings if each.match for name in each.match.classes], closer)
    for each in sightings:
        if each.match is None or (found := look.detect(each.match.classes, closer)) is None:
            continue
        score = found[0].score if found else 0.0
        # A small thing may show in only one of the passes, so the better one is the more telling.
        worse, *better = sorted([*each.detected.values(), logit(score)])
        names = ("worse", "better") if better else ("quick",)
        each.detected = {
            f"{look.detector_family}.{n}": v for n, v in zip(names, [worse, *better], strict=True)
        }
        each.offset_key = offset_key(each.match, look)
        if found and (each.best is None or score >= each.best[0]):
            each.best, each.instances = (score, found[0].box), distinct(found, look, scale)
        note = f"{'closer' if closer else 'quick'} pass for {language.join_words(each.match.classes, 'or')}"
        boxes = [found[0].box] if score >= 0.3 else []
        each.evidence.append(Evidence(tool="detector", score=round(score, 3), boxes=boxes, note=note))


def _whole_picture(pending: list[Sighting], look: Look, scale: Scale) -> None:
    for each, score in zip(pending, _presence(pending, look, closer=False), strict=False):
        each.matched[f"{look.matcher_family}.whole"] = logit(score)
        each.evidence.append(Evidence(tool="matcher", score=round(score, 3), note="whole picture"))
        if each.exact and each.detected and look.classes is not None:
            each.context = {f"{look.detector_family}.lookalike": _lookalike(each.thing.label, look)}


def _presence(sightings: list[Sighting], look: Look, closer: bool) -> list[float]:
    """The matcher's score for each label, from one call. Empty if it cannot say."""
    probes = [_ways_to_ask(each.thing.label) for each in sightings]
    scores = iter(look.match([probe for ways in probes for probe in ways], closer=closer) or ())
    return [max(own) for ways in probes if (own := list(islice(scores, len(ways))))]


def _lookalike(label: str, look: Look) -> float:
    """The best score of a thing that is taken for this one, which explains away some of its evidence."""
    found = look.detect(name for name in language.alternatives(label) if name in (look.classes or ()))
    return found[0].score if found else 0.0


def _ways_to_ask(label: str) -> list[Probe]:
    """A model that is asked whether there is a shirt overlooks the one that someone has on."""
    probe = presence_probe(label)
    worn = Probe(f"someone wearing {probe.caption}", f"Is anyone wearing {probe.caption}?")
    return [probe, worn] if label.rpartition(" ")[2] in CLOTHES else [probe]


def _crop(pending: list[Sighting], look: Look, scale: Scale) -> None:
    """The detector's best guess, with its surroundings: a tight crop of a small thing is only a blur."""
    for each in pending:
        if each.best is None or not each.matched or each.odds is None or scale.policy == "veto":
            continue
        # Only where it could change the verdict: a premise that is not about to be disputed needs none.
        most = _PREMISE_STANDS if each.thing.role == "presumed" else _WORTH_A_CROP
        if not -_WORTH_A_CROP <= scale.with_belief(each.thing, each.odds) <= most:
            continue
        if not each.exact and each.best[0] < 0.5:
            continue
        crop = look.afford(surround(each.best[1], look.size, 2.2, 0.3))
        if crop and (scores := look.match([presence_probe(each.thing.label)], crop)):
            each.matched[f"{look.matcher_family}.crop"] = logit(scores[0])
            each.evidence.append(
                Evidence(tool="matcher", score=round(scores[0], 3), boxes=[crop], note="crop")
            )


def _tiles(pending: list[Sighting], look: Look, scale: Scale) -> None:
    """Only the matcher can speak for a word that the detector lacks, so it looks closer in doubt."""
    doubtful = [
        each
        for each in pending
        if not each.exact and each.matched and each.odds is not None and look.can_look_closer
        if _TILES_BETWEEN[0] < scale.with_belief(each.thing, each.odds) < _TILES_BETWEEN[1]
    ]
    for each, score in zip(doubtful, _presence(doubtful, look, closer=True), strict=False):
        each.context = {f"{look.matcher_family}.tiles": logit(score)}
        each.evidence.append(Evidence(tool="matcher", score=round(score, 3), note="whole picture, closer"))


def _weigh(each: Sighting, scale: Scale) -> float | None:
    if each.exact and each.detected and scale.policy != "veto":
        offset = scale.calibration.offsets.get(each.offset_key, 0.0)
        return scale.odds("object", each.detected | each.matched | each.context, each.thing) + offset
    of_class = scale.odds("object", each.detected) if each.detected else None
    # Several looks at a word that the detector cannot settle count as the most favourable one.
    looks = {name.replace(".crop", ".whole"): max(each.matched.values()) for name in each.matched}
    of_word = scale.odds("word", looks | ({} if each.exact else each.context), each.thing) if looks else None
    if of_class is None or each.match is None:
        return of_word
    if scale.policy == "veto" and (each.exact or each.match.fit == "narrower"):
        return _NEVER if of_class < 0 else 0.0 if of_word is None else of_word
    if each.match.fit == "narrower":
        if of_word is None:
            return of_class if of_class < 0 else None
        # Someone who says "the man" of a picture with a person in it is seldom wrong.
        return min(of_class, of_word + (0.0 if each.thing.role == "asked" else 1.0))
    if each.match.fit == "same" and of_class > 0:
        return max(of_class, of_word or 0)
    return None if of_word is None else of_word + max(of_class, 0) / 2


def _done(each: Sighting, scale: Scale) -> bool:
    if each.odds is None or (scale.policy == "veto" and not each.matched):
        return False
    return scale.settled(each.thing, each.odds)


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
    things = [SceneObject(id=label, label=label, role="seen") for label in labels]
    sightings = [Sighting(thing, classes_for(thing.label, look)) for thing in things]
    sightings = [each for each in sightings if each.exact]
    _quick_pass(sightings, look, scale)
    for each in sightings:
        each.odds = scale.odds("object", each.detected) if each.detected else None
    return [each for each in sightings if each.odds is not None and each.odds >= 1.5]


def prominence(each: Sighting) -> int:
    return sum(area(instance.box) for instance in likely(each.instances))
