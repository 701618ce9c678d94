"""Does it have this property? Scored on the object's crop, against the values that would exclude it."""

import math
from typing import NamedTuple

from dehall import language
from dehall.evidence.calibration import Features
from dehall.evidence.geometry import close_up, place, place_fit
from dehall.evidence.instances import Instance
from dehall.evidence.look import Look
from dehall.evidence.probes import attribute_probe
from dehall.evidence.scale import Scale, logit
from dehall.evidence.subjects import MOST_CANDIDATES, Subject
from dehall.state import Attribute, Box, Evidence

_ASK_FOR = {"colour": "What color is the {}?", "material": "What is the {} made of?"}
_MOST_RIVALS = 11
_ENOUGH = 1.5
_CLOSER_BETWEEN = (-5.0, 0.4)


class _View(NamedTuple):
    """What one look showed."""

    odds: float
    features: Features
    rival: str | None
    """The value that beats this one, if any does."""
    of: Instance | None


def check_attribute(
    attribute: Attribute, beside: set[str], subject: Subject, look: Look, scale: Scale
) -> float | None:
    """The log-odds for the candidate that fits best. What a question presumes narrows the subject to it.

    `beside` holds the same thing's other values, which are no rivals: a cow can be black and white.
    """
    if (kind := language.family(attribute.value)) == "place":
        return _check_place(attribute, subject, look, scale)

    def view(one: Instance | None, closer: bool = False) -> _View | None:
        crop = look.afford(close_up(one.box, look.size)) if one else None
        seen = _observe(attribute, beside, subject.label, crop, look, closer)
        return seen and _View(scale.odds(_rule(attribute), seen[0]), *seen, one)

    # An action takes in more than the box of whoever does it.
    boxed = subject.candidates if subject.sighting.detected_boxes and kind != "action" else []
    # "Is the man sitting?" means one man, whom the matcher picks out better than the best of three crops.
    which = attribute.role == "asked" and subject.sighting.thing.role == "presumed" and len(boxed) > 1
    best = view(boxed[0] if boxed and not which else None)
    if best is None:
        return None
    others = [] if which else boxed[1:MOST_CANDIDATES]
    if not boxed and best.odds < _CLOSER_BETWEEN[1] and kind not in ("action", "size"):
        subject.locate(look, scale)
        others = [each for each in subject.candidates[:1] if close_up(each.box, look.size)]
    for other in others:
        if best.odds < _ENOUGH and (seen := view(other)) and seen.odds > best.odds:
            best = seen
    # A small thing with no sure box may show its colour only at a higher resolution.
    if not boxed and _CLOSER_BETWEEN[0] < best.odds < _CLOSER_BETWEEN[1] and look.can_look_closer:
        best = view(None, closer=True) or best
    attribute.found = best.rival or attribute.found
    if attribute.role == "presumed" and best.odds > 0:
        subject.candidates = [best.of] if best.of else subject.candidates[:1]
    odds = scale.odds(_rule(attribute), best.features, attribute)
    # With no box, or more boxes than were looked at, the words may mean one that the matcher passed over.
    passed_over = kind != "action" and len(boxed) not in range(1, MOST_CANDIDATES + 1)
    return odds / 2 if odds < 0 and passed_over else odds


def phrase(attribute: Attribute, label: str) -> str:
    """What an open-set detector is asked to ground."""
    return f"{attribute.value} {label}"


def _rule(attribute: Attribute) -> str:
    return "colour" if language.family(attribute.value) == "colour" else "attribute"


def _observe(
    attribute: Attribute, beside: set[str], label: str, view: Box | None, look: Look, closer: bool = False
) -> tuple[Features, str | None] | None:
    """The evidence from one view, and the rival value that beats this one, if any does."""
    value, kind = attribute.value, language.family(attribute.value)
    allies = {language.basic_colour(each) or each for each in beside}
    rivals = [each for each in language.rivals(value) if each not in allies]
    values = [language.basic_colour(value) or value, *rivals[:_MOST_RIVALS]]
    choices = [attribute_probe(label, each, _ASK_FOR.get(kind)) for each in values] if len(values) > 1 else []
    if (scores := look.match([attribute_probe(label, value, None), *choices], view, closer)) is None:
        return None
    features, rival = {f"{look.matcher_family}.crop": logit(scores[0])}, None
    note = f"'{value}' on {'the crop' if view else 'the whole picture'}{', closer' * closer}"
    if choices:
        strongest, name = max(zip(scores[2:], values[1:], strict=True))
        scaled = math.log if kind in _ASK_FOR else logit
        margin = scaled(max(scores[1], 1e-4)) - scaled(max(strongest, 1e-4))
        features[f"{look.matcher_family}.rivals"] = margin
        rival = name if margin < 0 and strongest >= 0.3 else None
        note += f"; {values[0]} {scores[1]:.2f} against {name} {strongest:.2f}"
    boxes = [view] if view else []
    attribute.evidence.append(Evidence(tool="matcher", score=round(scores[0], 3), boxes=boxes, note=note))
    if look.classes is None and (grounded := look.detect([phrase(attribute, label)])) is not None:
        score = grounded[0].score if grounded else 0.0
        features[f"{look.detector_family}.phrase"] = logit(score, 0.95)
        attribute.evidence.append(
            Evidence(tool="detector", score=round(score, 3), note=phrase(attribute, label))
        )
    return features, rival


def _check_place(attribute: Attribute, subject: Subject, look: Look, scale: Scale) -> float | None:
    """'On the left' is read from the box, and among several it means the leftmost."""
    subject.single_out(look, scale)
    if not subject.candidates:
        return None
    best = max(subject.candidates, key=lambda each: place_fit(each.box, attribute.value, look.size))
    odds = min(max(16 * place_fit(best.box, attribute.value, look.size), -4), 4)
    actual = place(best.box, look.size)
    attribute.found = actual if actual != attribute.value else None
    attribute.evidence.append(Evidence(tool="geometry", boxes=[best.box], note=actual))
    if attribute.role in ("presumed", "stated"):
        # People say "the man on the left" of whoever is left of the others.
        odds = max(odds, 1.0) if len(subject.candidates) > 1 else odds + 1.5
    if attribute.role == "presumed":
        subject.candidates = [best]
    return odds
