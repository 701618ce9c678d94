"""Stage 5: search for each claim, in parallel, and judge it against what was found."""

from dehall.evidence.claims import check_claims
from dehall.graph.stage import Run, Update, tally


def verify_claims(run: Run) -> Update:
    """Give each claim a verdict, with its sources."""
    turn = run.turn
    claims = check_claims(turn.claims, run.kit.search, run.kit.judge, turn.usage, turn.unchecked)
    return {"claims": claims, "summary": tally([claim.verdict for claim in claims], "no claims")}
