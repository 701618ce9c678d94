"""Bind each mention to its own instance: what holds of only some picks them out for the rest."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from dehall import language
from dehall.evidence.case import Case, Observation
from dehall.evidence.geometry import DIRECTIONS
from dehall.evidence.instances import Instance
from dehall.evidence.numbers import Counting
from dehall.evidence.sources.places import is_placing
from dehall.evidence.subjects import Subject
from dehall.state import Attribute, Count, Element, Relation, SceneGraph
from dehall.state.scene import owners


def in_turns(scene: SceneGraph, subjects: dict[str, Subject]) -> Iterator[list[Case[Any]]]:
    """The details of things that may be there. No two of one turn are about the same thing."""
    details: list[Element] = [*scene.attributes, *scene.relations, *scene.counts]
    details = [each for each in details if subjects.keys() >= set(owners(each))]
    # Premises go first, and of those the ones that boxes settle for nothing. Counts come last.
    details.sort(key=lambda each: (each.kind == "count", each.role != "presumed", not is_by_boxes(each)))
    left = Counter(owner for each in details if each.kind != "count" for owner in owners(each))
    while details:
        cases: list[Case[Any]] = []
        busy, waiting = set[Subject](), []
        for element in details:
            ids = _about(element, scene)
            about = [subjects[each] for each in ids if each in subjects]
            if busy.isdisjoint([*about, *(other for each in about for other in each.others)]):
                left.subtract(owners(element))
                about[0].more_to_check = left[ids[0]] > 0
                kind: Any = Counting if isinstance(element, Count) else Case
                cases.append(kind(element, about[0].look, about[0].scale, scene, about))
            else:
                waiting.append(element)
            busy.update(about)
        yield cases
        details = waiting


def bind(case: Case[Any], seen: Observation) -> None:
    if (case.odds or 0) <= 0 or case.element.negated:
        return
    for subject, fitting in zip(case.subjects, seen.fitting, strict=False):
        # What is only asked of "the bus" does not say which bus is meant.
        if fitting and (case.element.role != "asked" or subject.thing.role == "asked"):
            subject.bound = [Instance(fitting[0].box, 1.0), *fitting[1:]]


def is_by_boxes(element: Element) -> bool:
    if isinstance(element, Attribute):
        return is_placing(element.value)
    return element.kind == "count" or (isinstance(element, Relation) and element.predicate in DIRECTIONS)


def _about(element: Element, scene: SceneGraph) -> list[str]:
    if isinstance(element, Count):
        return [element.object_id, *(each.object_id for each in scene.relations if each.id in element.among)]
    return owners(language.turned(element) if isinstance(element, Relation) else element)
