"""Read JSON Lines, JSON, CSV, TSV or an Excel sheet into records."""

import io
import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from dehall.errors import InputError
from dehall.files.tables import sheet_rows, text_rows, tidy
from dehall.files.text import read_text


@dataclass(frozen=True)
class Record:
    """One line or item of a file."""

    place: str
    """Such as 'rows.csv, line 3'."""
    columns: dict[str, Any]
    """Its values, under the names that the file gives them."""

    @cached_property
    def fields(self) -> dict[str, Any]:
        """Its values under tidy names. A name that is already tidy wins over another spelling of it."""
        return {tidy(name): self.columns.get(tidy(name), value) for name, value in self.columns.items()}

    def __getitem__(self, name: str) -> Any:
        if self.fields.get(name) in (None, ""):
            raise InputError(f"{self.place}: '{name}' is missing.")
        return self.fields[name]


def read_records(path: Path, columns: Collection[str], sheet: str | None = None) -> list[Record]:
    """Every record of a file. A table's header is the first row with one of `columns`."""
    suffix = path.suffix.lower()
    if suffix in (".xls", ".xlsb", ".ods", ".numbers"):
        raise InputError(f"{path.name} cannot be read. Save it as .xlsx or .csv.")
    if suffix in (".xlsx", ".xlsm"):
        records = [Record(*row) for row in sheet_rows(path, columns, sheet)]
    elif not (first := (text := read_text(path)).lstrip()[:1]):
        records = []
    elif suffix in (".csv", ".tsv") or first not in "[{":
        records = [Record(*row) for row in text_rows(path.name, text, columns)]
    else:
        records = [_record(place, item) for place, item in _items(path.name, text, listed=first == "[")]
    if not records:
        raise InputError(f"{path.name} has no rows.")
    return records


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    """Parse JSON, or name the line of the file where it goes wrong."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{name}, line {line}: bad JSON at column {error.colno} ({error.msg}).") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name}, line {first_line}: the JSON is too deep or a number too long.") from error


def _items(name: str, text: str, *, listed: bool) -> list[tuple[str, object]]:
    if listed:
        return [(f"{name}, item {number}", item) for number, item in enumerate(parse_json(text, name), 1)]
    with suppress(InputError):  # One object may be laid out over many lines.
        return [(f"{name}, line 1", parse_json(text, name))]
    return [
        (f"{name}, line {number}", parse_json(line.strip(), name, number))
        for number, line in enumerate(io.StringIO(text, newline=None), 1)
        if line.strip()
    ]


def _record(place: str, item: object) -> Record:
    if not isinstance(item, dict):
        raise InputError(f"{place}: a row must be a JSON object.")
    return Record(place, item)
