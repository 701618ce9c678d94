"""Stage 3: name what the question presumes wrongly, and revise it as little as possible."""

from langgraph.types import interrupt

from dehall import limits
from dehall.evidence.conflicts import find_conflicts
from dehall.graph.perceive import perceive
from dehall.graph.stage import Run, Update


def validate_question(run: Run) -> Update:
    """Compare the question's premises with the verified scene."""
    turn, update = run.turn, {}
    if run.asks_anew:
        update = perceive(run)
        turn.text = update["revised_question"]
        turn.scene = update["scene_graph"] = turn.verify(update["scene_graph"])
    turn.conflicts = [] if run.leaves_out("question_validation") else find_conflicts(turn.scene, turn.text)
    if not turn.conflicts:
        return update | {"conflicts": [], "revised_question": turn.text, "summary": "no conflict"}

    revised = run.kit.reasoner.revise(turn)
    summary = " ".join(conflict.message for conflict in turn.conflicts)
    if run.context.confirm_revision and revised != turn.text:
        revised = _confirm(summary, turn.text, revised)
    return update | {"conflicts": turn.conflicts, "revised_question": revised, "summary": summary}


def _confirm(problem: str, asked: str, revised: str) -> str:
    """Resume with true or 'yes' for the revision, false or 'no' for the original, or a new question."""
    reply = interrupt(
        {"message": f"{problem} Did you mean: {revised}", "question": asked, "revised_question": revised}
    )
    word = str(reply).strip().rstrip(".!").lower()
    if word in ("true", "yes", "y", "ok", ""):
        return revised
    if word in ("false", "no", "n"):
        return asked
    return limits.checked_text(reply, "question", limits.QUESTION_CHARACTERS)
