"""Fit the evidence weights to labelled rows, for whichever model, detector and matcher are in use."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dehall.batch import Row
from dehall.errors import InputError
from dehall.evaluation.fitting import Choice, fit, fit_offset
from dehall.evaluation.truths import Example, examples_of
from dehall.evidence import Calibration
from dehall.evidence.calibration import prior, rule_key, tools_of
from dehall.evidence.geometry import overlap
from dehall.evidence.instances import distinct
from dehall.evidence.scale import Weighing
from dehall.evidence.sightings import classes_for, offset_key
from dehall.images import Photo, load_photo
from dehall.state import Box, Count, SceneGraph, SceneObject, Usage
from dehall.toolkit import Toolkit
from dehall.tools import Detection

Fractions = tuple[float, float, float, float]
Boxes = dict[str, dict[str, list[Fractions]]]
"""The true boxes by file name and label, as fractions of the picture."""

ROUNDS = 3
"""Which evidence is gathered depends on the weights, so each round gathers with those of the one before."""
FEWEST = 15
_SAME_THING = 0.35


def calibrate(
    rows: Sequence[Row],
    toolkit: Toolkit,
    boxes: Boxes | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[Calibration, dict[str, int]]:
    """The fitted weights, and how many examples each rule had."""
    by_image: dict[Path | str, list[Row]] = defaultdict(list)
    for row in rows:
        by_image[row.image].append(row)
    examples: dict[Path | str, list[Example]] = {}
    rules: dict[str, dict[str, float]] = {}
    for number in range(ROUNDS):
        kit = replace(toolkit, calibration=Calibration(rules=rules))
        choices: dict[str, list[Choice]] = defaultdict(list)
        classes: dict[str, dict[Path | str, tuple[str, Choice]]] = defaultdict(dict)
        for done, (image, group) in enumerate(by_image.items(), 1):
            photo = load_photo(image, trusted=True)
            if image not in examples:
                examples[image] = examples_of(group, photo, kit)
            labelled = [each for example in examples[image] for each in _elements(example, photo, kit)]
            labelled += _boxes((boxes or {}).get(Path(image).name, {}), photo, kit)
            for weighing, truth in labelled:
                key, choice = rule_key(weighing.rule, weighing.options[0]), Choice(weighing.options, truth)
                choices[key].append(choice)
                if weighing.rule == "object" and isinstance(thing := weighing.about, SceneObject):
                    look = kit.verifier(photo, Usage(), []).look
                    if match := classes_for(thing.label, look):
                        classes[offset_key(match, look)][image] = key, choice  # The last look is the fullest.
            on_progress(number * len(by_image) + done, ROUNDS * len(by_image))
        usable = {key: found for key, found in sorted(choices.items()) if _enough(found)}
        rules = rules | {key: fit(found, prior(found[0].options[0])) for key, found in usable.items()}
    if not usable:
        raise InputError(f"Too few labelled rows: a rule needs {FEWEST} true and {FEWEST} false examples.")
    fitted = Calibration(fitted_for=tools_of(toolkit.settings), rules={key: rules[key] for key in usable})
    for name, seen in sorted(classes.items()):
        fitted.offsets[name] = fit_offset([(rules[key], each) for key, each in seen.values() if key in rules])
    return fitted, {key: len(found) for key, found in usable.items()}


def _elements(example: Example, photo: Photo, kit: Toolkit) -> Iterator[tuple[Weighing, int]]:
    """Each weighing of the element that the row tests, with the outcome that was right."""
    runs = [(kit, example.scene)]
    # Without the detector, the same row teaches what the other tools are worth on a word that it lacks.
    others = [replace(kit, detector=None), replace(kit, detector=None, finder=None)]
    if isinstance(example.element, SceneObject):
        runs += [(each, SceneGraph(objects=[example.element])) for each in others]
    elif isinstance(example.element, Count) and example.element.value is None:
        runs += [(each, example.scene) for each in others]
    about = example.element.id if example.element else example.text
    last: dict[str, Weighing] = {}
    for each, scene in runs:
        verifier = each.verifier(photo, Usage(), [])
        verifier.scale.record = []
        verifier.verify(scene, example.text)
        for weighing in verifier.scale.record:
            if getattr(weighing.about, "id", weighing.about) == about:
                last[rule_key(weighing.rule, weighing.options[0])] = weighing
    for weighing in last.values():
        if len(weighing.options) == 1 and example.holds is not None:
            yield weighing, example.holds
        elif len(weighing.options) > 1 and 1 <= (example.number or 0) <= len(weighing.options):
            yield weighing, (example.number or 0) - 1


def _boxes(truth: dict[str, list[Fractions]], photo: Photo, kit: Toolkit) -> Iterator[tuple[Weighing, int]]:
    """Each detected box, and whether it is the first on a true one."""
    for label, fractions in truth.items():
        verifier = kit.verifier(photo, Usage(), [])
        look = verifier.look
        passes = [(look.detector_family, look.detect([label], closer) or []) for closer in (False, True)]
        for family, found in [*passes, (look.finder_family, look.find(label))]:
            left: list[Box] = [
                (int(a * photo.width), int(b * photo.height), int(c * photo.width), int(d * photo.height))
                for a, b, c, d in fractions
            ]
            verifier.scale.record = []
            distinct(found, family, look, verifier.scale)
            for weighing in verifier.scale.record:
                assert isinstance(weighing.about, Detection)
                overlaps = [overlap(weighing.about.box, box) for box in left]
                if real := max(overlaps, default=0) >= _SAME_THING:
                    del left[overlaps.index(max(overlaps))]
                yield weighing, real


def _enough(choices: list[Choice]) -> bool:
    commonest = max(
        sum(choice.truth == truth for choice in choices) for truth in {each.truth for each in choices}
    )
    return min(commonest, len(choices) - commonest) >= FEWEST
