"""Fit the evidence weights to labelled rows, for whichever model, detector and matcher are in use."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dehall.batch import Row
from dehall.errors import InputError
from dehall.evaluation.fitting import FEWEST, Choice, fit, well_covered
from dehall.evaluation.truths import Example, examples_of
from dehall.evidence import Calibration
from dehall.evidence.calibration import tools_of
from dehall.evidence.geometry import overlap
from dehall.evidence.instances import distinct
from dehall.evidence.numbers import NUMBERS
from dehall.images import Photo, load_photo
from dehall.state import Box, Usage
from dehall.toolkit import Toolkit
from dehall.tools import Detection

Fractions = tuple[float, float, float, float]
Boxes = dict[str, dict[str, list[Fractions]]]
"""The true boxes by file name and label, as fractions of the picture."""
Lesson = tuple[str, Choice]
"""An example for the model of this name."""

ROUNDS = 3
"""Which evidence is gathered depends on the weights, so each round gathers with those of the one before."""
_SAME_THING = 0.35
_CHEAP = 1.0


def calibrate(
    rows: Sequence[Row],
    toolkit: Toolkit,
    boxes: Boxes | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[Calibration, dict[str, int]]:
    """The fitted weights, and how many examples each source had."""
    by_image: dict[Path | str, list[Row]] = defaultdict(list)
    for row in rows:
        by_image[row.image].append(row)
    examples: dict[Path | str, list[Example]] = {}
    fitted = Calibration(fitted_for=tools_of(toolkit.settings), weights={})
    sizes: dict[str, int] = {}
    for number in range(ROUNDS):
        kit = replace(toolkit, calibration=fitted.over(toolkit.calibration))
        lessons: list[Lesson] = []
        from_texts: list[Lesson] = []
        for done, (image, group) in enumerate(by_image.items(), 1):
            photo = load_photo(image, trusted=True)
            if image not in examples:
                examples[image] = examples_of(group, photo, kit)
            for example in examples[image]:
                (from_texts if example.stated else lessons).extend(
                    _elements(example, photo, kit, number == 0)
                )
            lessons += _boxes((boxes or {}).get(Path(image).name, {}), photo, kit)
            on_progress(number * len(by_image) + done, ROUNDS * len(by_image))
        choices: dict[str, list[Choice]] = defaultdict(list)
        for model, choice in sorted(lessons + _balanced(from_texts), key=lambda each: each[0]):
            choices[model].append(choice)
        held = kit.calibration.weights
        weights = {model: own for model, found in choices.items() if (own := fit(found, held.get(model, {})))}
        fitted = Calibration(fitted_for=fitted.fitted_for, weights=weights).over(fitted)
        sizes |= {
            f"{m} {source}": n for m, found in choices.items() for source, n in well_covered(found).items()
        }
    if not fitted.weights:
        raise InputError(f"Too few labelled rows: a source needs {FEWEST} true and {FEWEST} false examples.")
    return fitted, sizes


def _balanced(lessons: list[Lesson]) -> list[Lesson]:
    """Even a false text is mostly true. That must not teach that whatever a text states is so."""
    kinds = [(model, *(term.source for term in each.terms)) for model, each in lessons]
    sizes = Counter(zip(kinds, (each.truth for _, each in lessons), strict=True))
    return [
        (model, replace(each, weight=min(1, max(sizes[kind, 0], 1) / sizes[kind, 1])))
        if each.truth == 1 and model != "count"
        else (model, each)
        for kind, (model, each) in zip(kinds, lessons, strict=True)
    ]


def _elements(example: Example, photo: Photo, kit: Toolkit, first: bool) -> Iterator[Lesson]:
    """Each weighing of the elements that the row tests, with the outcome that was right.

    The first round asks all the cheap sources, so that each is fitted even if it is seldom needed.
    """
    verifiers = [kit.verifier(photo, Usage(), [])]
    if kit.detector and not example.stated and not (example.scene.attributes or example.scene.relations):
        # Without the detector, the same row teaches what the other tools are worth on a word that it lacks.
        verifiers.append(replace(kit, detector=None).verifier(photo, Usage(), []))
    for verifier in verifiers:
        if first or verifier is not verifiers[0]:
            verifier.sources = [each for each in verifier.sources if each.cost < _CHEAP]
        verifier.scale.thorough = first
        verifier.scale.record = []
        verifier.verify(example.scene)
        for model, about, terms in verifier.scale.record:
            key = getattr(about, "id", "")
            if model == "count" and example.numbers.get(key) in NUMBERS:
                yield model, Choice(terms, example.numbers[key] - 1)
            elif model != "count" and key in example.holds:
                yield model, Choice(terms, example.holds[key])


def _boxes(truth: dict[str, list[Fractions]], photo: Photo, kit: Toolkit) -> Iterator[Lesson]:
    """Each detected box, and whether it is the first on a true one."""
    verifier = kit.verifier(photo, Usage(), [])
    look = verifier.look
    for label, fractions in truth.items():
        passes = [("detector", look.detect([label], closer) or []) for closer in (False, True)]
        for tool, found in [*passes, ("finder", look.find(label))]:
            left: list[Box] = [
                (int(a * photo.width), int(b * photo.height), int(c * photo.width), int(d * photo.height))
                for a, b, c, d in fractions
            ]
            verifier.scale.record = []
            distinct(found, tool, look, verifier.scale)
            for model, about, terms in verifier.scale.record:
                assert isinstance(about, Detection)
                overlaps = [overlap(about.box, box) for box in left]
                if real := max(overlaps, default=0) >= _SAME_THING:
                    del left[overlaps.index(max(overlaps))]
                yield model, Choice(terms, real)
