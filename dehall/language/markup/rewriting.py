"""Put edits into a text so that its lists, tables, emphasis and JSON stay whole."""

import re
from bisect import bisect_right

from dehall.language.markup.blocks import Block, Layout
from dehall.state import Span

Change = tuple[int, int, str]
"""Start, end, and the words to put there."""
_NEXT_ITEM = re.compile(r"\s*,\s*")
_CLOSING = re.compile(r"\s*[\]}]")
_BLANK_LINE = re.compile(r"[ \t]*\r?\n")


def reworded(text: str, changes: list[Change], span: Span | None = None) -> str:
    """The text, or a span of it, after the changes. Of two that overlap, the earlier or wider wins."""
    at, end = span or (0, len(text))
    pieces = []
    for first, last, words in sorted(changes, key=lambda change: (change[0], -change[1])):
        if at <= first < end:
            pieces += [text[at:first], words]
            at = last
        elif first < at < last and not words:
            at = last
    return "".join([*pieces, text[at:end]])


def without(text: str, layout: Layout, emptied: list[Block]) -> list[Change]:
    """The changes that take out these blocks with their lines, rows or items, and close the gaps."""
    lines = _joined([block.whole for block in emptied if block.whole and not block.in_json])
    items = [block.whole for block in emptied if block.whole and block.in_json]
    items = _joined([(start, _past(_NEXT_ITEM, text, end)) for start, end in items])
    cuts = [_with_its_gap(text, *span) for span in lines] + [_with_its_comma(text, *span) for span in items]
    return [(start, end, "") for start, end in cuts] + _renumbered(text, layout, lines)


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    return match.end() if (match := pattern.match(text, at)) else at


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(joined.pop()[1], end)
        joined.append((start, end))
    return joined


def _with_its_gap(text: str, start: int, end: int) -> Span:
    """A paragraph takes one of the blank lines around it."""
    after_a_gap = start == 0 or text[max(start - 4, 0) : start].replace("\r", "").endswith("\n\n")
    return start, _past(_BLANK_LINE, text, end) if after_a_gap else end


def _with_its_comma(text: str, start: int, end: int) -> Span:
    """The last item takes the comma before it."""
    before = text[:start].rstrip() if _CLOSING.match(text, end) else ""
    return len(before) - 1 if before.endswith(",") else start, end


def _renumbered(text: str, layout: Layout, gone: list[Span]) -> list[Change]:
    def stays(number: Span) -> bool:
        at = bisect_right(gone, (number[0], len(text)))
        return not at or gone[at - 1][1] <= number[0]

    return [
        (*place, text[slice(*number)])
        for numbers in layout.numberings
        for place, number in zip(filter(stays, numbers), numbers, strict=False)
    ]
