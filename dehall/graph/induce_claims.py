"""Stage 4: the commonsense claims that the answer needs."""

from dehall.graph.stage import Run, Update


def induce_claims(run: Run) -> Update:
    """Ask for the outside knowledge that the revised question needs."""
    turn = run.turn
    # Claims from perception were made for the question as asked, so a conflict outdates them.
    claims = turn.claims if turn.claims and not turn.conflicts else run.kit.reasoner.induce_claims(turn)
    return {"claims": claims, "summary": " ".join(claim.text for claim in claims) or "none needed"}
