"""From a row's label to the one element of its scene graph that the label is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from dehall.batch import Row
from dehall.errors import InputError, ModelError
from dehall.evaluation.benchmarks.labelled import Labels, read_labels
from dehall.images import Photo
from dehall.reasoners import Turn
from dehall.state import Count, Element, SceneGraph
from dehall.toolkit import Toolkit

_KINDS = ("object", "attribute", "count", "relation")


@dataclass(frozen=True)
class Example:
    scene: SceneGraph
    element: Element | None
    """None where the label is about `text` as a whole."""
    holds: bool | None
    """Whether the element, without any denial, is so."""
    number: int | None
    """For a count, the true number."""
    text: str = ""


def examples_of(rows: Sequence[Row], photo: Photo, kit: Toolkit) -> list[Example]:
    """The rows about one photo that test exactly one element. Where a true and a false row share elements,
    the label is about those that differ."""
    read, examples = [], []
    for row in rows:
        if row.problem:
            raise InputError(row.problem)
        labels = read_labels(row)
        if (true := _is_true(labels)) is None:
            continue
        turn = Turn(photo, row.question or row.text or "", question=row.question or "")
        try:
            scene = (kit.reasoner.perceive if row.question else kit.reasoner.read)(turn).scene
        except ModelError:
            continue
        if row.text:
            examples.append(Example(scene, None, true, None, row.text))
        read.append((labels, true, scene, {scene.describe(each): each for each in _tested(scene, labels)}))

    for labels, true, scene, tested in read:
        shared = {said for _, other, _, others in read if other != true for said in others}
        differing = (
            list(tested.values()) if len(tested) == 1 else [tested[said] for said in tested.keys() - shared]
        )
        if len(differing) == 1:
            examples.append(_example(scene, differing[0], labels, true))
    return examples


def _is_true(labels: Labels) -> bool | None:
    if labels.false is not None:
        return not labels.false
    expected = (labels.expected or "").lower()
    return {"yes": True, "no": False}.get(expected, True if expected.isdecimal() else None)


def _tested(scene: SceneGraph, labels: Labels) -> list[Element]:
    if labels.false is not None:
        return [each for each in scene.elements if labels.kind not in _KINDS or each.kind == labels.kind]
    if (labels.expected or "").isdecimal():
        return list(scene.counts)
    return [each for each in scene.elements if each.role == "asked"]


def _example(scene: SceneGraph, element: Element, labels: Labels, true: bool) -> Example:
    holds = true != element.negated
    if not isinstance(element, Count):
        return Example(scene, element, holds, None)
    if (labels.expected or "").isdecimal():
        number = int(labels.expected or 0)
        return Example(scene, element, None if element.value is None else element.value == number, number)
    return Example(scene, element, holds, element.value if holds and element.bound == "exactly" else None)
