"""From a row's label to the elements of its scene graph that the label is about."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from dehall.batch import Row
from dehall.errors import InputError, ModelError
from dehall.evaluation.benchmarks.labelled import Labels, read_labels
from dehall.images import Photo
from dehall.reasoners import Turn
from dehall.state import Count, Element, SceneGraph
from dehall.toolkit import Toolkit

_KINDS = ("object", "attribute", "count", "relation", "writing")


@dataclass
class Example:
    scene: SceneGraph
    stated: bool
    """It comes from a text, and not from a question."""
    holds: dict[str, bool] = field(default_factory=dict)
    """By id, whether the element, without any denial, is so."""
    numbers: dict[str, int] = field(default_factory=dict)
    """By the id of a count, the true number."""


def examples_of(rows: Sequence[Row], photo: Photo, kit: Toolkit) -> list[Example]:
    """What the rows about one photo teach. All of a true text is true. Where a true and a false row share
    elements, the label is about the one that differs."""
    read = []
    for row in rows:
        if row.problem:
            raise InputError(row.problem)
        labels = read_labels(row)
        if (true := _is_true(labels)) is None:
            continue
        turn = Turn(photo, row.question or row.text or "", row.question or "")
        try:
            scene = (kit.reasoner.perceive if row.question else kit.reasoner.read)(turn).scene
        except ModelError:
            continue
        read.append((labels, true, Example(scene, bool(row.text))))

    for labels, true, example in read:
        scene, tested = example.scene, _tested(example, labels)
        twins = [other for _, opposite, other in read if opposite != true and other.stated == example.stated]
        shared = {other.scene.describe(each) for other in twins for each in other.scene.elements}
        if example.stated and true:
            tested = scene.elements
        elif len(tested) > 1 or (example.stated and twins):
            tested = [each for each in tested if scene.describe(each) not in shared]
        if not (example.stated and true):
            tested = [*tested * (len(tested) == 1), *scene.clauses * (len(scene.clauses) == 1)]
        for element in tested:
            _teach(example, element, labels, true)
    return [example for _, _, example in read if example.holds or example.numbers]


def _is_true(labels: Labels) -> bool | None:
    if labels.false is not None:
        return not labels.false
    expected = (labels.expected or "").lower()
    return {"yes": True, "no": False}.get(expected, True if expected.isdecimal() else None)


def _tested(example: Example, labels: Labels) -> list[Element]:
    parts = [each for each in example.scene.elements if each.kind != "clause"]
    if labels.false is not None:
        return [each for each in parts if labels.kind not in _KINDS or each.kind == labels.kind]
    if (labels.expected or "").isdecimal():
        return list(example.scene.counts)
    return [each for each in parts if each.role == "asked"]


def _teach(example: Example, element: Element, labels: Labels, true: bool) -> None:
    holds = true != element.negated
    if isinstance(element, Count) and (labels.expected or "").isdecimal():
        example.numbers[element.id] = int(labels.expected or 0)
        if element.value is None:
            return
        holds = element.value == example.numbers[element.id]
    elif (
        isinstance(element, Count)
        and holds
        and element.value
        and element.bound == "exactly"
        and not example.stated
    ):
        example.numbers[element.id] = element.value
    example.holds[element.id] = holds
