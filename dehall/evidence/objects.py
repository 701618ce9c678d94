"""Is it there? A quick detector pass first, then finer passes and the matcher for as long as it is close."""

import math
from collections.abc import Sequence
from itertools import islice

from dehall import language
from dehall.evidence.finding import seek
from dehall.evidence.geometry import area, surround, zoomed
from dehall.evidence.instances import distinct
from dehall.evidence.look import Look
from dehall.evidence.probes import presence_probe
from dehall.evidence.scale import Scale, logit
from dehall.evidence.sightings import Sighting
from dehall.language.words.nouns import CLOTHES
from dehall.state import Box, Evidence, SceneObject
from dehall.tools import Detection, Probe

# The log-odds between which a dear look could still change the verdict.
_CROP_WITHIN, _CROP_BEFORE_DISPUTE = 2.0, -3.0
_TILES_BETWEEN = (-2.6, 0.7)
_FILLS = 0.25
_FAINT, _SURE, _LARGE = 0.05, 0.95, 0.2


def find_objects(things: Sequence[SceneObject], look: Look, scale: Scale) -> dict[str, Sighting]:
    """One sighting for each label. Each step asks its tool once for all the labels that are still open."""
    sightings = {thing.label: Sighting.of(thing, look) for thing in reversed(things)}
    pending = list(sightings.values())
    for step in (quick_pass, _closer_pass, _zoom, _whole_picture, _crop, _finders_guess, _tiles):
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
        other.score >= _SURE and area(other.box) >= _LARGE * picture for other in _lookalikes(each, look)
    )


def _note_best(each: Sighting, found: list[Detection], note: str) -> float:
    """The best score of a pass, which is added to the evidence."""
    score = found[0].score if found else 0.0
    boxes = [found[0].box] if score >= 0.3 else []
    each.evidence.append(Evidence(tool="detector", score=round(score, 3), boxes=boxes, note=note))
    return score


def _whole_picture(pending: list[Sighting], look: Look, scale: Scale) -> None:
    for each, score in zip(pending, _presence(pending, look, closer=False), strict=False):
        each.matched[f"{look.matcher_family}.whole"] = logit(score)
        each.evidence.append(Evidence(tool="matcher", score=round(score, 3), note="whole picture"))
        if each.covered and each.detected and look.classes is not None:
            best = max((other.score for other in _lookalikes(each, look)), default=0.0)
            each.lookalike = {f"{look.detector_family}.lookalike": best}


def _presence(sightings: list[Sighting], look: Look, closer: bool) -> list[float]:
    """The matcher's score for each label, from one call. Empty if it cannot say."""
    probes = [_ways_to_ask(each.thing.label) for each in sightings]
    scores = iter(look.match([probe for ways in probes for probe in ways], closer=closer) or ())
    return [max(own) for ways in probes if (own := list(islice(scores, len(ways))))]


def _lookalikes(each: Sighting, look: Look) -> list[Detection]:
    """The things that are taken for this one, which explain away some of its evidence."""
    others = language.alternatives(each.thing.label)
    return look.detect(name for name in others if name in (look.classes or ())) or []


def _ways_to_ask(label: str) -> list[Probe]:
    """A model that is asked whether there is a shirt overlooks the one that someone has on."""
    probe = presence_probe(label)
    worn = Probe(f"someone wearing {probe.caption}", f"Is anyone wearing {probe.caption}?")
    return [probe, worn] if label.rpartition(" ")[2] in CLOTHES else [probe]


def _crop(pending: list[Sighting], look: Look, scale: Scale) -> None:
    """The detector's best guess, with its surroundings: a tight crop of a small thing is only a blur."""
    if look.can_zoom or scale.policy == "veto":
        return  # After the detector's own look at a crop, the matcher's dearer one adds nothing.
    for each in pending:
        if each.best is None or not each.matched or each.odds is None:
            continue
        least = _CROP_BEFORE_DISPUTE if each.thing.role in ("presumed", "stated") else -_CROP_WITHIN
        if not least <= scale.with_belief(each.thing, each.odds) <= _CROP_WITHIN:
            continue
        if not each.covered and each.best[0] < 0.5:
            continue
        _match_crop(each, surround(each.best[1], look.size, 2.2, 0.3), look)


def _finders_guess(pending: list[Sighting], look: Look, scale: Scale) -> None:
    """The matcher overlooks small things, so in doubt it is shown the finder's best box."""
    for each in pending:
        said = each.thing.role in ("presumed", "stated") and not each.thing.negated
        if not _word_in_doubt(each, scale, least=-math.inf if said else _TILES_BETWEEN[0]):
            continue
        seek(each, look, scale)
        if each.guess and area(each.guess.box) < _FILLS * look.photo.width * look.photo.height:
            _match_crop(each, surround(each.guess.box, look.size, 2.0, 0.3), look)


def _word_in_doubt(each: Sighting, scale: Scale, least: float = _TILES_BETWEEN[0]) -> bool:
    if each.exact or not each.matched or each.odds is None:
        return False
    return least < scale.with_belief(each.thing, each.odds) < _TILES_BETWEEN[1]


def _match_crop(each: Sighting, box: Box, look: Look) -> None:
    if look.afford(box) and (scores := look.match(_ways_to_ask(each.thing.label), box)):
        each.cropped = {f"{look.matcher_family}.crop": logit(max(scores))}
        each.evidence.append(Evidence(tool="matcher", score=round(max(scores), 3), boxes=[box], note="crop"))


def _tiles(pending: list[Sighting], look: Look, scale: Scale) -> None:
    """Only the matcher can speak for a word that the detector lacks, so it looks closer in doubt."""
    doubtful = [each for each in pending if look.can_look_closer and _word_in_doubt(each, scale)]
    for each, score in zip(doubtful, _presence(doubtful, look, closer=True), strict=False):
        each.tiled = {f"{look.matcher_family}.tiles": logit(score)}
        each.evidence.append(Evidence(tool="matcher", score=round(score, 3), note="whole picture, closer"))
