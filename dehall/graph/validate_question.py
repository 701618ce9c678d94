"""Stage 3: name what the question presumes wrongly, and revise it as little as possible."""

from langgraph.types import interrupt

from dehall import limits
from dehall.errors import InputError
from dehall.evidence.conflicts import find_conflicts
from dehall.graph import edits
from dehall.graph.draft import NO_DRAFT
from dehall.graph.stage import Run, Update


def validate_question(run: Run) -> Update:
    """Compare the question's premises with the verified scene."""
    state, turn = run.state, run.turn
    if edits.asks_anew(state):
        return {"summary": "the question was edited"}
    if state.basis and not edits.reworded(state):
        turn.text = turn.question  # If this stage has run before, its revision is outdated.
    turn.conflicts = find_conflicts(turn.scene, turn.text)
    summary = " ".join(conflict.message for conflict in turn.conflicts)
    offered = chosen = run.kit.reasoner.revise(turn) if turn.conflicts else turn.text
    if run.context.confirm_revision and offered != turn.text:
        chosen = _confirm(summary, turn.text, offered)
    # A question of the user's own is left to look like an edit, so that it is perceived in its turn.
    settled = chosen if chosen == turn.text else offered
    return NO_DRAFT | {
        "scene_graph": turn.scene,
        "conflicts": turn.conflicts,
        "perceived": turn.text,
        "revised_question": chosen,
        "draft": turn.draft,
        "basis": edits.basis(state.question, settled, turn.scene, judged=True),
        "summary": summary or "no conflict",
    }


def _confirm(problem: str, asked: str, revised: str) -> str:
    """Resume with true or 'yes' for the revision, false or 'no' for the original, or a new question."""
    offer = {"message": f"{problem} Did you mean: {revised}", "question": asked, "revised_question": revised}
    # A resume value is stored and replayed, so raising on a bad one would raise on every later resume too.
    while True:
        reply = interrupt(offer)
        word = str(reply).strip().rstrip(".!").lower()
        if word in ("true", "yes", "y", "ok", ""):
            return revised
        if word in ("false", "no", "n"):
            return asked
        try:
            return limits.checked_text(reply, "question", limits.QUESTION_CHARACTERS)
        except InputError as error:
            offer = offer | {"error": f"{error} Resume with 'yes', 'no' or a new question."}
