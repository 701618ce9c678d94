"""Work through rows in this process, a photo at a time."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from dehall.api import Checker
from dehall.batch.results import Result
from dehall.batch.rows import Row
from dehall.errors import DeHallError, InputError, SetupError
from dehall.images import Photo, load_photo

GROUP = 8
"""The photos that the tools may take in one pass."""

Job = Callable[[Checker, Photo, Row], Result]
"""What is done with each row."""
Save = Callable[[str, Result], None]
"""Takes a row's key and its result, from any thread, as soon as there is one."""


@dataclass(frozen=True)
class Bundle:
    """An image, not yet decoded, and the rows about it."""

    image: bytes | str
    rows: list[Row]


def report(checker: Checker, photo: Photo, row: Row) -> Result:
    """The job of a plain batch: ask the row's question, or check its text."""
    found = checker.ask(photo, row.question) if row.question else checker.check(photo, row.text or "")
    return found.model_dump(mode="json")


def work(checker: Checker, job: Job, bundles: Iterable[Bundle], save: Save, concurrency: int) -> None:
    """Do every row: in order with local models, and up to `concurrency` at once with a hosted one."""

    def do(photo: Photo, row: Row) -> None:
        try:
            result = job(checker, photo, row)
        except SetupError:
            raise
        except Exception as error:
            result = failure(error)
        save(row.key, result)

    ready = _decoded(checker, iter(bundles), save)
    if not checker.toolkit.settings.hosted:
        for photo, row in ready:
            do(photo, row)
        return

    running: set[Future[None]] = set()
    with ThreadPoolExecutor(concurrency) as pool:
        for photo, row in ready:
            if len(running) == concurrency:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    future.result()
            running.add(pool.submit(do, photo, row))
    for future in running:
        future.result()


def failure(error: Exception) -> Result:
    message = str(error) if isinstance(error, DeHallError) else f"{type(error).__name__}: {error}"
    return {"error": " ".join(message.split())}


def _decoded(checker: Checker, bundles: Iterator[Bundle], save: Save) -> Iterator[tuple[Photo, Row]]:
    while group := list(islice(bundles, GROUP)):
        photos = []
        for bundle in group:
            try:
                photos.append((load_photo(bundle.image, trusted=True), bundle.rows))
            except InputError as error:
                for row in bundle.rows:
                    save(row.key, failure(error))
        # This only saves time. If it fails, each row meets the fault again and reports it.
        with suppress(Exception):
            checker.toolkit.prepare([photo for photo, _ in photos])
        yield from ((photo, row) for photo, rows in photos for row in rows)
