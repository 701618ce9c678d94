"""Is it there? A quick detector pass first, then finer passes and the matcher for as long as it is close."""

from collections.abc import Sequence

from dehall import language
from dehall.evidence.geometry import area, zoomed
from dehall.evidence.instances import distinct
from dehall.evidence.look import Look
from dehall.evidence.presence import crop, finders_guess, tiles, whole_picture
from dehall.evidence.scale import Scale, logit
from dehall.evidence.sightings import Sighting
from dehall.state import Evidence, SceneObject
from dehall.tools import Detection

_FAINT, _SURE, _LARGE = 0.05, 0.95, 0.2


def find_objects(things: Sequence[SceneObject], look: Look, scale: Scale) -> dict[str, Sighting]:
    """One sighting for each label. Each step asks its tool once for all the labels that are still open."""
    sightings = {thing.label: Sighting.of(thing, look) for thing in reversed(things)}
    pending = list(sightings.values())
    for step in (quick_pass, _closer_pass, _zoom, whole_picture, crop, finders_guess, tiles):
        step(pending, look, scale)
        for each in pending:
            each.odds, each.failed = each.weigh(look, scale), look.failed
        pending = [each for each in pending if not _done(each, scale)]
    return sightings


def _done(each: Sighting, scale: Scale) -> bool:
    if each.odds is None or (scale.policy == "veto" and not each.matched):
        return False
    return scale.settled(each.thing, each.odds)


def quick_pass(pending: list[Sighting], look: Look, scale: Scale) -> None:
    _detect(pending, look, scale, closer=False)


def _closer_pass(pending: list[Sighting], look: Look, scale: Scale) -> None:
    _detect(_doubted_by_detector(pending, scale), look, scale, closer=True)


def _doubted_by_detector(pending: list[Sighting], scale: Scale) -> list[Sighting]:
    """The labels whose classes are in doubt, and whose classes' absence would mean something."""
    return [
        each
        for each in pending
        if each.covered and (odds := each.class_odds(scale)) is not None
        if (each.exact and scale.policy != "veto") or not scale.settled(each.thing, odds)
    ]


def _detect(sightings: list[Sighting], look: Look, scale: Scale, closer: bool) -> None:
    look.detect([name for each in sightings if each.match for name in each.match.classes], closer)
    for each in sightings:
        if each.match is None or (found := look.detect(each.match.classes, closer)) is None:
            continue
        what = f"{'closer' if closer else 'quick'} pass for {language.join_words(each.match.classes, 'or')}"
        score = _note_best(each, found, what)
        # A small thing may show in only one of the passes, so the better one is the more telling.
        worse, *better = sorted([*each.detected.values(), logit(score)])
        names = ("worse", "better") if better else ("quick",)
        each.detected = {
            f"{look.detector_family}.{n}": v for n, v in zip(names, [worse, *better], strict=True)
        }
        if found and (each.best is None or score >= each.best[0]):
            each.best, each.instances = (
                (score, found[0].box),
                distinct(found, look.detector_family, look, scale),
            )


def _zoom(pending: list[Sighting], look: Look, scale: Scale) -> None:
    """The detector again, around its best guess: it is far better at large things than at small ones."""
    for each in _doubted_by_detector(pending, scale):
        if each.match is None or len(each.detected) < 2 or not look.can_zoom:
            continue
        if _is_misnamed(each, look):
            each.best, each.misnamed = None, True
        odds = max(each.detected.values())
        if each.best:
            found = look.detect(each.match.classes, box=zoomed(each.best[1], look.size))
            if found is None:
                return
            odds = logit(_note_best(each, found, "around its best box"))
        each.detected[f"{look.detector_family}.zoom"] = odds


def _is_misnamed(each: Sighting, look: Look) -> bool:
    """Whoever says "the bicycle" of a large motorcycle does not mean a trace of one behind it."""
    if each.thing.role != "presumed" or each.best is None or each.best[0] >= _FAINT:
        return False
    picture = look.photo.width * look.photo.height
    return any(
        other.score >= _SURE and area(other.box) >= _LARGE * picture for other in each.lookalikes(look)
    )


def _note_best(each: Sighting, found: list[Detection], note: str) -> float:
    """The best score of a pass, which is added to the evidence."""
    score = found[0].score if found else 0.0
    boxes = [found[0].box] if score >= 0.3 else []
    each.evidence.append(Evidence(tool="detector", score=round(score, 3), boxes=boxes, note=note))
    return score
