"""Elements as statements: their words, whether they hold, and when two scene graphs make the same one."""

from collections.abc import Sequence

from dehall.evidence.conflicts import meant
from dehall.language import join_words
from dehall.state import Box, Clause, Count, Element, SceneGraph, SceneObject, Verdict, Writing
from dehall.state.scene import owners

DECISIVE = 0.85
"""How sure the tools must be that a chat model is wrong, for it to be worth a call or a caveat."""
_OPPOSITE: dict[Verdict, Verdict] = {
    "supported": "contradicted",
    "contradicted": "supported",
    "unknown": "unknown",
}


def holds(element: Element) -> bool | None:
    """Whether its words fit the photo, by the verdict or else by the way that a close call leans."""
    if isinstance(element, Count) and element.role == "seen" and element.found == str(element.value):
        return not element.negated  # Among many, even the likeliest number is under even odds.
    if element.verdict != "unknown":
        return element.verdict == "supported"
    return None if element.probability in (None, 0.5) else (element.probability or 0) > 0.5


def disputed(scene: SceneGraph | None) -> list[Element]:
    elements = scene.elements if scene else []
    return [each for each in elements if each.verdict == "contradicted" and not holds(each)]


def is_moot(scene: SceneGraph, element: Element) -> bool:
    """Whether it is said of something that is not there, and has nothing in its place."""
    things = [scene.object(owner) for owner in owners(element)]
    return any(holds(thing) == thing.negated and meant(thing) == thing.label for thing in things)


def believed(element: Element) -> bool:
    """Whether the chat model takes its words to fit."""
    return element.role == "seen" or ((element.belief or 0) >= 0.5) != element.negated


def dissent(element: Element) -> float:
    """The tools' probability that the chat model is wrong about it."""
    if element.belief is None or element.by_tools is None:
        return 0
    if isinstance(element, Count) and element.belief >= 0.5 and element.found == str(element.value):
        return 0
    return 1 - element.by_tools if element.belief >= 0.5 else element.by_tools


def unconfirmed(scene: SceneGraph, elements: Sequence[Element]) -> list[str]:
    """A caveat on those that were looked for, and that the tools left open or came down against."""
    against = [
        each for each in elements if dissent(each) >= DECISIVE and holds(each) in (believed(each), None)
    ]
    unsure = [
        e for e in elements if e.verdict == "unknown" and e.probability is not None and e not in against
    ]
    notes = {"The tools disagree with the model about": against, "The checks could not confirm": unsure}
    return [
        f"{start} {join_words(list(dict.fromkeys(f'“{_plainly(scene, each)}”' for each in some)))}."
        for start, some in notes.items()
        if some
    ]


def boxes_of(scene: SceneGraph, element: Element) -> list[Box]:
    """Where the tools looked for it: every box for a count, and otherwise the best of each thing."""
    if isinstance(element, Writing):
        return element.boxes or [line.box for line in element.read]
    things = [element] if isinstance(element, SceneObject) else map(scene.object, owners(element))
    # A thing that was ruled out has no box, but its best candidate is still in the evidence.
    found = [thing.boxes or _candidates(thing) for thing in things]
    return [box for boxes in found for box in (boxes if isinstance(element, Count) else boxes[:1])]


def _candidates(thing: SceneObject) -> list[Box]:
    boxed = [each for each in thing.evidence if each.boxes and each.tool in ("detector", "finder")]
    return max(boxed, key=lambda each: each.score or 0).boxes[:1] if boxed else []


def _plainly(scene: SceneGraph, element: Element) -> str:
    if isinstance(element, Writing | Clause):
        return element.text.rstrip(".") or scene.describe(element)
    return words_of(scene, element.model_copy(update={"negated": False}))


def words_of(scene: SceneGraph, element: Element) -> str:
    """Such as 'red car'. What is said of an absent object was checked on the one that is there instead."""
    things = [scene.object(owner) for owner in owners(element)]
    named = [thing.model_copy(update={"label": meant(thing)}) for thing in things]
    words = (SceneGraph.model_construct(objects=named) if named else scene).describe(element)
    if isinstance(element, Count) and element.among:
        details = [*scene.attributes, *scene.relations]
        words += f" [{', '.join(sorted({words_of(scene, e) for e in details if e.id in element.among}))}]"
    return words


def repeats(said: SceneGraph, *checked: SceneGraph | None) -> dict[str, Element]:
    """By id, the elements of `said` that were checked before, each with its earlier self.

    'The blue bus' may have held for one bus and not for another. A repeat gets the benefit of the doubt.
    """
    known = [(scene, each) for scene in checked if scene for each in scene.elements]
    known.sort(key=lambda pair: (pair[1].verdict == "contradicted") == pair[1].negated)
    earlier = {_identity(scene, each): each for scene, each in known}
    return {each.id: earlier[key] for each in said.elements if (key := _identity(said, each)) in earlier}


def uphold(element: Element, before: Element) -> None:
    """Give a repeat its earlier verdict, so that a model cannot overturn one by insisting."""
    for name in ("verdict", "probability", "confidence", "by_tools", "evidence", "found"):
        setattr(element, name, getattr(before, name))
    if element.negated != before.negated:
        element.verdict = _OPPOSITE[before.verdict]
        element.probability = None if before.probability is None else round(1 - before.probability, 3)


def _identity(scene: SceneGraph, element: Element) -> tuple[str, str]:
    return element.kind, words_of(scene, element.model_copy(update={"negated": False}))
