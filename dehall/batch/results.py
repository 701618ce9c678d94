"""The results file. It is its own journal: lines are appended as rows finish, and put in order at the end."""

import json
import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from dehall.batch.fingerprint import digest
from dehall.batch.rows import key_of
from dehall.errors import InputError
from dehall.files import replacing
from dehall.state import CheckReport, Report

Result = dict[str, Any]

REVISION = 2
_OPENING = b'{"id": '


class Origin(BaseModel):
    """What a result was made from. Each line carries it as `origin`."""

    file: str
    """The rows, relative to the results."""
    row: str
    image: str
    settings: dict[str, str]
    path: str | None = None
    """The image, relative to the results, or its address."""
    revision: int = 1
    """DeHall 0.1.0 made revision 1."""


@dataclass(frozen=True)
class Entry:
    """A line of the file, without its report."""

    start: int
    size: int
    origin: Origin
    label: str
    """See `label_of`."""
    error: str | None
    incomplete: bool
    """A tool failed, so the report says that something was not checked."""
    verdict: str | None
    """A text's verdict. A question has none."""
    conflict: bool
    """Whether the question presumed something false."""


def report_in(result: Result) -> Report | CheckReport:
    """The report of a line that has no error."""
    try:
        return (Report if "answer" in result else CheckReport).model_validate(result)
    except ValidationError as error:
        raise InputError(f"The stored result for id {key_of(result['id'])} is damaged.") from error


def label_of(result: Result) -> str:
    """A digest of what a line says of its row, which can change while its report still holds."""
    origin = result["origin"]
    parts = result["id"], result.get("image"), result.get("columns"), origin["file"], origin.get("path")
    return digest(json.dumps(parts))


class ResultsFile:
    """The latest line for each id. `append` is safe across threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._settings: dict[str, str] = {}
        self._appending = threading.Lock()
        self._scan()

    def read(self, entries: Iterable[Entry]) -> Iterator[Result]:
        return map(json.loads, self._lines(entries))

    def append(self, result: Result) -> None:
        """Store a result durably, over the torn line that a kill or a full disk may have left."""
        line = _line(result)
        with self._appending:
            try:
                with self.path.open("a+b") as stream:
                    self._mend_end(stream)
                    stream.write(line)
                    stream.flush()
                    os.fsync(stream.fileno())
            except OSError as error:
                raise InputError(
                    f"Cannot write {self.path}: {error.strerror}. The rows in it are safe; "
                    "the same command resumes."
                ) from error
            self._index(result, len(line))

    def rewrite(self, results: Iterable[Result]) -> None:
        """Put these in the place of all the lines."""
        _write(self.path, map(_line, results))
        self._scan()

    def set_aside(self, entries: Sequence[Entry]) -> Path:
        """Copy lines to a new file beside this one."""
        aside = unused_name(self.path, "removed")
        _write(aside, self._lines(entries))
        return aside

    def put_in_order(self, keys: Sequence[str]) -> None:
        """Leave only these ids' latest lines, in this order."""
        kept = [self.entries[key] for key in keys if key in self.entries]
        in_order = kept == sorted(kept, key=lambda entry: entry.start)
        if kept and not (in_order and sum(entry.size for entry in kept) == self.path.stat().st_size):
            self.rewrite(self.read(kept))

    def _lines(self, entries: Iterable[Entry]) -> Iterator[bytes]:
        for entry in entries:
            with self.path.open("rb") as source:
                source.seek(entry.start)
                yield source.read(entry.size).rstrip() + b"\n"

    def _mend_end(self, stream: BinaryIO) -> None:
        if stream.seek(0, os.SEEK_END) < self._end:
            stream.write(b"\n")
        else:
            stream.truncate(self._end)

    def _scan(self) -> None:
        self.entries: dict[str, Entry] = {}
        self._end = 0
        if not self.path.exists():
            return
        with self.path.open("rb") as stream:
            for number, line in enumerate(stream, 1):
                if not line.strip():
                    self._end += len(line)
                elif not self._torn(line):
                    try:
                        # A whole line that lacks only its line break counts as if it had one.
                        self._index(json.loads(line), len(line.removesuffix(b"\n")) + 1)
                    except (ValueError, KeyError, TypeError) as error:
                        raise InputError(
                            f"Line {number} of {self.path} is not a result that DeHall wrote, so the file "
                            "was left alone."
                        ) from error

    def _torn(self, line: bytes) -> bool:
        """Whether this is the start of a result whose end was never written."""
        if line.endswith(b"\n") or not (self.entries or _OPENING.startswith(line[: len(_OPENING)])):
            return False
        try:
            json.loads(line)
        except ValueError:
            return True
        return False

    def _index(self, result: Result, size: int) -> None:
        origin = Origin.model_validate(result["origin"])
        # Lines share one copy of their settings, which are most of an entry's memory.
        if origin.settings == self._settings:
            origin.settings = self._settings
        self._settings = origin.settings
        self.entries[key_of(result["id"])] = Entry(
            start=self._end,
            size=size,
            origin=origin,
            label=label_of(result),
            error=result.get("error"),
            incomplete="usage" in result and result["usage"]["tool_failures"] > 0,
            verdict=result.get("verdict"),
            conflict=bool(result.get("conflicts")),
        )
        self._end += size


def is_table(out: Path) -> bool:
    return out.suffix.lower() == ".csv"


def holds_lines(path: Path) -> bool:
    """Whether a file opens as results do. DeHall 0.1.0 wrote JSON Lines under a .csv name too."""
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(len(_OPENING)) == _OPENING


def journal_of(out: Path) -> Path:
    """Where an output's lines are. A table has no room for whole reports, so they are kept beside it."""
    return out.with_name(f"{out.name}.jsonl") if is_table(out) else out


def stored_results(out: Path) -> ResultsFile:
    """An output's results, to read. It may be unfinished, or still being written."""
    path = out if holds_lines(out) else journal_of(out)
    if not path.is_file():
        raise InputError(f"There are no results in {path}: it is not a file.")
    return ResultsFile(path.resolve())


def read_results(path: str | os.PathLike[str]) -> Iterator[Result]:
    """The results that a run wrote to this output, one at a time."""
    results = stored_results(Path(path))
    return results.read(results.entries.values())


@contextmanager
def open_results(out: Path) -> Iterator[ResultsFile]:
    """Take an output for this run alone."""
    if out.suffix.lower() in (".xlsx", ".xls", ".ods", ".tsv"):
        raise InputError(f"Results cannot be written as {out.suffix}. Name a .csv or a .jsonl file.")
    path = journal_of(out).resolve()
    for each in (out, path):
        if each.exists() and not each.is_file():
            raise InputError(f"The output must be a regular file, which {each} is not.")
    lock = FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"Another run is writing {out}. Wait for it, or name another output.") from error
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}.") from error
    try:
        if is_table(out) and not path.exists() and holds_lines(out) and ResultsFile(out).entries:
            out.rename(path)
        yield ResultsFile(path)
    finally:
        # Removed while it is held, so that no other run can have it. Windows refuses, which is harmless.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def unused_name(path: Path, word: str) -> Path:
    """Such as results.removed-1.jsonl."""
    names = (path.with_suffix(f".{word}-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


def _line(result: Result) -> bytes:
    return json.dumps(result).encode() + b"\n"


def _write(path: Path, lines: Iterable[bytes]) -> None:
    with replacing(path) as stream:
        stream.writelines(lines)
