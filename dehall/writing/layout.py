"""Where lines stand to one another once the page is upright: rows, columns and reading order."""

import cmath
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mean, median

from dehall.writing.lines import LEGIBLE, Line
from dehall.writing.values import Value, values_in

_SAME_ROW = 0.6
"""How far apart the middles of two lines in one row may be, in heights of a line."""
_TABLE_CELL = 16
"""The mean number of characters up to which a column is a table's, and is read across."""


@dataclass(frozen=True, eq=False)
class Cell:
    """A line, and its edges on the upright page."""

    line: Line
    left: float
    top: float
    right: float
    bottom: float

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @cached_property
    def values(self) -> list[Value]:
        return values_in(self.text)

    @cached_property
    def is_wordy(self) -> bool:
        """Whether it has words besides its numbers and their units."""
        rest = self.text
        for value in self.values:
            rest = rest.replace(value.text, " ", 1)
        return bool(re.search(r"[^\W\d]{3}" if self.values else r"[^\W\d]{2}", rest))

    def is_level_with(self, other: "Cell") -> bool:
        return abs(self.y - other.y) < _SAME_ROW * max(self.line.size, other.line.size)

    def shares_column(self, other: "Cell") -> bool:
        return self.left < other.right and other.left < self.right


class Page:
    """The writing of one picture. `cells` is in reading order, and leaves out what is no writing at all."""

    def __init__(self, lines: Iterable[Line], width: float = math.inf) -> None:
        self.lines, self.width = list(lines), width
        written = [line for line in self.lines if _is_writing(line)]
        turn = cmath.rect(1, -_slant(written))
        self.rows = _in_order([_levelled(line, turn) for line in written])
        self.cells = [cell for row in self.rows for cell in row]

    @property
    def legible(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.line.score >= LEGIBLE]

    @property
    def illegible(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.line.score < LEGIBLE]

    @property
    def text(self) -> str:
        """All that is legible, a row to a line."""
        rows = (" ".join(cell.text for cell in row if cell.line.score >= LEGIBLE) for row in self.rows)
        return "\n".join(filter(None, rows))

    def beside(self, cell: Cell) -> list[Cell]:
        """What stands to its right, nearest first. Of two lines in one column, the one more nearly level."""
        level = [other for other in self.cells if other.left > cell.x and other.is_level_with(cell)]
        row: list[Cell] = []
        for other in sorted(level, key=lambda other: abs(other.y - cell.y)):
            if not any(abs(other.x - taken.x) < (taken.right - taken.left) / 2 for taken in row):
                row.append(other)
        return sorted(row, key=lambda other: other.left)

    def column(self, cell: Cell, down: bool) -> list[Cell]:
        """What stands below or above it, nearest first."""
        found = [other for other in self.cells if other.shares_column(cell) and not other.is_level_with(cell)]
        found = [other for other in found if (other.y > cell.y) == down]
        return sorted(found, key=lambda other: abs(other.y - cell.y))


def _is_writing(line: Line) -> bool:
    """A reader takes icons, stains and patterns for a letter or two."""
    letters = [letter for letter in line.text if letter.isalnum()]
    if len(letters) > 2:
        return True
    return bool(letters) and line.score >= (LEGIBLE if "".join(letters).isascii() else 0.97)


def _slant(lines: Sequence[Line]) -> float:
    """The direction that most of the writing shares."""
    if not lines:
        return 0.0
    longest = sorted(lines, key=lambda line: -line.length)[:40]
    pointing = [(cmath.rect(1, line.angle), line.length) for line in longest]
    return cmath.phase(
        min(pointing, key=lambda one: sum(min(abs(one[0] - way), 0.3) * length for way, length in pointing))[
            0
        ]
    )


def _levelled(line: Line, turn: complex) -> Cell:
    points = [complex(*point) * turn for point in line.outline]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    if abs(cmath.phase(cmath.rect(1, line.angle) * turn)) < 0.3:
        ys = [mean(ys) - line.size / 2, mean(ys) + line.size / 2]
    return Cell(line, min(xs), min(ys), max(xs), max(ys))


def _in_order(cells: list[Cell]) -> list[list[Cell]]:
    """Rows in reading order: columns of prose and separate signs one after another, tables across."""
    ordered: list[list[Cell]] = []
    waiting = [cells] if cells else []
    while waiting:
        group = waiting.pop()
        rows = _rows(group)
        parts = _columns(group, rows) or _bands(group)
        if parts:
            waiting += reversed(parts)
        else:
            ordered += rows
    return ordered


def _rows(cells: list[Cell]) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for cell in sorted(cells, key=lambda cell: cell.y):
        if rows and all(cell.is_level_with(other) and not _stacked(cell, other) for other in rows[-1]):
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return [sorted(row, key=lambda cell: cell.left) for row in rows]


def _stacked(one: Cell, other: Cell) -> bool:
    return one.left < other.x < one.right or other.left < one.x < other.right


def _columns(cells: list[Cell], rows: list[list[Cell]]) -> list[list[Cell]]:
    for _, left, right in _gaps(cells, lambda cell: (cell.left, cell.right)):
        paired = sum(row[0] in left and row[-1] in right for row in rows)
        short = min(mean(len(cell.text) for cell in side) for side in (left, right)) <= _TABLE_CELL
        # Two lists of prices side by side are read one after the other.
        lists = all(
            sum(len(row) > 1 and row[0].is_wordy and not row[-1].is_wordy for row in _rows(side)) > 1
            for side in (left, right)
        )
        if lists or paired < 0.6 * min(len(_rows(left)), len(_rows(right))) or (paired > 1 and not short):
            return [left, right]
    return []


def _bands(cells: list[Cell]) -> list[list[Cell]]:
    """The two sides of the widest gap across the page, if it is wider than that between lines."""
    gaps = _gaps(cells, lambda cell: (cell.top, cell.bottom))
    if gaps and gaps[0][0] > 1.2 * median(gap for gap, _, _ in gaps) * (len(gaps) > 2):
        return list(gaps[0][1:])
    return []


def _gaps(
    cells: list[Cell], extent: Callable[[Cell], tuple[float, float]]
) -> list[tuple[float, list[Cell], list[Cell]]]:
    """Each empty strip right through the cells, widest first, with what lies before and after it."""
    cells = sorted(cells, key=extent)
    found, reach = [], extent(cells[0])[1]
    for at, cell in enumerate(cells):
        start, end = extent(cell)
        if start > reach:
            found.append((start - reach, cells[:at], cells[at:]))
        reach = max(reach, end)
    return sorted(found, key=lambda gap: -gap[0])
