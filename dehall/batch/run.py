"""Run a batch: decide what is left to do, do it, and leave the results in order."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dehall.api import Checker
from dehall.batch.cluster import Cluster
from dehall.batch.fingerprint import digest, row_fingerprint, settings_fingerprint
from dehall.batch.results import Origin, Result, ResultsFile, open_results
from dehall.batch.rows import Row, read_rows, refuse_duplicates
from dehall.batch.worker import Bundle, Job, failure, report, work
from dehall.errors import InputError
from dehall.images import read_image_file

OnProgress = Callable[[int, int], None]
"""Hears how many rows are done, and of how many."""


@dataclass(frozen=True)
class Summary:
    """How a batch went."""

    rows: int
    reused: int
    """Rows that an earlier run had finished."""
    errors: dict[str, str]
    """The error of each failed row, by its id as JSON."""
    incomplete: int
    """Rows that were answered while a tool failed. Like failed rows, the next run does them again."""
    removed: Path | None
    """Where the results of rows that are no longer in the input were moved, if there were any."""
    settings: dict[str, str]
    """The settings that every result was made with."""

    @property
    def ok(self) -> bool:
        return not self.errors and not self.incomplete


def run_batch(
    rows: str | os.PathLike[str],
    out: str | os.PathLike[str],
    checker: Checker | None = None,
    *,
    cluster: Cluster | None = None,
    on_progress: OnProgress | None = None,
) -> Summary:
    """Ask or check every row of a file, resuming from whatever `out` already holds."""
    every = read_rows(rows)
    return Batch(Path(rows), every, report).run(every, Path(out), checker or Checker(), cluster, on_progress)


@dataclass(frozen=True)
class Batch:
    """All the rows of a file, and what to do with each."""

    source: Path
    rows: Sequence[Row]
    job: Job

    def run(
        self,
        chosen: Sequence[Row],
        out: Path,
        checker: Checker,
        cluster: Cluster | None = None,
        on_progress: OnProgress | None = None,
    ) -> Summary:
        """Do the chosen rows. Earlier results for the file's other rows stay in `out`."""
        refuse_duplicates(self.rows)
        if out.exists() and out.samefile(self.source):
            raise InputError(f"The output would overwrite the input, {out}. Name another output.")
        settings = {"job": self.job.__name__, **settings_fingerprint(checker.toolkit)}
        with open_results(out) as results:
            source = Path(os.path.relpath(self.source.resolve(), results.path.parent)).as_posix()
            run = _Run(results, source, settings, on_progress or (lambda done, total: None))
            todo = run.resume(self.rows, chosen)
            if todo and cluster:
                photos = len({row.image for row in todo})
                cluster.work(checker, self.job, run.bundles(todo), run.save, photos)
            elif todo:
                work(checker, self.job, run.bundles(todo), run.save, checker.toolkit.settings.concurrency)
            removed = results.finish([row.key for row in self.rows])
        entries = {row.key: results.entries[row.key] for row in chosen}
        return Summary(
            rows=len(chosen),
            reused=len(chosen) - len(todo),
            errors={key: entry.error for key, entry in entries.items() if entry.error},
            incomplete=sum(entry.incomplete for entry in entries.values()),
            removed=removed,
            settings=settings,
        )


class _Run:
    """Matches rows with the lines of a results file."""

    def __init__(
        self, results: ResultsFile, source: str, settings: dict[str, str], on_progress: OnProgress
    ) -> None:
        self._results, self._source, self._settings = results, source, settings
        self._on_progress = on_progress
        self._started: dict[str, tuple[Row, str]] = {}
        self._standing: set[str] = set()
        self._done: set[str] = set()
        self._total = 0

    def resume(self, rows: Sequence[Row], chosen: Sequence[Row]) -> list[Row]:
        """The chosen rows that are left to do. Refuses a file that holds another batch's reports."""
        by_key, image_digest = {row.key: row for row in rows}, cache(_image_digest)
        for key, entry in self._results.entries.items():
            if entry.error:
                continue
            self._refuse_other_settings(entry.origin.settings)
            row = by_key.get(key)
            # An image that cannot be read now, as on a drive that is not mounted, has not changed.
            if (
                row
                and not row.problem
                and row_fingerprint(row) == entry.origin.row
                and image_digest(row.image) in (entry.origin.image, None)
            ):
                self._standing.add(key)
            elif entry.origin.file != self._source:
                raise InputError(
                    f"{self._results.path} holds the results of other rows, from {entry.origin.file}. "
                    "Name another output."
                )
        finished = {key for key in self._standing if not self._results.entries[key].incomplete}
        self._done, self._total = finished & {row.key for row in chosen}, len(chosen)
        self._on_progress(len(self._done), self._total)
        return [row for row in chosen if row.key not in finished]

    def bundles(self, rows: Sequence[Row]) -> Iterator[Bundle]:
        """Read each image when its turn comes, and fail the rows that cannot start."""
        by_image: dict[Path | str, list[Row]] = defaultdict(list)
        for row in rows:
            if row.problem:
                self._store(row, "", {"error": row.problem})
            else:
                by_image[row.image].append(row)
        for image, its_rows in by_image.items():
            try:
                content = _read_image(image)
            except InputError as error:
                for row in its_rows:
                    self._store(row, "", failure(error))
            else:
                fingerprint = digest(content)
                self._started.update({row.key: (row, fingerprint) for row in its_rows})
                yield Bundle(content, its_rows)

    def save(self, key: str, result: Result) -> None:
        self._store(*self._started.pop(key), result)

    def _store(self, row: Row, image: str, result: Result) -> None:
        # A report that lacks one check is still worth more than an error.
        if not ("error" in result and row.key in self._standing):
            origin = Origin(file=self._source, row=row_fingerprint(row), image=image, settings=self._settings)
            self._results.append({"id": row.id, **result, "origin": origin.model_dump()})
        self._done.add(row.key)
        self._on_progress(len(self._done), self._total)

    def _refuse_other_settings(self, theirs: dict[str, str]) -> None:
        for name in self._settings | theirs:
            before, now = theirs.get(name, "unset"), self._settings.get(name, "unset")
            if before != now:
                raise InputError(
                    f"{self._results.path} was made with other settings: {name} was {before} and is now "
                    f"{now}. Name another output, or delete it to start again."
                )


def _read_image(image: Path | str) -> bytes | str:
    return image if isinstance(image, str) else read_image_file(image)


def _image_digest(image: Path | str) -> str | None:
    try:
        return digest(_read_image(image))
    except InputError:
        return None
