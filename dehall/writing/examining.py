"""Read a picture for one element, and look closer before disputing it or repeating what is doubtful."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median

from dehall.state import Box, Writing
from dehall.writing.comparing import Comparison, compare
from dehall.writing.layout import Cell, Page
from dehall.writing.lines import LEGIBLE, SURE, Line, around, share_in
from dehall.writing.matching import IsWord, fold

Read = Callable[[Box | None], list[Line]]

_ZOOMS = 4
_SMALLEST = 12
"""The height in pixels below which a line is read only with luck."""
_LARGE = 4_000_000
"""In a picture of more pixels, one look may miss the smallest lines."""


def examine(writing: Writing, read: Read, size: tuple[int, int], is_word: IsWord) -> Comparison:
    """The comparison that stands after any closer look."""
    page = Page(read(None), size[0])
    first = compare(writing, page, is_word)
    if first.outcome == "absent" and size[0] * size[1] > _LARGE and max(size) < 3 * min(size):
        page = Page(
            _surest([*page.lines, *(line for part in _quarters(size) for line in read(part))]), size[0]
        )
        first = compare(writing, page, is_word)
    if first.outcome == "read" and first.sureness >= (LEGIBLE if writing.text else SURE):
        return first
    if not writing.text:
        doubtful = [cell for cell in first.cells if cell.line.sureness() < SURE]
        return compare(writing, _zoomed(page, doubtful, read, size, keep_surer=True), is_word)

    doubtful = list(first.cells) if first.cells and first.outcome != "absent" else page.illegible
    second = compare(writing, _zoomed(page, doubtful, read, size, keep_surer=False), is_word)
    if second.outcome in ("read", "nearly"):
        return (
            _split(first, second)
            if first.outcome == "other"
            else first
            if first.outcome == "read"
            else second
        )
    if first.outcome == "other" and max(first.sureness, second.sureness) < LEGIBLE:
        return Comparison("unclear", "what is written there is too hard to read", first.cells)
    if first.outcome == "other" and fold(first.found or "") != fold(second.found or ""):
        return replace(first, found=None, sureness=min(first.sureness, second.sureness))
    if first.outcome == second.outcome == "other" and second.sureness > first.sureness:
        return second  # Both looks read the same, and the surer one speaks for them.
    if first.outcome == "absent" and second.outcome == "unclear" and second.cells:
        return second
    if first.outcome == "absent" and _is_hard_to_read(page):
        return Comparison("unclear", "some of the writing is too small or blurred to read", page.illegible)
    return first


def _is_hard_to_read(page: Page) -> bool:
    """Whether words could well be there and not have been read."""
    tiny = median(cell.line.size for cell in page.cells) < _SMALLEST or page.width < 12 * _SMALLEST
    return tiny or 2 * len(page.illegible) >= len(page.legible)


def _split(first: Comparison, second: Comparison) -> Comparison:
    """Two looks disagree. The closer one counts only if it is much the surer."""
    if second.outcome == "read" and second.sureness > first.sureness + 0.05:
        return second
    return Comparison("unclear", f"read as “{first.found}”, then as “{second.found}”", first.cells)


def _zoomed(page: Page, cells: Sequence[Cell], read: Read, size: tuple[int, int], keep_surer: bool) -> Page:
    """The page with these lines read again."""
    if not cells:
        return page
    lines = list(page.lines)
    for line in sorted((cell.line for cell in cells), key=Line.sureness)[:_ZOOMS]:
        left, top, right, bottom = line.box
        pad = round(line.size)
        box = max(0, left - pad), max(0, top - pad), min(size[0], right + pad), min(size[1], bottom + pad)
        again = [new for new in read(box) if share_in(new.box, line.box) > 0.6 and _same_run(new, line)]
        whole = len(fold("".join(new.text for new in again))) >= len(fold(line.text)) - 1
        if again and (not keep_surer or (whole and min(map(Line.sureness, again)) > line.sureness())):
            lines = [each for each in lines if each is not line] + again
    return Page(_surest(lines), page.width)


def _quarters(size: tuple[int, int]) -> list[Box]:
    width, height = size
    spans = [(0, 0.58), (0.42, 1)]
    return [
        around([(x0 * width, y0 * height), (x1 * width, y1 * height)]) for y0, y1 in spans for x0, x1 in spans
    ]


def _surest(lines: list[Line]) -> list[Line]:
    """One reading of each line: that with the most characters that the reader is sure of."""
    kept: list[Line] = []
    for line in sorted(lines, key=lambda line: -len(line.text) * line.score**4):
        if not any(share_in(line.box, other.box) > 0.7 and _same_run(line, other) for other in kept):
            kept.append(line)
    return kept


def _same_run(one: Line, other: Line) -> bool:
    """The boxes of tilted lines overlap though the lines do not."""
    (x0, y0), (x1, y1) = other.outline[:2]
    x, y = one.outline[0]
    return abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) <= 0.6 * other.size * max(other.length, 1)
