"""Read JSON Lines, a JSON array, or a spreadsheet's CSV or TSV into records with tidy field names."""

import csv
import io
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from dehall.errors import InputError

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 20


@dataclass(frozen=True)
class Record:
    """One line or item of a file."""

    place: str
    """Such as 'rows.csv, line 3'."""
    fields: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        if self.fields.get(name) in (None, ""):
            raise InputError(f"{self.place}: '{name}' is missing.")
        return self.fields[name]


def read_records(path: Path, columns: Collection[str]) -> list[Record]:
    """Every record of a file. A table's header is the first row with one of `columns`."""
    text = read_text(path)
    first = text.lstrip()[:1]
    if first and (path.suffix.lower() in (".csv", ".tsv") or first not in "[{"):
        records = list(_table(path.name, text, columns))
    elif first == "[":
        items = enumerate(parse_json(text, path.name), 1)
        records = [_record(f"{path.name}, item {number}", item) for number, item in items]
    else:
        records = [
            _record(f"{path.name}, line {number}", parse_json(line.strip(), path.name, number))
            for number, line in enumerate(io.StringIO(text, newline=None), 1)
            if line.strip()
        ]
    if not records:
        raise InputError(f"{path.name} has no rows.")
    return records


def read_text(path: Path) -> str:
    """A file's text: UTF-8, or UTF-16 as spreadsheets and PowerShell write it."""
    try:
        data = path.read_bytes()
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path.name}, line {line}: this is not UTF-8 text. In a spreadsheet, save as 'CSV UTF-8'."
        ) from error


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    """Parse JSON, or name the line of the file where it goes wrong."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{name}, line {line}: bad JSON at column {error.colno} ({error.msg}).") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name}, line {first_line}: the JSON is too deep or a number too long.") from error


def _record(place: str, item: object) -> Record:
    if not isinstance(item, dict):
        raise InputError(f"{place}: a row must be a JSON object.")
    # A name that is already tidy wins over the same name in another case.
    return Record(place, {_tidy(name): item.get(_tidy(name), value) for name, value in item.items()})


def _tidy(name: str) -> str:
    return name.strip().lower()


def _table(name: str, text: str, columns: Collection[str]) -> Iterator[Record]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    delimiter, header = _find_header(name, text, columns)
    if twice := [column for column in header if column and header.count(column) > 1]:
        raise InputError(f"{name}: the header has two '{twice[0]}' columns.")
    started = False
    for line, cells in _cells(name, text, delimiter):
        # A header may come again where two files were joined.
        if [_tidy(cell) for cell in cells] == header:
            started = True
        elif started and any(cell.strip() for cell in cells):
            if any(cell.strip() for cell in cells[len(header) :]):
                raise InputError(
                    f"{name}, line {line}: there are more cells than columns. "
                    f"Put quotes around a cell that contains {delimiter!r}."
                )
            pairs = zip_longest(header, cells, fillvalue="")
            yield Record(f"{name}, line {line}", {column: cell.strip() for column, cell in pairs if column})


def _find_header(name: str, text: str, columns: Collection[str]) -> tuple[str, list[str]]:
    for line in islice(io.StringIO(text, newline=None), _TITLE_ROWS):
        for delimiter in _DELIMITERS:
            header = [
                _tidy(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            ]
            if len(header) > 1 and not set(columns).isdisjoint(header):
                return delimiter, header
    wanted = " or ".join(f"'{column}'" for column in columns)
    raise InputError(f"{name}, line 1: expected JSON objects, or a header with a column named {wanted}.")


def _cells(name: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: a quoted cell is not closed properly ({error}).") from error
