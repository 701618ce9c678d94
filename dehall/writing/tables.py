"""The figures of a chart or table, each with the name of its row or column and of its series."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from statistics import median, mode

from dehall.state import Box
from dehall.writing.layout import Cell, Page
from dehall.writing.lines import Line
from dehall.writing.values import as_value

_YEAR = re.compile(r"(?:19|20)\d\d(?: ?\*+|/\d\d)?")
_FIGURE = r"[-−<]?[$€£]?\d+(?:[ ,]\d{3}(?!\d))*(?:[.,]\d+)?(?: ?%| ?(?:million|billion)(?: \w)?| ?[kKMB]W?)?"
_FIGURES = re.compile(
    rf"(?P<name>.{{0,50}}[^\W\d]{{3}}\D{{0,9}}? )?(?!\d+-\d)(?P<figures>(?>{_FIGURE} ?)+)(?: ?\(\d+\))?"
)


@dataclass(frozen=True)
class Point:
    """One figure."""

    name: str
    text: str
    number: Decimal
    box: Box
    place: int = 0
    """Which of its name's figures it is."""
    series: str = ""


def points_of(page: Page) -> list[Point]:
    """Row by row or column by column. Empty unless there are at least two names with figures."""
    words, figures = _sorted(page)
    figures = _without_ticks(
        _without_ticks(figures, lambda cell: cell.right, lambda cell: -cell.y),
        lambda cell: cell.y,
        lambda cell: cell.x,
    )
    groups = max([_by_rows(words, figures), *_by_columns(words, figures)], key=_evenness)
    if len(groups) < 2:
        return []
    size = mode(map(len, groups.values()))
    legend = _legend(words, groups, size) if size > 1 else []
    return [
        Point(
            _full_name(name, words, groups),
            cell.text,
            _number(cell),
            cell.line.box,
            place,
            legend[place] if legend and len(group) == size else "",
        )
        for name, group in groups.items()
        for place, cell in enumerate(group)
    ]


def _sorted(page: Page) -> tuple[list[Cell], list[Cell]]:
    """The names and the figures. One line may hold a name and its figure, or several figures."""
    words: list[Cell] = []
    figures: list[Cell] = []
    for cell in page.legible:
        found = _FIGURES.fullmatch(cell.text)
        numbered = (
            found
            and found["name"]
            and any(other.values and not other.is_wordy for other in page.beside(cell))
        )
        if not found or numbered or ":" in cell.text or _YEAR.fullmatch(found["figures"]):
            words += [cell] * (cell.is_wordy or len(cell.text) > 1)
            continue
        words += [_part(cell, *found.span("name"))] if found["name"] else []
        figures += [
            _part(cell, *each.span())
            for each in re.compile(_FIGURE).finditer(cell.text, *found.span("figures"))
        ]
    return words, figures


def _part(cell: Cell, start: int, end: int) -> Cell:
    left, right = (cell.left + (cell.right - cell.left) * at / len(cell.text) for at in (start, end))
    line = Line(
        cell.text[start:end].strip(" •·-" if start == 0 and end < len(cell.text) else " "),
        cell.line.score,
        (round(left), round(cell.top), round(right), round(cell.bottom)),
    )
    return replace(cell, line=line, left=left, right=right)


def _number(cell: Cell) -> Decimal:
    value = as_value(re.sub(r"(?<=\d) (?=\d)|<| ?[MBK]W?$|(?<=ion) \w$", "", cell.text))
    return value.number if value else Decimal(0)


def _without_ticks(
    figures: list[Cell], edge: Callable[[Cell], float], along: Callable[[Cell], float]
) -> list[Cell]:
    """An axis is a straight run of figures that rise in step with their places."""
    for first in figures:
        run = sorted(
            (cell for cell in figures if abs(edge(cell) - edge(first)) < 0.6 * first.line.size), key=along
        )
        steps = [(_number(b) - _number(a), along(b) - along(a)) for a, b in pairwise(run)]
        if len(steps) > 1 and (step := mode(rise for rise, _ in steps)) > 0:
            even = [gap for rise, gap in steps if rise == step]
            round_ = sum(_number(cell) % step == 0 for cell in run) >= 0.8 * len(run)
            if round_ and len(even) >= max(2, len(steps) / 2) and max(even) < 1.2 * min(even):
                return [cell for cell in figures if cell not in run]
    return figures


