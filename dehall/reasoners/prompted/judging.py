"""Stage 5 with a chat model: judge all the claims against their passages in one call."""

from collections.abc import Sequence
from typing import Any

from dehall.reasoners.prompted.chat import Chat
from dehall.reasoners.prompted.replies import CLAIMS_AT_ONCE, Judged, Ruling, expect_numbers
from dehall.state import Claim, Source, Usage

_SOURCES_READ = 5
_ALL_PASSAGES = 7_000
"""Characters, which keeps a usual call inside a 4,096-token context."""
_SHORTEST_PASSAGE, _LONGEST_PASSAGE = 250, 1_500
_DECISIVE_PASSAGE = 600
_TITLE = 100


def judge(chat: Chat, claims: Sequence[Claim], usage: Usage) -> list[Claim]:
    """A question never has more than `CLAIMS_AT_ONCE` claims; only a long text takes several calls."""
    starts = range(0, len(claims), CLAIMS_AT_ONCE)
    return [each for start in starts for each in _judge(chat, claims[start : start + CLAIMS_AT_ONCE], usage)]


def claim_finding(claim: Claim) -> dict[str, Any]:
    """A claim's verdict, with the passage that decided it."""
    finding: dict[str, Any] = {"text": claim.text, "verdict": claim.verdict}
    if claim.verdict != "unknown" and claim.evidence:
        finding["source"] = _passage(claim.evidence[0], _DECISIVE_PASSAGE)
    return finding


def _passage(source: Source, characters: int) -> dict[str, str]:
    return {"title": source.title[:_TITLE], "text": source.text[:characters]}


def _judge(chat: Chat, claims: Sequence[Claim], usage: Usage) -> list[Claim]:
    count = sum(len(claim.evidence[:_SOURCES_READ]) for claim in claims)
    room = min(max(_ALL_PASSAGES // max(count, 1), _SHORTEST_PASSAGE), _LONGEST_PASSAGE)
    listed: list[dict[str, Any]] = [
        {
            "claim": number,
            "text": claim.text,
            "sources": [
                {"source": place} | _passage(source, room)
                for place, source in enumerate(claim.evidence[:_SOURCES_READ], 1)
            ],
        }
        for number, claim in enumerate(claims, 1)
    ]

    def accept(reply: Judged) -> list[Claim]:
        expect_numbers([each.claim for each in reply.verdicts], [each["claim"] for each in listed], "claim")
        rulings = sorted(reply.verdicts, key=lambda each: each.claim)
        return [_ruled(claim, ruling) for claim, ruling in zip(claims, rulings, strict=True)]

    return chat.ask("verify_claims", {"claims": listed}, Judged, accept, usage)


def _ruled(claim: Claim, ruling: Ruling) -> Claim:
    sources = list(claim.evidence)
    if ruling.verdict != "unknown":
        if not 1 <= ruling.source <= len(sources[:_SOURCES_READ]):
            raise ValueError(f"claim {ruling.claim} is {ruling.verdict} but names none of its sources")
        sources.insert(0, sources.pop(ruling.source - 1).model_copy(update={"score": ruling.confidence}))
    return claim.model_copy(
        update={"verdict": ruling.verdict, "confidence": ruling.confidence, "evidence": sources}
    )
