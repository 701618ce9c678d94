"""The last stage of `check`: one verdict for the text, and the text made true."""

from dataclasses import replace

from dehall.graph.stage import Run, Update
from dehall.reasoners import Answer, Turn
from dehall.reasoners.statements import words_of
from dehall.state import SceneGraph, Verdict


def correct(run: Run) -> Update:
    """Mend what is contradicted and leave the rest word for word."""
    turn, reasoner = run.turn, run.kit.reasoner
    verdict = _verdict(turn, bool(run.state.unread))
    if verdict != "contradicted":
        return {"verdict": verdict, "corrected_text": turn.text, "summary": verdict}

    summary: str = verdict
    if turn.rejected and (said := turn.rejected.said):
        if _is_still_false(said):
            turn, summary = replace(turn, text=turn.rejected.text, scene=said, claims=[]), "more is left out"
        else:
            _withdraw(turn.scene, said)
            summary = "the unsupported replacement is left out"
    reply = reasoner.correct(turn)
    if isinstance(reply, str):
        reply = Answer(reply)
        if reply.text.strip() and reply.text != turn.text:
            reply.said = reasoner.read(replace(turn, text=reply.text, unchecked=[], can_look=False)).scene
    return {"verdict": verdict, "corrected_text": reply.text, "reply": reply, "summary": summary}


def _verdict(turn: Turn, unread: bool) -> Verdict:
    verdicts = {element.verdict for element in turn.scene.elements} | {claim.verdict for claim in turn.claims}
    if "contradicted" in verdicts:
        return "contradicted"
    return "supported" if verdicts == {"supported"} and not unread and not turn.unchecked else "unknown"


def _is_still_false(said: SceneGraph) -> bool:
    """Whether all that is wrong with a rewrite is a sentence that the matcher still disputes."""
    faults = [each for each in said.elements if each.verdict != "supported"]
    return all(e.kind == "clause" and e.verdict == "contradicted" and e.belief is None for e in faults)


def _withdraw(scene: SceneGraph, brought: SceneGraph) -> None:
    """Forget the replacements that did not hold, so that their false parts are dropped instead."""
    failed = " | ".join(words_of(brought, each) for each in brought.elements if each.verdict != "supported")
    offered = [each for each in scene.elements if each.verdict == "contradicted" and each.found]
    for each in [each for each in offered if str(each.found) in failed] or offered:
        each.found = None
