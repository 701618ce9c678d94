"""The results file. It is its own journal: lines are appended as rows finish, and put in order at the end."""

import json
import os
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout
from pydantic import BaseModel

from dehall.batch.rows import key_of
from dehall.errors import InputError

Result = dict[str, Any]

_OPENING = b'{"id": '


class Origin(BaseModel):
    """What a result was made from. Each line carries it as `origin`."""

    file: str
    row: str
    image: str
    settings: dict[str, str]


@dataclass(frozen=True)
class Entry:
    """A line of the file, without its report."""

    start: int
    size: int
    origin: Origin
    error: str | None
    incomplete: bool
    """A tool failed, so the report says that something was not checked."""


class ResultsFile:
    """The latest line for each id. `append` is safe across threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries: dict[str, Entry] = {}
        self._end = 0
        self._settings: dict[str, str] = {}
        self._appending = threading.Lock()
        if path.exists():
            self._scan()

    def append(self, result: Result) -> None:
        """Store a result durably, over the torn line that a kill or a full disk may have left."""
        line = json.dumps(result).encode() + b"\n"
        with self._appending, self._writing(self.path, "ab") as stream:
            stream.truncate(self._end)
            stream.write(line)
            _sync(stream)
            self._index(result, len(line))

    def finish(self, keys: Sequence[str]) -> Path | None:
        """Leave these ids' lines, in this order. Returns where the reports of other ids went, if any did."""
        wanted = set(keys)
        kept = [self.entries[key] for key in keys if key in self.entries]
        others = [entry for key, entry in self.entries.items() if key not in wanted and not entry.error]
        aside = None
        if others:
            names = (self.path.with_suffix(f".removed-{number}.jsonl") for number in count(1))
            aside = next(name for name in names if not name.exists())
            self._copy(others, aside)
        in_order = kept == sorted(kept, key=lambda entry: entry.start)
        if kept and not (in_order and sum(entry.size for entry in kept) == self.path.stat().st_size):
            draft = self.path.with_name(f".{self.path.name}.tmp")
            try:
                self._copy(kept, draft)
                shutil.copymode(self.path, draft)
                draft.replace(self.path)
            finally:
                draft.unlink(missing_ok=True)
        return aside

    def _scan(self) -> None:
        with self.path.open("rb") as stream:
            for number, line in enumerate(stream, 1):
                if not line.strip():
                    self._end += len(line)
                elif self._torn(line):
                    return
                else:
                    try:
                        self._index(json.loads(line), len(line))
                    except (ValueError, KeyError, TypeError) as error:
                        raise InputError(
                            f"Line {number} of {self.path} is not a result that DeHall wrote, so the file "
                            "was left alone. Name another output."
                        ) from error
                    if not line.endswith(b"\n"):
                        self._restore_newline()
                        return

    def _torn(self, line: bytes) -> bool:
        """Whether this is the start of a result whose end was never written."""
        if line.endswith(b"\n") or not (self.entries or _OPENING.startswith(line[: len(_OPENING)])):
            return False
        try:
            json.loads(line)
        except ValueError:
            return True
        return False

    def _restore_newline(self) -> None:
        with self._writing(self.path, "ab") as stream:
            stream.write(b"\n")
        self.entries, self._end = {}, 0
        self._scan()

    def _index(self, result: Result, size: int) -> None:
        origin = Origin.model_validate(result["origin"])
        # Lines share one copy of their settings, which are most of an entry's memory.
        if origin.settings == self._settings:
            origin.settings = self._settings
        self._settings = origin.settings
        incomplete = "usage" in result and result["usage"]["tool_failures"] > 0
        self.entries[key_of(result["id"])] = Entry(self._end, size, origin, result.get("error"), incomplete)
        self._end += size

    def _copy(self, entries: Sequence[Entry], target: Path) -> None:
        with self.path.open("rb") as source, self._writing(target, "wb") as stream:
            for entry in entries:
                source.seek(entry.start)
                stream.write(source.read(entry.size))
            _sync(stream)

    @contextmanager
    def _writing(self, target: Path, mode: str) -> Iterator[Any]:
        try:
            with target.open(mode) as stream:
                yield stream
        except OSError as error:
            raise InputError(
                f"Cannot write {self.path}: {error.strerror}. The rows in it are safe; "
                "the same command resumes."
            ) from error


@contextmanager
def open_results(path: Path) -> Iterator[ResultsFile]:
    """Take a results file for this run alone."""
    if path.exists() and not path.is_file():
        raise InputError(f"The output must be a regular file, which {path} is not.")
    path = path.resolve()
    lock = FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"Another run is writing {path}. Wait for it, or name another output.") from error
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    try:
        yield ResultsFile(path)
    finally:
        # Removed while it is held, so that no other run can have it. Windows refuses, which is harmless.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def read_results(path: str | os.PathLike[str]) -> Iterator[Result]:
    """The lines of a finished results file, one at a time."""
    with Path(path).open("rb") as stream:
        yield from map(json.loads, stream)


def _sync(stream: BinaryIO) -> None:
    stream.flush()
    os.fsync(stream.fileno())
