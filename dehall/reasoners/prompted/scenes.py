"""From the model's facts to a scene graph, and from a checked scene graph back to words for the model."""

import re
from typing import Any

from dehall.reasoners.prompted.replies import Fact, Facts
from dehall.reasoners.statements import holds, words_of
from dehall.state import Attribute, Count, Element, Relation, Role, SceneGraph, SceneObject, Span

_SEEN_ABSENT = 0.2
"""Below this belief, a model lists a thing to say that it is not there."""


def build_scene(
    facts: Facts, role: Role | None = None, text: str = "", within: Span | None = None, prefix: str = ""
) -> SceneGraph:
    """Give the facts fresh ids, and spans in `text`. `role` overrides theirs.

    A fact whose quote is not `within` that part of the text gets the whole part as its span.
    Raises `ValueError` for a fact that has no role or refers to nothing.
    """

    def shared(fact: Fact, new_id: str) -> dict[str, Any]:
        if not (given := role or fact.role):
            raise ValueError(f"fact {fact.id!r} has no role")
        return {
            "id": new_id,
            "role": given,
            "negated": fact.negated or (given == "seen" and fact.belief < _SEEN_ABSENT),
            "belief": fact.belief,
            "found": fact.instead if fact.instead and fact.belief <= 0.5 else None,
            "span": locate(fact.quote, text, within),
        }

    scene = SceneGraph()
    objects: dict[str, str] = {}
    filters: dict[str, str] = {}
    for number, thing in enumerate(facts.objects, 1):
        if thing.id and any(thing.id == other.id for other in facts.objects[: number - 1]):
            raise ValueError(f"two objects have the id {thing.id!r}")
        objects[thing.id] = new_id = f"{prefix}o{number}"
        objects.setdefault(thing.label, new_id)
        scene.objects.append(SceneObject(label=thing.label, **shared(thing, new_id)))
    for number, trait in enumerate(facts.attributes, 1):
        filters[trait.id] = new_id = f"{prefix}a{number}"
        owner = _resolve(trait.object_id, objects)
        scene.attributes.append(Attribute(object_id=owner, value=trait.value, **shared(trait, new_id)))
    for number, link in enumerate(facts.relations, 1):
        filters[link.id] = new_id = f"{prefix}r{number}"
        subject, other = _resolve(link.subject_id, objects), _resolve(link.object_id, objects)
        scene.relations.append(
            Relation(subject_id=subject, predicate=link.predicate, object_id=other, **shared(link, new_id))
        )
    for number, count in enumerate(facts.counts, 1):
        scene.counts.append(
            Count(
                object_id=_resolve(count.object_id, objects),
                value=count.value,
                bound=count.bound,
                among=[_resolve(each, filters) for each in count.among],
                **shared(count, f"{prefix}c{number}"),
            )
        )
    return scene


def locate(quote: str, text: str, within: Span | None) -> Span | None:
    """Where the quoted words are, as whole words if possible, in any case and spacing; else `within`."""
    start, end = within or (0, len(text))
    if words := r"\s+".join(map(re.escape, quote.split())):
        for pattern in (rf"(?<!\w){words}(?!\w)", words):
            if found := re.compile(pattern, re.IGNORECASE).search(text, start, end):
                return found.span()
    return within


def statement(scene: SceneGraph, element: Element) -> str:
    """Such as 'red car', or 'green car (instead: red)' where it does not hold."""
    words = words_of(scene, element)
    return f"{words} (instead: {element.found})" if element.found and not holds(element) else words


def findings(scene: SceneGraph) -> dict[str, list[str]]:
    """The scene's statements under true, probably true, not checked, probably false and false."""
    groups: dict[str, list[str]] = {}
    for element in scene.elements:
        lean = {True: "true", False: "false", None: "not checked"}[holds(element)]
        close = element.verdict == "unknown" and holds(element) is not None
        groups.setdefault(f"probably {lean}" if close else lean, []).append(statement(scene, element))
    return groups


def _resolve(given: str, ids: dict[str, str]) -> str:
    if given not in ids:
        raise ValueError(f"it refers to {given!r}, which is not the id of anything that it lists")
    return ids[given]
