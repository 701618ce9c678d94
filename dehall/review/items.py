"""The rows of a review, the worst first."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dehall.batch import Row, read_rows
from dehall.batch.reading import locate
from dehall.batch.results import Origin, Result, ResultsFile, report_in
from dehall.batch.rows import key_of
from dehall.errors import InputError
from dehall.files.tables import tidy
from dehall.images.sources import is_address, without_secrets
from dehall.views import View, view_of

GROUPS = ("contradicted", "conflict", "failed", "unknown", "supported", "answered")
"""What a row came to, the worst first."""


@dataclass(frozen=True)
class Image:
    """A row's picture, and the digest that it had when it was checked, if it was."""

    place: Path | str
    digest: str


@dataclass(frozen=True)
class Item:
    """One row."""

    group: str
    sureness: float
    """Within its group, a higher one is worse."""
    image: Image
    shown: dict[str, Any]
    """What the review's script gets."""

    @property
    def doubtful(self) -> bool:
        return self.group not in ("supported", "answered")


def read_items(results: ResultsFile, images: Path | None) -> list[Item]:
    """Every result. `images` is the pictures' folder, if they are no longer where the batch found them."""
    return sorted(_items(results, images), key=lambda item: (GROUPS.index(item.group), -item.sureness))


def _items(results: ResultsFile, images: Path | None) -> Iterator[Item]:
    folder, entries = results.path.parent, results.entries.values()
    # The first release's results name no picture, so those come from their rows.
    rows: dict[tuple[str, str], Row] = {}
    for file in {entry.origin.file for entry in entries if entry.origin.path is None}:
        with suppress(InputError):
            rows |= {(file, row.key): row for row in read_rows(folder / file)}
    for entry, result in zip(entries, results.read(entries), strict=True):
        name, place = result.get("image", ""), _place(entry.origin, folder)
        if row := rows.get((entry.origin.file, key_of(result["id"]))):
            name, place = row.image_name, row.image
        if images and isinstance(place, Path):
            place = locate(name, images)
        yield _item(result, name, Image(place, entry.origin.image))


def _place(origin: Origin, folder: Path) -> Path | str:
    return folder / origin.path if origin.path and not is_address(origin.path) else origin.path or ""


def _item(result: Result, name: str, image: Image) -> Item:
    view = None if "error" in result else view_of(report_in(result))
    group, sureness = _standing(view)
    shown_elsewhere = [name, result.get("question"), result.get("text"), "", None]
    columns = {
        column: _text(value)
        for column, value in result.get("columns", {}).items()
        if value not in shown_elsewhere and (tidy(column), value) != ("id", result["id"])
    }
    shown = {
        "id": _text(result["id"]),
        "group": group,
        "name": _text(name),
        "size": result.get("image_size"),
        "words": result.get("question") or (result.get("text") if view is None else None),
        "columns": columns,
        "error": result.get("error"),
        "view": view and view.model_dump(mode="json"),
    }
    return Item(group, sureness, image, shown)


def _standing(view: View | None) -> tuple[str, float]:
    if view is None:
        return "failed", 0
    if view.verdict == "contradicted" or view.conflicts:
        false = [finding.confidence or 0 for finding in view.findings if finding.status == "contradicted"]
        return view.verdict or "conflict", sum(false)
    if view.verdict == "unknown" or (view.unchecked and not view.verdict):
        doubts = sum(finding.status in ("unknown", "unread") for finding in view.findings)
        return "unknown", doubts / len(view.findings) if view.findings else 1
    weakest = min((finding.confidence or 0 for finding in view.findings), default=0)
    return view.verdict or "answered", -(weakest if view.verdict else view.confidence or 0)


def _text(value: object) -> str:
    """A review is passed around, so an address loses its password and its signed query."""
    if isinstance(value, str):
        return without_secrets(value) if is_address(value) else value
    return json.dumps(value, ensure_ascii=False)