def _by_rows(words: list[Cell], figures: list[Cell]) -> dict[Cell, list[Cell]]:
    groups: dict[Cell, list[Cell]] = defaultdict(list)
    level = [word for word in words if word.right - word.left > 0.7 * (word.bottom - word.top)]
    for cell in sorted(figures, key=lambda cell: cell.x):
        before = [
            word for word in level if word.right < cell.x and abs(word.y - cell.y) < 0.9 * cell.line.size
        ]
        if before:
            groups[min(before, key=lambda word: abs(word.y - cell.y) + (cell.x - word.right) / 50)].append(
                cell
            )
    return dict(sorted(groups.items(), key=lambda group: group[0].y))


def _by_columns(words: list[Cell], figures: list[Cell]) -> Iterator[dict[Cell, list[Cell]]]:
    """For each row of words, from the top, the figures that stand over each."""
    for first in sorted(words, key=lambda word: word.top):
        names = [word for word in words if 0 <= word.top - first.top < 0.7 * min(first.line.size, 20)]
        if len(names) < 2:
            continue
        names.sort(key=lambda name: name.x)
        pitch = median(b.x - a.x for a, b in pairwise(names))
        groups: dict[Cell, list[Cell]] = {name: [] for name in names}
        for cell in (cell for cell in figures if cell.y < first.top):
            nearest = min(names, key=lambda name: abs(_tick(name) - cell.x))
            if abs(_tick(nearest) - cell.x) < 0.45 * pitch:
                groups[nearest].append(cell)
        yield {name: _in_order(group) for name, group in groups.items() if group}


def _evenness(groups: dict[Cell, list[Cell]]) -> float:
    """In a table, many names have the same number of figures."""
    sizes = [len(group) for group in groups.values()]
    if len(sizes) < 2:
        return 0
    size = mode(sizes)
    return (sizes.count(size) * size + 0.3 * (sum(sizes) - sizes.count(size) * size)) * (1 - 0.6 / len(sizes))


def _tick(name: Cell) -> float:
    """A slanted name ends at its tick."""
    return (
        name.right - 6
        if name.bottom - name.top > 0.7 * (name.right - name.left) and len(name.text) > 3
        else name.x
    )


def _in_order(group: list[Cell]) -> list[Cell]:
    """Bars side by side go from the left, and stacked ones from the bottom."""
    stacked = max(cell.x for cell in group) - min(cell.x for cell in group) < group[0].line.size / 2
    return sorted(group, key=lambda cell: -cell.y if stacked else cell.x)


def _full_name(name: Cell, words: list[Cell], groups: dict[Cell, list[Cell]]) -> str:
    """With the line that it runs over to, or from."""
    return " ".join(
        cell.text for cell in sorted([name, *_wrapped(name, words, groups)], key=lambda cell: cell.y)
    ).strip("* ")


def _wrapped(name: Cell, words: list[Cell], taken: dict[Cell, list[Cell]]) -> Iterator[Cell]:
    for word in words:
        near = word.shares_column(name) and 0 < abs(word.y - name.y) < 1.1 * min(
            name.line.size, word.line.size
        )
        if (
            near
            and word not in taken
            and min(taken or [name], key=lambda other: abs(other.y - word.y) + abs(other.x - word.x)) is name
        ):
            yield word


def _legend(words: list[Cell], groups: dict[Cell, list[Cell]], size: int) -> list[str]:
    """The nearest other row with as many entries as each name has figures."""
    used = [cell for name in groups for cell in (name, *_wrapped(name, words, groups))]
    free = [word for word in words if word not in used]
    rows = [
        sorted((other for other in free if other.is_level_with(word)), key=lambda cell: cell.x)
        for word in free
    ]
    # A table's headings may start with one for the names.
    rows = [row[row[0].shares_column(next(iter(groups))) and len(row) > size :] for row in rows]
    rows = [row for row in rows if len(row) == size]
    nearest = min(rows, key=lambda row: min(abs(row[0].y - name.y) for name in groups), default=[])
    return [_full_name(cell, free, {each: [] for each in nearest}) for cell in nearest]
