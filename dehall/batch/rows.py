"""A row of a batch: an id, an image, and a question or a text."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dehall.errors import InputError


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
    """Its other fields, such as labels, under tidy names. Those of a table are strings."""
    problem: str | None = None
    """Why it cannot run, if it cannot."""
    baseline: str | None = None
    """In an evaluation, what the unchecked model is asked."""
    image_name: str = ""
    """The image as the row names it."""
    columns: dict[str, Any] = field(default_factory=dict)
    """The whole row as it was given, which its result keeps."""

    @property
    def key(self) -> str:
        return key_of(self.id)


def key_of(row_id: object) -> str:
    """An id as a dictionary key, such that 1 and "1" differ."""
    return json.dumps(row_id, ensure_ascii=False)


def refuse_duplicates(rows: Iterable[Row]) -> None:
    places: dict[str, str] = {}
    for row in rows:
        if row.key in places:
            raise InputError(f"{row.place}: duplicate id {row.key}, first used in {places[row.key]}.")
        places[row.key] = row.place
