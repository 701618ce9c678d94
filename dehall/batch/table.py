"""Results as a CSV for a spreadsheet: each row's own columns, and then what was found."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from dehall.batch.results import Result, ResultsFile, report_in, unused_name
from dehall.errors import InputError
from dehall.files import replacing
from dehall.files.tables import tidy
from dehall.state import Report
from dehall.views import view_of

_FOR_TEXTS = ["verdict", "corrected_text", "contradicted", "unsure", "unread", "unchecked"]
_FOR_QUESTIONS = ["answer", "confidence", "conflicts", "unchecked"]
_FOUND = {*_FOR_TEXTS, *_FOR_QUESTIONS, "error"}
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


class Table:
    """The CSV that is made from a results file. What someone typed into it is never overwritten."""

    def __init__(self, path: Path, results: ResultsFile) -> None:
        self._path, self._results = path, results
        if path.exists() and path.stat().st_size and not results.path.exists():
            raise InputError(
                f"{path} exists, and {results.path.name} is not beside it to resume from, so it was left "
                "alone. Name another output."
            )
        self._replaceable = content if self._is_unedited(content := self._content()) else b""

    def write(self, keys: Iterable[str]) -> Path | None:
        """Write these ids' results. Returns where the earlier table went, if it had been edited."""
        if not (rows := list(self._rows(keys))):
            return None
        texts, questions = (any(name in row for row in rows) for name in ("verdict", "answer"))
        own = [name for row in rows for name in row if name not in _FOUND]
        found = [*_FOR_TEXTS[:-1] * texts, *_FOR_QUESTIONS[:-1] * questions, "unchecked", "error"]
        text = io.StringIO()
        writer = csv.DictWriter(text, list(dict.fromkeys(own + found)))
        writer.writeheader()
        writer.writerows(rows)

        edited = None
        if (content := self._content()) not in (b"", self._replaceable):
            with replacing(edited := unused_name(self._path, "edited")) as stream:
                stream.write(content)
        with replacing(self._path) as stream:
            stream.write(codecs.BOM_UTF8 + text.getvalue().encode())  # Excel reads UTF-8 only after the mark.
        return edited

    def _content(self) -> bytes:
        return self._path.read_bytes() if self._path.exists() else b""

    def _is_unedited(self, content: bytes) -> bool:
        """Whether every row can be made again from the results."""
        csv.field_size_limit(max(len(content), csv.field_size_limit()))
        with suppress(UnicodeDecodeError, csv.Error):
            theirs = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
            return not content or {*map(_filled, theirs)} <= {
                *map(_filled, self._rows(self._results.entries))
            }
        return False

    def _rows(self, keys: Iterable[str]) -> Iterator[dict[str, str]]:
        entries = self._results.entries
        for result in self._results.read(entries[key] for key in keys if key in entries):
            yield {_cell(name): _cell(value) for name, value in (_own(result) | _found(result)).items()}


def _own(result: Result) -> dict[str, object]:
    """The row's columns, with its id, image and words where those came from elsewhere."""
    columns = result.get("columns", {})
    names = {tidy(name) for name in columns}
    given = {name: result[name] for name in ("image", "question", "text") if result.get(name)}
    own = {} if "id" in names else {"id": result["id"]}
    for name, value in columns.items():
        heading = name
        while tidy(heading) in _FOUND or (heading != name and heading in columns):
            heading = f"row_{heading}"
        own[heading] = value
    for name, value in given.items():
        if value not in columns.values():
            own[f"dehall_{name}" if name in names else name] = value
    return own


def _found(result: Result) -> dict[str, object]:
    if "error" in result:
        return {"error": result["error"]}
    view = view_of(report := report_in(result))
    unchecked = " ".join(view.unchecked)
    if isinstance(report, Report):
        cells = report.answer, report.confidence, " ".join(view.conflicts), unchecked
        return dict(zip(_FOR_QUESTIONS, cells, strict=True))
    lists = [
        "; ".join(each.headline for each in view.findings if each.status == status)
        for status in ("contradicted", "unknown", "unread")
    ]
    return dict(zip(_FOR_TEXTS, (report.verdict, report.corrected_text, *lists, unchecked), strict=True))


def _cell(value: object) -> str:
    """A value as text that no spreadsheet runs."""
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    text = text.encode(errors="backslashreplace").decode()
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _filled(row: dict[str, str]) -> frozenset[tuple[str, str]]:
    return frozenset((name, str(cell)) for name, cell in row.items() if cell)
