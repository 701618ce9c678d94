"""Cut a text in any language into sentences, markup and all, and replace some of them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dehall.language.words.grammar import PREDICATES, TAGS
from dehall.state import Span

QUOTATION = r"""(?:(?<=[\w,:]\ )|(?<=[\w,:]\ \ \ ))
    (?:"[^"\n]{1,200}"|“[^”\n]{1,200}”|['‘][^'’\n]{1,60}['’](?!\w))"""
"""Inside a sentence, perhaps after blanked-out emphasis. For a verbose pattern."""
ABBREVIATION = r"""(?i:\b(?:mr|mrs|ms|dr|st|mt|vs|e\.g|i\.e|u\.s)\. | \bno\.(?=\ of\ (?!course))
    | \b(?:t\.v|[ap]\.m)\b(?:\.(?=\ (?-i:[a-z])|\?))?)"""
_MARK = re.compile(
    rf"""(?P<quote>{QUOTATION}) | {ABBREVIATION} | https?://\S*[^\s.!?] | (?m:^)\ {{0,8}}\d{{1,3}}\.\ (?=\S)
      | (?P<stop> (?<![.!?…])[.!?…]++["')”’*_]*+(?=\s|\Z)
          | (?<=[a-z])(?:\.(?=[A-Z][a-z ])|[!?](?=\w)) | [。！？]+ )
      | (?P<line>\n)""",
    re.VERBOSE,
)
_PIECE = re.compile(r"\S(?:.{0,479}(?=\s|\Z)|.{479})", re.DOTALL)
"""Run-on text is cut, at a space if it has one. So every look-ahead is short, and the analysis linear."""
_FULL_LINE = 40


def sentences(text: str) -> list[Span]:
    return [
        (piece.start(), piece.start() + len(piece[0].rstrip()))
        for start, end in pairwise([0, *_ends(text), len(text)])
        for piece in _PIECE.finditer(text, start, end)
    ]


def _ends(text: str) -> Iterator[int]:
    for mark in _MARK.finditer(text):
        end = mark.end()
        after = text[end : end + 20].lstrip(" ").partition(" ")[0]
        goes_on = (
            after in PREDICATES or TAGS.get(after) in ("CONJ", "PREP", "SUB", "BE") or after[:1] in ",.;)"
        )
        closes = mark["quote"] and mark[0][-2] in ".!?" and not goes_on
        wraps = mark["line"] and after[:1].islower() and _wraps(text, mark.start())
        if mark["stop"] or closes or (mark["line"] and not wraps):
            yield end


def _wraps(text: str, at: int) -> bool:
    """Whether the line that ends here is full, or stops where no sentence could."""
    line = text[max(at - _FULL_LINE, 0) : at].rpartition("\n")[2]
    last = "".join(line.lower().split()[-1:])
    return len(line) == _FULL_LINE or last in TAGS or last in PREDICATES or last.endswith(",")


def splice(text: str, rewrites: list[tuple[Span, str]]) -> str:
    """Put each rewrite in its span. An empty one also takes the lesser of the gaps on its two sides."""
    for (start, end), words in sorted(rewrites, reverse=True):
        head, tail = text[:start], text[end:]
        if not words:
            gaps = (head[len(head.rstrip()) :], tail[: len(tail) - len(tail.lstrip())])
            head, tail = head.rstrip(), tail.lstrip()
            if head:
                words = max(gaps, key=lambda gap: gap.count("\n")) if tail else gaps[1]
        text = head + words + tail
    return text
