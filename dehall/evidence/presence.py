"""The matcher's looks for an object, from the cheapest to the dearest."""

import math
from itertools import islice

from dehall.evidence.finding import seek
from dehall.evidence.geometry import area, surround
from dehall.evidence.look import Look
from dehall.evidence.probes import presence_probe
from dehall.evidence.scale import Scale, logit
from dehall.evidence.sightings import Sighting
from dehall.language.words.nouns import CLOTHES
from dehall.state import Box, Evidence
from dehall.tools import Probe

# The log-odds between which a dear look could still change the verdict.
_CROP_WITHIN, _CROP_BEFORE_DISPUTE = 2.0, -3.0
_TILES_BETWEEN = (-2.6, 0.7)
_FILLS = 0.25
"""A box with this share of the picture is as plain in the whole as on a crop."""


def whole_picture(pending: list[Sighting], look: Look, scale: Scale) -> None:
    for each, score in zip(pending, _presence(pending, look, closer=False), strict=False):
        each.matched[f"{look.matcher_family}.whole"] = logit(score)
        each.evidence.append(Evidence(tool="matcher", score=round(score, 3), note="whole picture"))
        if each.covered and each.detected and look.classes is not None:
            best = max((other.score for other in each.lookalikes(look)), default=0.0)
            each.lookalike = {f"{look.detector_family}.lookalike": best}


def _presence(sightings: list[Sighting], look: Look, closer: bool) -> list[float]:
    """The matcher's score for each label, from one call. Empty if it cannot say."""
    probes = [_ways_to_ask(each.thing.label) for each in sightings]
    scores = iter(look.match([probe for ways in probes for probe in ways], closer=closer) or ())
    return [max(own) for ways in probes if (own := list(islice(scores, len(ways))))]


def _ways_to_ask(label: str) -> list[Probe]:
    """A model that is asked whether there is a shirt overlooks the one that someone has on."""
    probe = presence_probe(label)
    worn = Probe(f"someone wearing {probe.caption}", f"Is anyone wearing {probe.caption}?")
    return [probe, worn] if label.rpartition(" ")[2] in CLOTHES else [probe]


def crop(pending: list[Sighting], look: Look, scale: Scale) -> None:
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


def finders_guess(pending: list[Sighting], look: Look, scale: Scale) -> None:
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


def tiles(pending: list[Sighting], look: Look, scale: Scale) -> None:
    """Only the matcher can speak for a word that the detector lacks, so it looks closer in doubt."""
    doubtful = [each for each in pending if look.can_look_closer and _word_in_doubt(each, scale)]
    for each, score in zip(doubtful, _presence(doubtful, look, closer=True), strict=False):
        each.tiled = {f"{look.matcher_family}.tiles": logit(score)}
        each.evidence.append(Evidence(tool="matcher", score=round(score, 3), note="whole picture, closer"))
