"""The rows of a batch: an id, an image, and a question or a text."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from dehall.errors import InputError
from dehall.files import Record, read_records
from dehall.images.sources import is_address


@dataclass(frozen=True)
class Row:
    """One question to ask, or one text to check."""

    id: str | int | float
    image: Path | str
    """A file, or a URL or data URI."""
    question: str | None = None
    text: str | None = None
    place: str = ""
    """Where it was read, such as 'rows.csv, line 3'."""
    fields: dict[str, Any] = field(default_factory=dict)
    """Its other fields, such as labels. Those of a table are strings."""
    problem: str | None = None
    """Why it cannot run, if it cannot."""
    baseline: str | None = None
    """In an evaluation, what the unchecked model is asked."""

    @property
    def key(self) -> str:
        return key_of(self.id)


def key_of(row_id: object) -> str:
    """An id as a dictionary key, such that 1 and "1" differ."""
    return json.dumps(row_id, ensure_ascii=False)


def read_rows(path: str | PathLike[str], images: Path | None = None) -> list[Row]:
    """Read a JSONL, JSON, CSV or TSV file. With no ids in it, the rows are numbered from 1.

    Paths are relative to `images`, by default the folder of the file.
    """
    path = Path(path)
    records = read_records(path, ("image",))
    names = {name for record in records for name in record.fields}
    if "image" not in names or names.isdisjoint({"question", "text"}):
        raise InputError(f"{records[0].place}: a row needs 'image', and 'question' or 'text'.")
    numbered = all(record.fields.get("id") in (None, "") for record in records)
    rows = [
        _row(record, number if numbered else record["id"], images or path.parent)
        for number, record in enumerate(records, 1)
    ]
    refuse_duplicates(rows)
    return rows


def refuse_duplicates(rows: Iterable[Row]) -> None:
    places: dict[str, str] = {}
    for row in rows:
        if row.key in places:
            raise InputError(f"{row.place}: duplicate id {row.key}, first used in {places[row.key]}.")
        places[row.key] = row.place


def _locate(name: str, folder: Path) -> Path | str:
    """An address as it is, or a path in either system's spelling, relative to the folder."""
    name = name.strip().strip('"')
    return name if is_address(name) else folder / name.replace("\\", "/")


def _row(record: Record, row_id: Any, folder: Path) -> Row:
    if type(row_id) not in (str, int) and not (isinstance(row_id, float) and math.isfinite(row_id)):
        raise InputError(f"{record.place}: the id must be a string or a number.")
    others = {name: value for name, value in record.fields.items() if name != "id"}
    image, question, text = (_words(others.pop(name, None)) for name in ("image", "question", "text"))
    problem = None
    if image is None:
        problem = f"{record.place}: 'image' must name a file or a URL."
    elif (question is None) == (text is None):
        problem = f"{record.place}: a row needs words in either 'question' or 'text', and not in both."
    return Row(row_id, _locate(image, folder) if image else "", question, text, record.place, others, problem)


def _words(value: object) -> str | None:
    return value if isinstance(value, str) and value.strip() else None
