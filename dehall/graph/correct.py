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

    if turn.rejected and turn.rejected.said:
        _withdraw(turn.scene, turn.rejected.said)
    reply = reasoner.correct(turn)
    if isinstance(reply, str):
        reply = Answer(reply)
        if reply.text.strip() and reply.text != turn.text:
            reply.said = reasoner.read(replace(turn, text=reply.text, unchecked=[], can_look=False)).scene
    summary = "the unsupported replacement is left out" if turn.rejected else verdict
    return {"verdict": verdict, "corrected_text": reply.text, "reply": reply, "summary": summary}


def _verdict(turn: Turn, unread: bool) -> Verdict:
    verdicts = {element.verdict for element in turn.scene.elements} | {claim.verdict for claim in turn.claims}
    if "contradicted" in verdicts:
        return "contradicted"
    return "supported" if verdicts == {"supported"} and not unread and not turn.unchecked else "unknown"


def _withdraw(scene: SceneGraph, brought: SceneGraph) -> None:
    """Forget the replacements that did not hold, so that their false parts are dropped instead."""
    failed = " | ".join(words_of(brought, each) for each in brought.elements if each.verdict != "supported")
    offered = [each for each in scene.elements if each.verdict == "contradicted" and each.found]
    for each in [each for each in offered if str(each.found) in failed] or offered:
        each.found = None
