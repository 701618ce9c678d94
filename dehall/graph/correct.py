"""The last stage of `check`: one verdict for the text, and the text made true."""

from dehall.graph.stage import Run, Update
from dehall.state import Verdict


def correct(run: Run) -> Update:
    """Mend what is contradicted and leave the rest word for word."""
    turn = run.turn
    verdicts = {element.verdict for element in turn.scene.elements} | {claim.verdict for claim in turn.claims}
    verdict: Verdict = "unknown"
    if "contradicted" in verdicts:
        verdict = "contradicted"
    elif verdicts == {"supported"} and not turn.unchecked:
        verdict = "supported"
    corrected = run.kit.reasoner.correct(turn) if verdict == "contradicted" else turn.text
    return {"verdict": verdict, "corrected_text": corrected, "summary": verdict}
