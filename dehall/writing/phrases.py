"""Words that are only part of a phrase: the reader missed the rest, or a quotation leaves out its denial."""

import re

from rapidfuzz.fuzz import partial_ratio

from dehall.writing.layout import Cell, Page
from dehall.writing.lines import SURE
from dehall.writing.matching import Match, fold, words_of

_FEW_LINES = 6
_DENIAL = r"\b(?:no|not|non|never|without|cannot|(?:do|does|ca|wo|is)n['’]?t)"
_DENIES_NEXT = re.compile(rf"{_DENIAL}(?:[ &/-]+[^\W\d]+){{0,3}}[ -]*$", re.I)
_DENIES_LAST = re.compile(
    r"-free\b| +(?:(?:is|are|strictly) +)*(?:prohibited|forbidden|banned|not +(?:allowed|permitted))\b", re.I
)


def partly_read(said: str, page: Page) -> list[Cell]:
    """The lines that may be what the reader made of these words, though it did not get them all."""
    key, words = fold(said), set(words_of(said))

    def is_part(cell: Cell) -> bool:
        own = fold(cell.text)
        if cell.line.sureness() >= SURE or not own.isalpha():
            return words >= set(words_of(cell.text)) and 1 < len(own) < len(key)
        return own in words or (2 < len(own) < len(key) and partial_ratio(own, key) >= 80)

    parts = [cell for cell in page.cells if is_part(cell)]
    # Other words that are surely read next to them stand where the rest would be.
    rivalled = any(
        other not in parts and other.line.sureness() >= SURE
        for cell in parts
        if cell.line.sureness() >= SURE
        for other in (*_next_to(cell, page, down=False), *_next_to(cell, page, down=True))
    )
    # Among many lines, a stray word in common is chance.
    stray = len(page.legible) > _FEW_LINES and 3 * len("".join({fold(c.text) for c in parts})) < len(key)
    return [] if rivalled or stray else parts


def with_denial(said: str, match: Match, page: Page) -> str | None:
    """The phrase that these words are printed in, if it denies them: 'NO PARKING' for 'PARKING'."""
    if not said[:1].isalpha() or re.search(rf"{_DENIAL}\b", said, re.I):
        return None
    first, last = match.tokens[0], match.tokens[-1]
    above = _next_to(first.cell, page, down=False)
    above = [*(top for cell in above for top in _next_to(cell, page, down=False)), *above]
    before = " ".join([*(cell.text for cell in above), first.cell.text[: first.start]])
    below = _next_to(last.cell, page, down=True)
    after = " ".join([last.cell.text[last.end :], *(cell.text for cell in below)])
    if re.fullmatch(_DENIAL + re.escape(fold(said)), fold(match.text)):  # The reader lost the space.
        return match.text
    if found := _DENIES_NEXT.search(before):
        return found[0] + match.text
    return match.text + found[0] if (found := _DENIES_LAST.match(after)) else None


def _next_to(cell: Cell, page: Page, down: bool) -> list[Cell]:
    """The line that follows it or leads to it, in its row or else its column, if that is near."""
    row = [each for each in page.cells if each.is_level_with(cell) and not each.shares_column(cell)]
    row = sorted((each for each in row if (each.x > cell.x) == down), key=lambda each: abs(each.x - cell.x))
    for other in [*row[:1], *page.column(cell, down)[:1]]:
        gap = max(
            other.left - cell.right, cell.left - other.right, other.top - cell.bottom, cell.top - other.bottom
        )
        if gap < min(cell.line.size, other.line.size):
            return [other]
    return []
