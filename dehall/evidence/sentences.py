"""A false sentence is blamed on a doubtful part, and a true one speaks for all its parts."""

from collections import defaultdict
from collections.abc import Callable, Collection

from dehall.evidence.binding import is_by_boxes
from dehall.state import Element, SceneGraph, SceneObject


def reconcile(
    scene: SceneGraph,
    costs: dict[str, float],
    decide: Callable[[Element, float], None],
    fixed: Collection[str],
) -> None:
    """No sentence speaks for the elements whose ids are `fixed`. All mentions of a thing move together."""
    mentions: dict[str, list[Element]] = defaultdict(list)
    for each in scene.elements:
        if each.by_tools is not None and each.belief is None and not each.negated:
            mentions[each.label if isinstance(each, SceneObject) else f"#{each.id}"].append(each)
    alike = {each.id: group for group in mentions.values() for each in group}
    for clause in sorted(scene.clauses, key=lambda each: each.by_tools or 0):
        if clause.by_tools is None or clause.negated:
            continue
        groups = sorted(
            (alike[key] for key in clause.parts if key in alike), key=lambda g: g[0].by_tools or 0
        )
        for part in (each for group in groups for each in group):
            own = part.by_tools or 0
            blamed = clause.verdict == "contradicted" and part in groups[0] and own < 0.5
            if blamed or (own < clause.by_tools and part.id not in fixed and not _is_refuted(part)):
                part.by_tools = min(own, clause.by_tools) if blamed else clause.by_tools
                part.evidence += [each for each in clause.evidence if each not in part.evidence]
                decide(part, costs[clause.id if blamed else part.id])


def _is_refuted(part: Element) -> bool:
    """A model agrees with most sentences, so it cannot overrule a detail's own crop or boxes."""
    leans_to_no = is_by_boxes(part) and (part.by_tools or 0) < 0.4
    return part.kind != "object" and (part.verdict == "contradicted" or leans_to_no)
