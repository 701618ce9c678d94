"""Stage 5: search for each claim and for the question that it answers, and judge it by what was found."""

from dehall.evidence.claims import check_claims, note_unchecked
from dehall.evidence.lookup import Lookup
from dehall.graph.stage import Run, Update, tally


def verify_claims(run: Run) -> Update:
    """Give each claim a verdict, with its sources."""
    turn, kit = run.turn, run.kit
    asked = [claim for claim in turn.claims if claim.question and kit.search and kit.judge]
    others = [claim for claim in turn.claims if claim not in asked]
    claims = check_claims(others, kit.search, kit.judge, turn.usage, turn.unchecked)
    if asked and kit.search and kit.judge:
        lookup = Lookup(run.verifier, kit.search, kit.judge, kit.extractor)
        answered = [each for claim in asked for each in lookup.answer(claim)]
        note_unchecked(answered, turn.usage, turn.unchecked)
        claims = answered + claims
    return {"claims": claims, "summary": tally([claim.verdict for claim in claims], "no claims")}
