"""A text in stretches: marked with its findings, or with what a correction changed."""

import re
import string
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from rapidfuzz.distance import Levenshtein

from dehall.views.findings import GRAVITY, Finding

Stretch = tuple[str, int | None]
"""Words, and the place in the list of the finding that they belong to."""
Change = tuple[Literal["same", "del", "ins"], str]

# Chinese and Japanese have no spaces, so each of their characters is a word.
_WORD = re.compile(r"[^\W\u3040-\u9fff]+\s*|\S\s*|\s+")
_BETWEEN_WORDS = string.whitespace + ".,;:"


def marked(text: str, findings: Sequence[Finding]) -> list[Stretch]:
    """Stretches that join to the text. Where spans overlap the shorter shows, but nothing hides a fault."""
    owners: list[int | None] = [None] * len(text)
    spans = [(slice(*span), number) for number, finding in enumerate(findings) for span in finding.spans]

    def paint(span: slice, number: int) -> None:
        owners[span] = [number] * len(text[span])

    def rank(placed: tuple[slice, int]) -> tuple[bool, int, int]:
        span, status = placed[0], findings[placed[1]].status
        return status == "unread", span.start - span.stop, GRAVITY[status]

    for span, number in sorted(spans, key=rank):
        paint(span, number)
    for span, number in reversed(spans):
        pairs = zip(owners[span], text[span], strict=True)
        showing = {
            findings[owner].status for owner, letter in pairs if owner is not None and letter.isalnum()
        }
        status = findings[number].status
        if status not in showing and (status == "contradicted" or showing == {"supported"}):
            paint(span, number)

    stretches: list[Stretch] = []
    for owner, run in groupby(zip(owners, text, strict=True), key=lambda pair: pair[0]):
        whole = "".join(letter for _, letter in run)
        if owner is None or whole.isspace() or not whole.strip(_BETWEEN_WORDS):
            stretches.append((whole, None))
        else:
            before, words, after = whole.partition(whole.strip())
            stretches += [(before, None), (words, owner), (after, None)]
    return [stretch for stretch in stretches if stretch[0]]


def changes(before: str, after: str) -> list[Change]:
    """A diff by words. `same` and `ins` join to `after`; each changed phrase is one `del` and one `ins`."""
    old, new = _WORD.findall(before), _WORD.findall(after)
    steps = Levenshtein.opcodes([word.strip() for word in old], [word.strip() for word in new])
    runs: list[Change] = []
    for same, group in groupby(steps, key=lambda step: step.tag == "equal"):
        first, *others = group
        last = others[-1] if others else first
        was, now = (
            "".join(old[first.src_start : last.src_end]),
            "".join(new[first.dest_start : last.dest_end]),
        )
        if same:
            runs.append(("same", now))
        elif now:
            runs += [("del", was.rstrip()), ("ins", now.rstrip()), ("same", now[len(now.rstrip()) :])]
        else:  # The space before these words may have gone with them.
            spaced = (
                first.src_start and old[first.src_start - 1][-1].isspace() and not runs[-1][1][-1].isspace()
            )
            runs.append(("del", f" {was}" if spaced else was))
    return [run for run in runs if run[1]]
