"""Stage 6: answer the revised question from the verified scene and claims."""

from dehall.graph.stage import Run, Update


def answer(run: Run) -> Update:
    """Answer, and say what was not checked."""
    reply = run.kit.reasoner.answer(run.turn)
    caveat = reply.caveat or " ".join(dict.fromkeys(run.turn.unchecked))
    return {
        "answer": f"{reply.text} {caveat}".strip(),
        "confidence": reply.confidence,
        "scene_graph": reply.scene or run.turn.scene,
        "summary": "partly unchecked" if caveat else "done",
    }
