"""Match a batch's rows with the lines of its results file."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from dehall.batch.fingerprint import digest, row_fingerprint
from dehall.batch.results import REVISION, Entry, Origin, Result, ResultsFile, label_of
from dehall.batch.rows import Row
from dehall.errors import InputError
from dehall.images import read_image_file

_CHOSEN_IN_REVISION_1 = "job model base_url detector matcher search prompts policy without".split()
"""The settings that can be compared with the first release's, whose weights and other parts have changed."""


class Journal:
    """Says which rows are finished, and writes a row's line."""

    def __init__(self, results: ResultsFile, source: Path, settings: dict[str, str]) -> None:
        self._results, self._settings = results, settings
        self._source = self._relative(source.resolve())
        self.removed: Path | None = None
        """Where the reports that fit no row any more were moved, if there were any."""

    def resume(self, rows: Sequence[Row], chosen: Sequence[Row]) -> list[Row]:
        """Leave each row only a report that still holds for it, and return the chosen rows that are to do."""
        reports = {key: entry for key, entry in self._results.entries.items() if not entry.error}
        for entry in reports.values():
            self._refuse_other_settings(entry.origin)
        held, readable = self._match(rows, reports)
        used = {entry.start for entry in held.values()}
        stale = {key: entry for key, entry in reports.items() if entry.start not in used}
        if other := next((each for each in stale.values() if each.origin.file != self._source), None):
            raise InputError(
                f"{self._results.path} holds the results of other rows, from {other.origin.file}. "
                "Name another output."
            )
        todo = [row for row in chosen if row.key not in held or held[row.key].incomplete]
        redone = {row.key for row in todo if row.key in readable}
        if lost := [entry for key, entry in stale.items() if key not in redone or _vouches_blindly(entry)]:
            self.removed = self._results.set_aside(lost)
        kept = [(row, held[row.key]) for row in rows if row.key in held]
        if stale or any(label_of(self._line(row, {}, entry.origin)) != entry.label for row, entry in kept):
            self._results.rewrite(self._restated(kept))
        return todo

    def store(self, row: Row, image: str, result: Result) -> None:
        """Write a row's result. `image` is the digest of its picture."""
        # A report that lacks one check is still worth more than an error.
        if "error" in result and (earlier := self._results.entries.get(row.key)) and not earlier.error:
            return
        origin = Origin(
            file=self._source,
            row=row_fingerprint(row),
            image=image,
            settings=self._settings,
            revision=REVISION,
        )
        self._results.append(self._line(row, result, origin))

    def _match(self, rows: Sequence[Row], reports: dict[str, Entry]) -> tuple[dict[str, Entry], set[str]]:
        """The report on each row's words and picture, whatever its id was, and the rows that can run."""
        by_image, by_path = {}, {}
        for entry in sorted(reports.values(), key=lambda entry: not entry.incomplete):
            if not _vouches_blindly(entry):
                by_image[entry.origin.row, entry.origin.image] = entry
                by_path[entry.origin.row, entry.origin.path] = entry
        held, readable, image_digest = {}, set(), cache(_image_digest)
        for row in rows if reports else ():
            if row.problem:
                continue
            words, own = row_fingerprint(row), reports.get(row.key)
            if image := image_digest(row.image):
                readable.add(row.key)
                found = by_image.get((words, image))
            else:  # The same file, on a drive that is not mounted now, has not changed.
                found = by_path.get((words, self._relative(row.image)))
            if found:
                twin = own and (own.origin.row, own.origin.image) == (words, found.origin.image)
                held[row.key] = own if own and twin and not _vouches_blindly(own) else found
        return held, readable

    def _restated(self, kept: Sequence[tuple[Row, Entry]]) -> Iterator[Result]:
        for (row, entry), result in zip(kept, self._results.read(entry for _, entry in kept), strict=True):
            yield self._line(row, result, entry.origin)

    def _line(self, row: Row, result: Result, origin: Origin) -> Result:
        name = row.image_name or (row.image.name if isinstance(row.image, Path) else row.image)
        own = {"id": row.id, "image": name, "columns": row.columns}
        words = {part: said for part, said in (("question", row.question), ("text", row.text)) if said}
        places = {"file": self._source, "path": self._relative(row.image)}
        return own | words | result | own | {"origin": origin.model_dump() | places}

    def _relative(self, place: Path | str) -> str:
        if isinstance(place, str):
            return place
        whole = Path(os.path.realpath(place.parent), place.name) if "\0" not in str(place) else place
        try:
            return Path(os.path.relpath(whole, self._results.path.parent)).as_posix()
        except ValueError:  # It is on another Windows drive.
            return whole.as_posix()

    def _refuse_other_settings(self, origin: Origin) -> None:
        theirs, ours = origin.settings, self._settings
        # The first release's batches resume. An evaluation's scores must not mix two releases.
        migrates = origin.revision == 1 and ours["job"] == "report"
        for name in _CHOSEN_IN_REVISION_1 if migrates else ours | theirs:
            before, now = theirs.get(name, "unset"), ours.get(name, "unset")
            if before != now:
                raise InputError(
                    f"{self._results.path} was made with other settings: {name} was {before} and is now "
                    f"{now}. Name another output, or delete it to start again."
                )


def read_image(image: Path | str) -> bytes | str:
    """A file's bytes, or an address as it is."""
    return image if isinstance(image, str) else read_image_file(image)


def _image_digest(image: Path | str) -> str | None:
    try:
        return digest(read_image(image))
    except InputError:
        return None


def _vouches_blindly(entry: Entry) -> bool:
    """The first release said `supported` of words that it had not read, which must not pass a gate."""
    return entry.origin.revision == 1 and entry.verdict == "supported"
