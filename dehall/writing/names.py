"""The names in a picture, which have no label: they head a page, or are its largest writing."""

import re
from collections.abc import Sequence

from dehall.writing.layout import Cell, Page

_DOCUMENT = 14
"""The number of lines from which a picture is a page, whose name is at its head."""
_FIRM = re.compile(
    r"\b(ltd|limited|inc|llc|llp|plc|corp|co|company|gmbh|s\.?a\.?r\.?l|pty|pte|sdn|bhd|s/b"
    r"|enterprises?|trading)\b\.?"
    r"(?!\W*(no|num|reg|id)\b)",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"\b(invoice|receipt|bill|welcome|thanks?|copy|menu|statement|tel|fax|reg|no)\b|\d{3}|:|www|@",
    re.IGNORECASE,
)


def most_prominent(page: Page) -> list[Cell]:
    """The worded rows, largest letters first."""
    worded = [cell for cell in page.legible if re.search(r"[^\W\d]{2}", cell.text)]
    return sorted(worded, key=lambda cell: -cell.line.size)


def is_heading(cells: Sequence[Cell], page: Page) -> bool:
    """Whether this writing stands where a shop puts its name, and not among its goods."""
    if len(page.legible) < _DOCUMENT:
        return True
    worded = [row for row in page.rows if any(cell.is_wordy for cell in row)]
    ends = [cell for row in (*worded[:6], *worded[-3:]) if len(row) == 1 for cell in row]
    places = {*ends, *most_prominent(page)[:2], *name_of(page)}
    return any(cell in places or _FIRM.search(cell.text) for cell in cells)


def name_of(page: Page) -> list[Cell]:
    """The cells that say whose page or product this is, in reading order."""
    if len(page.legible) < _DOCUMENT:
        largest = [cell for cell in most_prominent(page) if not cell.values] or most_prominent(page)
        if not largest:
            return []
        first = largest[0]
        near = [cell for cell in largest[1:3] if abs(cell.y - first.y) < 1.6 * first.line.size]
        return [
            cell
            for cell in page.cells
            if cell is first or (cell in near and cell.line.size > 0.8 * first.line.size)
        ]
    head = [[cell for cell in row if cell.is_wordy and cell in page.legible] for row in page.rows[:10]]
    head = [row for row in head if row][:7]
    plain = [not _NO_NAME.search(_text(row)) for row in head]
    for at, row in enumerate(head):
        if firm := _FIRM.search(_text(row)):
            # A long name runs over from the row above.
            return head[at - 1] + row if at and plain[at - 1] and _runs_over(firm) else row
    return next((row for row, named in zip(head, plain, strict=True) if named and len(_text(row)) > 3), [])


def _runs_over(firm: re.Match[str]) -> bool:
    return len(firm.string[: firm.start()].strip()) < 2


def _text(row: list[Cell]) -> str:
    return " ".join(cell.text for cell in row)
