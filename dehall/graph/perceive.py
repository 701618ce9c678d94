"""Stage 1: the partial scene graph that the question or text needs."""

from dehall import limits
from dehall.errors import LimitError
from dehall.graph.stage import Run, Update, basis
from dehall.reasoners import Perception

_LISTED = 8


def perceive(run: Run) -> Update:
    """Find what the question presumes and asks about."""
    seen = Perception(needs_knowledge=True)
    if not run.leaves_out("perception"):
        seen = run.kit.reasoner.perceive(run.turn)
    question = seen.question or run.turn.text
    return _update(run, seen) | {
        "revised_question": question,
        "draft_basis": basis(question, seen.scene),
        "history": [],
        "draft": seen.draft,
        "needs_knowledge": (seen.needs_knowledge or bool(seen.claims)) and not run.leaves_out("commonsense"),
    }


def perceive_text(run: Run) -> Update:
    """Find what the text states."""
    return _update(run, Perception() if run.leaves_out("perception") else run.kit.reasoner.read(run.turn))


def _update(run: Run, seen: Perception) -> Update:
    elements = seen.scene.elements
    if len(elements) > limits.SCENE_ELEMENTS:
        raise LimitError(
            f"There are {len(elements):,} things to check; the limit is {limits.SCENE_ELEMENTS:,}."
        )
    listed = ", ".join(seen.scene.describe(element) for element in elements[:_LISTED])
    more = f" and {len(elements) - _LISTED} more" if len(elements) > _LISTED else ""
    return {
        "scene_graph": seen.scene,
        "claims": [] if run.leaves_out("commonsense") else seen.claims,
        "summary": listed + more or "nothing to look for",
    }
