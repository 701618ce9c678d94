"""Run a batch: decide what is left to do, do it, and leave the results in order."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dehall.api import Checker
from dehall.batch.cluster import Cluster
from dehall.batch.fingerprint import digest, settings_fingerprint
from dehall.batch.journal import Journal, read_image
from dehall.batch.reading import read_rows
from dehall.batch.results import REVISION, Result, is_table, journal_of, open_results
from dehall.batch.rows import Row, refuse_duplicates
from dehall.batch.table import Table
from dehall.batch.worker import Bundle, Job, failure, report, work
from dehall.errors import InputError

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
    """Where the results that fit no row any more were moved, if there were any."""
    settings: dict[str, str]
    """The settings that the results were made with."""
    verdicts: dict[str, int] = field(default_factory=dict)
    """How many texts got each verdict. A verdict that none got is left out."""
    conflicts: int = 0
    """Questions that presumed something false."""
    outdated: int = 0
    """Reused rows that DeHall 0.1.0 made."""
    edited: Path | None = None
    """Where the earlier table was copied, if someone had edited it."""

    @property
    def ok(self) -> bool:
        """Whether every row was done in full, whatever its verdict."""
        return not self.errors and not self.incomplete


def run_batch(
    rows: str | os.PathLike[str],
    out: str | os.PathLike[str],
    checker: Checker | None = None,
    *,
    images: str | os.PathLike[str] | None = None,
    question: str | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    cluster: Cluster | None = None,
    on_progress: OnProgress | None = None,
) -> Summary:
    """Ask or check every row of a file or folder, resuming from `out`. See `read_rows` for the options."""
    every = read_rows(rows, Path(images) if images else None, question=question, columns=columns, sheet=sheet)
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
        if any(each.exists() and each.samefile(self.source) for each in (out, journal_of(out))):
            raise InputError(f"The output would overwrite the input, {out}. Name another output.")
        settings = {"job": self.job.__name__, **settings_fingerprint(checker.toolkit)}
        keys = [row.key for row in self.rows]
        with open_results(out) as results:
            table = Table(out, results) if is_table(out) else None
            journal = Journal(results, self.source, settings)
            todo = journal.resume(self.rows, chosen)
            run = _Run(journal, todo, len(chosen), on_progress or (lambda done, total: None))
            try:
                if todo and cluster:
                    cluster.work(checker, self.job, run.bundles(), run.save, len({row.image for row in todo}))
                elif todo:
                    work(checker, self.job, run.bundles(), run.save, checker.toolkit.settings.concurrency)
            except BaseException:
                if table:
                    with suppress(InputError):  # What stopped the run is the error to tell.
                        table.write(keys)
                raise
            results.put_in_order(keys)
            edited = table.write(keys) if table else None
        entries = {row.key: results.entries[row.key] for row in chosen}
        return Summary(
            rows=len(chosen),
            reused=len(chosen) - len(todo),
            errors={key: entry.error for key, entry in entries.items() if entry.error},
            incomplete=sum(entry.incomplete for entry in entries.values()),
            removed=journal.removed,
            settings=settings,
            verdicts=dict(Counter(entry.verdict for entry in entries.values() if entry.verdict)),
            conflicts=sum(entry.conflict for entry in entries.values()),
            outdated=sum(entry.origin.revision < REVISION for entry in entries.values()),
            edited=edited,
        )


class _Run:
    """Hands out the rows that are to do, and takes their results."""

    def __init__(self, journal: Journal, todo: Sequence[Row], total: int, on_progress: OnProgress) -> None:
        self._journal, self._todo, self._total, self._on_progress = journal, todo, total, on_progress
        self._started: dict[str, tuple[Row, str]] = {}
        self._left = {row.key for row in todo}
        on_progress(total - len(todo), total)

    def bundles(self) -> Iterator[Bundle]:
        """Read each image when its turn comes, and fail the rows that cannot start."""
        by_image: dict[Path | str, list[Row]] = defaultdict(list)
        for row in self._todo:
            if row.problem:
                self._store(row, "", {"error": row.problem})
            else:
                by_image[row.image].append(row)
        for image, its_rows in by_image.items():
            try:
                content = read_image(image)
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
        self._journal.store(row, image, result)
        self._left.discard(row.key)
        self._on_progress(self._total - len(self._left), self._total)
