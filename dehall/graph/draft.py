"""Stage 6: write an answer from the verified scene and claims."""

from dataclasses import replace

from dehall.graph.edits import outdated
from dehall.graph.stage import Run, Update, listed
from dehall.reasoners import Answer, Needs

NO_DRAFT: Update = {"reply": None, "rejected": None, "fetched": None, "looks": 0}


def draft(run: Run) -> Update:
    """Write the answer, or say what the tools must fetch first."""
    if outdated(run.state, run.stages):
        return {"reply": Answer(""), "summary": "outdated by an edit"}
    turn = replace(run.turn, unchecked=list(run.turn.unchecked))
    reply = run.kit.reasoner.answer(turn)
    added = [line for line in turn.unchecked if line not in run.turn.unchecked]
    needs = reply.needs if turn.can_look else Needs()
    reply = replace(reply, unchecked=[*reply.unchecked, *added], needs=needs)
    # Events reach the user, so they never hold the words of a draft that is yet to be checked.
    named = reply.said and listed(reply.said)
    return {
        "reply": reply,
        "summary": _wanted(needs) if needs else f"to check: {named}" if named else "written",
    }


def _wanted(needs: Needs) -> str:
    parts = [needs.scene and listed(needs.scene), needs.locate and "boxes", needs.survey and "what is there"]
    return "first needs a look at: " + "; ".join(str(each) for each in parts if each)
