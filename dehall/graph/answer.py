"""Stage 6: give the answer, its confidence, and what was not checked."""

from dehall.graph.caveats import unread_notes
from dehall.graph.edits import outdated
from dehall.graph.stage import Run, Update
from dehall.graph.verify_draft import without
from dehall.language.sentences import sentences
from dehall.reasoners import Answer, Translates
from dehall.reasoners.statements import disputed, unconfirmed
from dehall.state import Element, SceneGraph


def answer(run: Run) -> Update:
    """Give the verified draft, and say what was not checked."""
    turn, reply = run.turn, run.state.reply
    if (stage := outdated(run.state, run.stages)) or reply is None:
        return {"goto": stage or "draft"}
    said = reply.said or SceneGraph()
    text, kept = _undisputed(reply, said)
    translated = len(turn.unchecked) if reply.caveat else 0
    turn.unchecked += reply.unchecked
    if kept is not None:
        turn.unchecked += unread_notes(reply.text, reply.unread) + unconfirmed(said, kept)
    notes = [line for line in dict.fromkeys(turn.unchecked) if line not in turn.unchecked[:translated]]
    caveat = " ".join(filter(None, [reply.caveat, *notes]))
    opening = reply.opening
    text += "." if caveat and text[-1:].isalnum() else ""
    if (opening or caveat) and isinstance(run.kit.reasoner, Translates):
        english = list(filter(None, [opening, caveat]))
        translations = dict(zip(english, run.kit.reasoner.translate(turn, english), strict=True))
        opening, caveat = translations.get(opening, ""), translations.get(caveat, "")

    chances = [reply.confidence, *(each.probability for each in kept or ())]
    measured = [chance for chance in chances if chance is not None]
    whole = kept is not None and len(measured) == len(chances) and not reply.unread
    scene = (reply.scene or turn.scene).with_seen(said)
    return {
        "answer": " ".join(filter(None, [opening, text, caveat])).strip(),
        "confidence": round(min(measured), 3) if whole else None,
        "scene_graph": scene.with_seen(turn.rejected.said) if turn.rejected and turn.rejected.said else scene,
        "summary": "partly unchecked" if caveat else "done",
    }


def _undisputed(reply: Answer, said: SceneGraph) -> tuple[str, list[Element] | None]:
    """The draft less its disputed sentences, and what it still says. Without the first, it is no answer."""
    if not (faults := disputed(said)):
        return reply.text, said.elements
    text = without(reply.text, faults)
    if text and text.startswith(reply.text[slice(*sentences(reply.text)[0])]):
        return text, [each for each in said.elements if each not in faults]
    names = ", ".join(said.describe(each) for each in faults)
    return f"I cannot tell, because the checks dispute what the model saw: {names}.", None
