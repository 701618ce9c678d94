"""From the model's facts to a scene graph, and from a checked scene graph back to words for the model."""

import re
from typing import Any

from dehall import language
from dehall.reasoners.prompted.replies import Fact, Facts
from dehall.reasoners.statements import holds, is_moot, words_of
from dehall.state import (
    Attribute,
    Clause,
    Count,
    Element,
    Relation,
    Role,
    SceneGraph,
    SceneObject,
    Span,
    Writing,
)

_SEEN_ABSENT = 0.2
"""Below this belief, a model lists a thing to say that it is not there."""
_BEST_GUESS = 0.55
"""Among many numbers or colours even the likeliest may be under even odds, but it is the model's view."""


def build_scene(
    facts: Facts, role: Role | None = None, text: str = "", within: Span | None = None, prefix: str = ""
) -> SceneGraph:
    """Give the facts fresh ids, and spans in `text`. `role` overrides theirs.

    A fact whose words are not `within` that part of the text gets the whole part as its span.
    Raises `ValueError` for a fact that has no role or refers to nothing.
    """

    def shared(fact: Fact, new_id: str, *wordings: str) -> dict[str, Any]:
        if not (given := role or fact.role):
            raise ValueError(f"fact {fact.id!r} has no role")
        negated = fact.negated or (given == "seen" and fact.belief < _SEEN_ABSENT)
        belief = max(fact.belief, _BEST_GUESS) if given == "seen" and not negated else fact.belief
        places = (span for words in (fact.quote, *wordings) if (span := locate(words, text, within)))
        return {
            "id": new_id,
            "role": given,
            "negated": negated,
            "belief": belief,
            "found": fact.instead if fact.instead and belief <= 0.5 else None,
            # What the model sees for itself is in the answer, and not in the question.
            "span": next(places, within) if role or given != "seen" else None,
        }

    scene = SceneGraph()
    objects: dict[str, str] = {}
    filters: dict[str, str] = {}
    for number, thing in enumerate(facts.objects, 1):
        if thing.id and any(thing.id == other.id for other in facts.objects[: number - 1]):
            raise ValueError(f"two objects have the id {thing.id!r}")
        others = [_resolve(each, objects) for each in thing.other_than]
        objects[thing.id] = new_id = f"{prefix}o{number}"
        objects.setdefault(thing.label, new_id)
        known = shared(thing, new_id, thing.label, language.plural(thing.label))
        scene.objects.append(SceneObject(label=thing.label, other_than=others, **known))
    for number, trait in enumerate(facts.attributes, 1):
        filters[trait.id] = new_id = f"{prefix}a{number}"
        known = shared(trait, new_id, trait.value)
        scene.attributes.append(
            Attribute(object_id=_resolve(trait.object_id, objects), value=trait.value, **known)
        )
    for number, link in enumerate(facts.relations, 1):
        filters[link.id] = new_id = f"{prefix}r{number}"
        subject, other = _resolve(link.subject_id, objects), _resolve(link.object_id, objects)
        known = shared(link, new_id, link.predicate)
        scene.relations.append(
            Relation(subject_id=subject, predicate=link.predicate, object_id=other, **known)
        )
    for number, count in enumerate(facts.counts, 1):
        scene.counts.append(
            Count(
                object_id=_resolve(count.object_id, objects),
                value=count.value,
                bound=count.bound,
                among=[_resolve(each, filters) for each in count.among],
                **shared(count, f"{prefix}c{number}", language.number_word(count.value), str(count.value)),
            )
        )
    for number, printed in enumerate(facts.writings, 1):
        known = shared(printed, f"{prefix}w{number}", printed.text)
        scene.writings.append(Writing(text=printed.text, label=printed.label, **known))
    for number, rest in enumerate(facts.others, 1):
        known = shared(rest, f"{prefix}x{number}", rest.text.rstrip("."))
        scene.clauses.append(Clause(text=rest.text, rest=[rest.text.rstrip(".")], **known))
    return scene


def locate(quote: str, text: str, within: Span | None = None) -> Span | None:
    """Where the words are, as whole words, in any case and spacing. Chinese has no gaps between words."""
    start, end = within or (0, len(text))
    if not (words := r"\s+".join(map(re.escape, quote.split()))):
        return None
    pattern = re.compile(rf"(?<![a-z0-9]){words}(?![a-z0-9])", re.IGNORECASE)
    return found.span() if (found := pattern.search(text, start, end)) else None


def statement(scene: SceneGraph, element: Element) -> str:
    """Such as 'red car', or 'green car (instead: red)' where it does not hold."""
    words = words_of(scene, element)
    return f"{words} (instead: {element.found})" if element.found and not holds(element) else words


def findings(scene: SceneGraph) -> dict[str, list[str]]:
    """The scene's statements under true, probably true, not checked, probably false and false."""
    groups: dict[str, list[str]] = {}
    for element in scene.elements:
        if not is_moot(scene, element):
            lean = {True: "true", False: "false", None: "not checked"}[holds(element)]
            close = element.verdict == "unknown" and holds(element) is not None
            groups.setdefault(f"probably {lean}" if close else lean, []).append(statement(scene, element))
    return groups


def _resolve(given: str, ids: dict[str, str]) -> str:
    if given not in ids:
        raise ValueError(f"it refers to {given!r}, which is not the id of anything that it lists")
    return ids[given]
