"""Elements as statements: their words, whether they hold, and when two scene graphs make the same one."""

from dehall.evidence.conflicts import meant
from dehall.state import Count, Element, SceneGraph, Verdict
from dehall.state.scene import owners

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
