"""Does it have this property? Scored on the object's crop, against the values that would exclude it."""

import math

from dehall import language
from dehall.evidence.calibration import Features
from dehall.evidence.geometry import close_up, place, place_fit
from dehall.evidence.look import Look
from dehall.evidence.probes import attribute_probe
from dehall.evidence.scale import Scale, logit
from dehall.evidence.subjects import MOST_CANDIDATES, Subject
from dehall.state import Attribute, Box, Evidence

_ASK_FOR = {"colour": "What color is the {}?", "material": "What is the {} made of?"}
_MOST_RIVALS = 11
_ENOUGH = 1.5
_CLOSER_BETWEEN = (-5.0, 0.4)


def check_attribute(
    attribute: Attribute, beside: set[str], subject: Subject, look: Look, scale: Scale
) -> float | None:
    """The log-odds for the candidate that fits best. What a question presumes narrows the subject to it.

    `beside` holds the same thing's other values, which are no rivals: a cow can be black and white.
    """
    if (kind := language.family(attribute.value)) == "place":
        return _check_place(attribute, subject, look, scale)
    best: tuple[float, Features, int, str | None] | None = None
    # "Is the man sitting?" means one man, whom the matcher picks out better than the best of three crops.
    which = attribute.role == "asked" and subject.sighting.thing.role == "presumed"
    # An action takes in more than the box of whoever does it.
    whole = kind == "action" or (which and len(subject.candidates) > 1)
    boxed = [] if whole else subject.candidates[:MOST_CANDIDATES]
    views = [close_up(each.box, look.size) for each in boxed] or [None]
    for index, view in enumerate(map(look.afford, views)):
        if (seen := _observe(attribute, beside, subject.label, view, look)) is None:
            break
        odds = scale.odds(_rule(attribute), seen[0])
        if best is None or odds > best[0]:
            best = odds, seen[0], index, seen[1]
        if odds >= _ENOUGH:
            break
    if best is None:
        return None
    # A small thing with no box of its own may show its colour only at a higher resolution.
    unboxed = kind == "action" or not subject.candidates
    if unboxed and _CLOSER_BETWEEN[0] < best[0] < _CLOSER_BETWEEN[1] and look.can_look_closer:
        seen = _observe(attribute, beside, subject.label, None, look, closer=True)
        best = (scale.odds(_rule(attribute), seen[0]), seen[0], 0, seen[1]) if seen else best
    attribute.found = best[3] or attribute.found
    if attribute.role == "presumed" and best[0] > 0:
        subject.candidates = subject.candidates[best[2] : best[2] + 1]
    odds = scale.odds(_rule(attribute), best[1], attribute)
    # With no box, or more boxes than were looked at, the words may mean one that the matcher passed over.
    passed_over = kind != "action" and len(subject.candidates) not in range(1, MOST_CANDIDATES + 1)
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
    subject.single_out(look)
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
