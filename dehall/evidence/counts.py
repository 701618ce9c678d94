"""How many? From the distinct boxes, with a finer pass and the matcher's own count when that is close."""

import math

from dehall import language
from dehall.evidence.calibration import Features
from dehall.evidence.finding import seek
from dehall.evidence.geometry import DIRECTIONS, lead, place_fit
from dehall.evidence.instances import Instance, distinct, how_many, prominent
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale, logit
from dehall.evidence.sightings import Sighting
from dehall.evidence.subjects import Subject
from dehall.state import Count, Evidence, SceneGraph
from dehall.tools import Probe

_MOST_ASKED = 9
"""The matcher is asked about one digit only."""
_MISSED = 0.15
"""The chance of being out by one more, whatever the boxes say."""
_NEAR_MISSES = 2
_MOST_AGAINST_BELIEF = 0.97
_SURE = 0.85


def check_count(
    count: Count, scene: SceneGraph, subjects: dict[str, Subject], look: Look, scale: Scale
) -> float | None:
    """The log-odds that the stated number holds or, if none is stated, that the one found does.

    `scene` holds only the attributes and relations that narrow what is counted.
    """
    sighting = subjects[count.object_id].sighting
    placed = _placed(count, scene, subjects, look)
    instances = sighting.instances if placed is None else placed
    exact = sighting.exact and bool(sighting.detected) and placed is not None
    if exact and (count.among or _is_plain(_given_some(instances), count)):
        options = _from_boxes(_given_some(instances), count)
    else:
        if exact and sighting.match and (found := look.detect(sighting.match.classes, closer=True)):
            instances = distinct(found, look.detector_family, look, scale) or instances
        options = _options(count, scene, sighting, instances, exact, look, scale)
    if not options:
        return None

    chances = scale.shares("count", options, count)
    number = chances.index(max(chances)) + 1
    # Someone's number is replaced only by one that is probably right.
    count.found = str(number) if count.role != "stated" or max(chances) >= 0.5 else None
    if exact:
        boxes = [each.box for each in instances[:number]]
        count.evidence.insert(0, Evidence(tool="detector", boxes=boxes, note="distinct boxes"))
    if count.value is None:
        return logit(max(chances))
    return _judge(count, count.value, chances, instances if exact else None, scale)


def _is_plain(chances: list[float], count: Count) -> bool:
    """Whether the boxes so far settle it. Nobody's number is disputed without a further look."""
    agreed = count.role in ("asked", "seen") or count.allows(chances.index(max(chances)) + 1)
    return max(chances) >= _SURE and agreed


def _judge(
    count: Count, value: int, chances: list[float], boxed: list[Instance] | None, scale: Scale
) -> float:
    """The log-odds that a given number holds. `boxed` is None unless the boxes show just what is counted."""
    enough, at_most = sum(chances[max(value - 1, 0) :]), sum(chances[:value])
    if count.bound != "exactly":
        return logit(enough if count.bound == "at_least" else at_most)
    if count.role in ("asked", "seen"):
        # Whoever names a number has picked it from a few near misses, so it need not beat them all together.
        exactly = enough + at_most - 1 if value <= len(chances) else 0.0
        # Boxes miss what is half hidden, so they weigh only so much against a chat model's count.
        return logit(exactly, 0.999 if count.belief is None else _MOST_AGAINST_BELIEF) + math.log(
            _NEAR_MISSES
        )
    # "The two men" passes over others in the background, but not a third who is as plain to see.
    too_many = sum(how_many(prominent(boxed or [], 0.3))[value + 1 :])
    holds = enough * (1 - too_many) if value else 0.0
    if boxed is None or value > _MOST_ASKED:
        return logit(holds, 0.9 if value <= _MOST_ASKED else 0.7)
    return scale.odds("stated_count", {"count": logit(holds, 0.995)}, count)


def _placed(
    count: Count, scene: SceneGraph, subjects: dict[str, Subject], look: Look
) -> list[Instance] | None:
    """The instances that lie where the words say, or None if the words ask for more than boxes can tell."""
    instances = subjects[count.object_id].sighting.instances
    for attribute in scene.attributes:
        if language.family(attribute.value) != "place":
            return None
        instances = [each for each in instances if place_fit(each.box, attribute.value, look.size) > 0]
    for relation in scene.relations:
        anchor = subjects.get(relation.object_id)
        if relation.predicate not in DIRECTIONS or relation.subject_id != count.object_id or not anchor:
            return None
        if not (boxes := [each.box for each in anchor.candidates]):
            return None
        instances = [each for each in instances if lead(each.box, boxes[0], relation.predicate) > 0]
    return instances


def _given_some(instances: list[Instance]) -> list[float]:
    """The probability of 1, 2, 3… given that there is one, with room for some that the detector missed."""
    chances = how_many(instances)[1:] or [1.0]
    return [chance / sum(chances) for chance in chances] + [0.0] * max(2, _MOST_ASKED - len(chances))


def _from_boxes(chances: list[float], count: Count) -> list[Features]:
    """Detectors miss more than they invent, and people seldom ask how many there are of one thing."""
    likeliest = chances.index(max(chances)) + 1
    leaning = count.role != "asked" or count.value is None
    return [
        {
            "boxes": math.log(chance + _MISSED ** (1 + min(abs(n - likeliest), 8))),
            "number": math.log(n) if leaning else 0.0,
            "single": float(n == 1 and leaning),
        }
        for n, chance in enumerate(chances, 1)
    ]


def _options(
    count: Count,
    scene: SceneGraph,
    sighting: Sighting,
    instances: list[Instance],
    exact: bool,
    look: Look,
    scale: Scale,
) -> list[Features]:
    """The evidence for each number from 1 up."""
    chances = _given_some(instances)
    asking = count.model_copy(update={"value": None})
    probes = [
        Probe(
            language.caption_for(scene, count.model_copy(update={"value": n, "bound": "exactly"})),
            language.question_for(scene, asking),
            str(n),
        )
        for n in range(1, _MOST_ASKED + 1)
    ]
    crowd = exact and chances.index(max(chances)) >= _MOST_ASKED - 1
    if crowd or (scores := look.match(probes)) is None:
        return _from_boxes(chances, count) if exact else []
    note = f"its own count is {scores.index(max(scores)) + 1}"
    count.evidence.append(Evidence(tool="matcher", score=round(max(scores), 3), note=note))
    options = [{f"{look.matcher_family}.reply": math.log(score + 0.002)} for score in scores]
    if exact:
        return [option | boxed for option, boxed in zip(options, _from_boxes(chances, count), strict=False)]
    if sighting.boxes_all:
        # There cannot be more women than people, or more red cups than cups.
        for index, option in enumerate(options):
            option["ceiling"] = math.log(sum(chances[index:]) + 0.02)
    elif not count.among and max(scores) < _SURE:
        seek(sighting, look, scale)
        for option, chance in zip(
            options, _given_some(sighting.found) if sighting.found else (), strict=False
        ):
            option[f"{look.finder_family}.found"] = math.log(chance + 0.02)
    return options
