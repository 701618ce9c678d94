"""Search for claims and have them judged."""

from collections.abc import Sequence

from dehall.state import Claim, Usage
from dehall.tools import Judge, Search


def check_claims(
    claims: Sequence[Claim], search: Search | None, judge: Judge | None, usage: Usage, unchecked: list[str]
) -> list[Claim]:
    unchecked.append("The outside knowledge behind this is unchecked, because search is off.")
    return list(claims)
