"""The rows under a table's header, from delimited text or an Excel sheet."""

import csv
import io
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, time
from itertools import pairwise, zip_longest
from pathlib import Path

from dehall.errors import InputError

Cells = list[str]
Placed = tuple[str, dict[str, str]]
"""Where a row is, and its cells by column."""

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 20
_FILE_CELL = re.compile(r"\.(?:jpe?g|png|webp|avif|hei[cf]|gif|tiff?|bmp)[,;|]", re.IGNORECASE)


def tidy(name: str) -> str:
    """A column's name as it is compared: 'Image Path' is 'image_path'."""
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def text_rows(name: str, text: str, columns: Collection[str]) -> Iterator[Placed]:
    """The rows of a CSV or TSV. One whose cells may have been cut or joined by mistake is refused."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    lines = list(io.StringIO(text, newline=None))
    headers = [
        (len(cells) == 1, start, delimiter, cells)
        for start, line in enumerate(lines[:_TITLE_ROWS])
        for delimiter in _DELIMITERS
        if _is_header(cells := next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)), columns)
    ]
    if not headers:
        raise InputError(f"{name}, line 1: expected JSON objects, or {_wanted(columns)}.")
    _, start, delimiter, header = min(headers, key=lambda found: found[:2])
    # Only columns before the first name may have none, as the index that pandas writes.
    first = next(at for at, column in enumerate(header) if column.strip())

    def rows() -> Iterator[tuple[str, Cells]]:
        at = start + 1
        while at < len(lines):
            place = f"{name}, line {at + 1}"
            cells, taken = _split(lines, at, delimiter, place)
            pairs = zip_longest(header[first:], cells[first:], fillvalue="")
            if any(cell.strip() and not column.strip() for column, cell in pairs):
                raise InputError(
                    f"{place}: there are more cells than columns with a name. "
                    f"Put quotes around a cell that contains {delimiter!r}, or name its column."
                )
            if cut := _cut_sentence(lines[at], cells, delimiter):
                raise InputError(
                    f"{place}: the {delimiter!r} after '{cut[-40:]}' seems to cut a sentence in two. "
                    "Put quotes around the sentence, or take out the space if two cells are meant."
                )
            yield place, cells
            at += taken

    return _named(name, header, rows())


def sheet_rows(path: Path, columns: Collection[str], sheet: str | None) -> Iterator[Placed]:
    """The rows of the named sheet, or of the only one in view that has a header."""
    sheets = _sheets(path, sheet)
    headed = {
        title: starts
        for title, rows in sheets.items()
        if (starts := [at for at, cells in enumerate(rows[:_TITLE_ROWS]) if _is_header(cells, columns)])
    }
    if sheet is not None and not sheets:
        raise InputError(f"{path.name} has no sheet '{sheet}'.")
    if not headed:
        raise InputError(f"{path.name}: expected {_wanted(columns)}.")
    if len(headed) > 1:
        raise InputError(f"{path.name} has rows in the sheets {', '.join(headed)}. Choose one with --sheet.")
    [(title, starts)] = headed.items()
    rows = sheets[title]
    start = min(starts, key=lambda at: sum(map(bool, rows[at])) == 1)
    below = ((f"{path.name}, row {at + 1}", rows[at]) for at in range(start + 1, len(rows)))
    return _named(path.name, rows[start], below)


def _is_header(cells: Cells, columns: Collection[str]) -> bool:
    return any(tidy(cell) in columns for cell in cells)


def _wanted(columns: Collection[str]) -> str:
    return "a header with a column named " + " or ".join(f"'{column}'" for column in list(columns)[:3])


def _named(name: str, header: Cells, rows: Iterable[tuple[str, Cells]]) -> Iterator[Placed]:
    names = [tidy(column) for column in header]
    if twice := [column for column in names if column and names.count(column) > 1]:
        raise InputError(f"{name}: the header has two '{twice[0]}' columns.")
    for place, cells in rows:
        # A header may come again where two files were joined.
        if any(cell.strip() for cell in cells) and [tidy(cell.lstrip("\ufeff")) for cell in cells] != names:
            pairs = (
                (column.strip(), cell.strip()) for column, cell in zip_longest(header, cells, fillvalue="")
            )
            numbered = enumerate(pairs, 1)
            yield place, {column or f"column {n}": cell for n, (column, cell) in numbered if column or cell}


def _split(lines: list[str], start: int, delimiter: str, place: str) -> tuple[Cells, int]:
    """The cells of the row that starts at a line, and how many lines it takes."""
    rest = (lines[at] for at in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error as error:
        fault = str(error)
    else:
        further = "\n".join(cell.partition("\n")[2] for cell in cells)
        if not ("\t" in further if delimiter == "\t" else _FILE_CELL.search(further)):
            return cells, reader.line_num
        fault = f"it runs on over the rows up to line {start + reader.line_num}"
    if delimiter == "\t":  # Spreadsheets quote a TSV's cells, but most programs write quotes as they are.
        return lines[start].rstrip("\n").split("\t"), 1
    raise InputError(f"{place}: a quoted cell is not closed properly ({fault}).")


def _cut_sentence(line: str, cells: Cells, delimiter: str) -> str | None:
    """Words whose own comma was taken for a delimiter: a space follows it, unlike the row's others."""
    if delimiter not in ",;" or not re.search(rf"{delimiter}\S", line):
        return None
    for cell, following in pairwise(cells):
        unfinished = (
            (cell.isalpha() or " " in cell.strip())
            and cell[-1].isalnum()
            and not _FILE_CELL.search(cell + delimiter)
        )
        if unfinished and following[:1].isalnum() and f"{cell}{delimiter} {following}" in line:
            return cell
    return None


def _sheets(path: Path, wanted: str | None) -> dict[str, list[Cells]]:
    import openpyxl  # It is slow to import.

    sheets = {}
    try:
        # It warns of each style and extension that it passes over.
        with path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
                if sheet.title == wanted or (wanted is None and sheet.sheet_state == "visible"):
                    sheet.reset_dimensions()  # Some programs state a wrong size.
                    sheets[sheet.title] = [list(map(_shown, row)) for row in sheet.values]
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except Exception as error:  # A zip file of XML has many ways to be wrong.
        raise InputError(f"{path.name} is not an Excel workbook, or it is damaged or locked.") from error
    return sheets


def _shown(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
