"""Someone may edit the state between two stages. What was made from the old values is then outdated."""

import hashlib

from dehall import limits
from dehall.state import Evidence, SceneGraph, Stage
from dehall.state.graph_state import Basis, State

_CERTAIN = 0.999


def basis(question: str, revised_question: str, scene: SceneGraph, *, judged: bool = False) -> Basis:
    """What a stage leaves behind, for the later ones to compare with."""
    verdicts = _digest([(each.verdict, each.found) for each in scene.elements]) if judged else None
    return Basis(
        question=question, revised_question=revised_question, elements=_elements(scene), verdicts=verdicts
    )


def wording(state: State) -> str:
    """The question to work on: the revised one, unless only the original has been edited since."""
    was = state.basis
    anew = was and was.question != state.question and was.revised_question == state.revised_question
    return limits.checked_text(
        state.question if anew else state.revised_question, "question", limits.TEXT_CHARACTERS
    )


def reworded(state: State) -> bool:
    was = state.basis
    return bool(was and (was.question != state.question or was.revised_question != state.revised_question))


def rebuilt(state: State) -> bool:
    """Whether the scene graph has other elements now."""
    return state.basis is not None and state.basis.elements != _elements(state.scene_graph)


def asks_anew(state: State) -> bool:
    """Whether the question was edited, and the scene graph was not edited to match."""
    return reworded(state) and not rebuilt(state)


def outdated(state: State, stages: frozenset[Stage]) -> Stage | None:
    """The first stage that must run again after an edit."""
    if asks_anew(state) and "perceive" in stages:
        return "perceive"
    now = basis(state.question, state.revised_question, state.scene_graph, judged=True)
    return "validate_question" if state.basis and state.basis.verdicts and state.basis != now else None


def with_edited_verdicts(scene: SceneGraph) -> SceneGraph:
    """A verdict that goes against its probability was set by hand, and the probability follows it."""
    scene = scene.model_copy(deep=True)
    for each in scene.elements:
        fits = each.verdict == "supported"
        if each.verdict != "unknown" and (each.probability is None or (each.probability > 0.5) != fits):
            each.probability, each.confidence = _CERTAIN if fits else 0.001, _CERTAIN
            each.by_tools, each.belief = _CERTAIN if fits != each.negated else 0.001, None
            each.evidence.append(Evidence(tool="edit", note=f"set to {each.verdict} between two stages"))
    return scene


def _elements(scene: SceneGraph) -> str:
    return _digest([scene.describe(each) for each in scene.elements])


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
