"""Spread a batch over Ray workers. The driver alone reads the files and writes the results."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from queue import SimpleQueue
from typing import Any

from dehall.api import Checker
from dehall.batch.fingerprint import settings_fingerprint
from dehall.batch.ray_setup import Share, connected, plan_workers
from dehall.batch.results import Result
from dehall.batch.worker import GROUP, Bundle, Job, Save, work
from dehall.errors import SetupError

_ATTEMPTS = 3


@dataclass(frozen=True)
class Cluster:
    """Where a batch runs, and on how many workers."""

    address: str = "local"
    """`local` starts Ray on this machine's loopback. If this process is already connected, that is used."""
    workers: int | None = None
    """By default one for each GPU or, with none, one for every four CPUs."""
    build: Callable[[], Checker] | None = None
    """Makes each worker's checker. Needed only when its parts are objects instead of settings."""

    def work(self, checker: Checker, job: Job, bundles: Iterator[Bundle], save: Save, photos: int) -> None:
        """Do every row on the workers, replacing any that dies."""
        settings = checker.toolkit.settings
        build = self.build or partial(Checker, **settings.model_dump())
        with connected(self.address) as ray:
            share = plan_workers(ray.nodes(), self.workers, use_gpus=settings.device != "cpu")
            count = min(share.workers, photos, settings.concurrency if settings.hosted else photos)
            setup = _Setup(
                build, settings_fingerprint(checker.toolkit), job, share, settings.concurrency // count
            )
            actor = ray.remote(num_cpus=share.cpus, num_gpus=share.gpus)(_Worker)
            group = min(GROUP, math.ceil(photos / count))
            _Dispatcher(ray, partial(actor.remote, setup), bundles, save, group).run(count)


@dataclass(frozen=True)
class _Setup:
    build: Callable[[], Checker]
    fingerprint: dict[str, str]
    job: Job
    share: Share
    concurrency: int


class _Worker:
    """A Ray actor. Its models load once, on first use."""

    def __init__(self, setup: _Setup) -> None:
        # torch reads these when it is first imported, which has not happened yet.
        os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS"), str(setup.share.cpus)))
        self._setup = setup

    @cached_property
    def _checker(self) -> Checker:
        checker = self._setup.build()
        ours, wanted = settings_fingerprint(checker.toolkit), self._setup.fingerprint
        if different := [name for name in ours | wanted if ours.get(name) != wanted.get(name)]:
            raise SetupError(
                f"A Ray worker has another {different[0]} than this machine. Give every node the same "
                "DeHall and files; for parts that are objects, pass Cluster(build=...)."
            )
        return checker

    def run(self, bundles: list[Bundle]) -> Iterator[tuple[str, Result]]:
        """Stream each result as it comes, so that a death costs no finished row."""
        results: SimpleQueue[tuple[str, Result] | None] = SimpleQueue()
        setup = self._setup
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(
                work, self._checker, setup.job, bundles, lambda *pair: results.put(pair), setup.concurrency
            )
            working.add_done_callback(lambda _: results.put(None))
            while pair := results.get():
                yield pair
            working.result()


@dataclass
class _Assignment:
    """What one worker is busy with."""

    worker: Any
    bundles: list[Bundle] = field(default_factory=list)
    attempt: int = 1
    saved: set[str] = field(default_factory=set)


class _Dispatcher:
    """Keeps each worker busy with one group of photos."""

    def __init__(
        self, ray: Any, start: Callable[[], Any], bundles: Iterator[Bundle], save: Save, group: int
    ) -> None:
        self._ray, self._start, self._bundles, self._save, self._group = ray, start, bundles, save, group
        self._busy: dict[Any, _Assignment] = {}
        self._idle: list[Any] = []
        self._waiting: deque[tuple[list[Bundle], int]] = deque()

    def run(self, workers: int) -> None:
        try:
            for _ in range(workers):
                self._hire()
            while self._hand_out():
                [stream], _ = self._ray.wait(list(self._busy))
                self._receive(stream)
        finally:
            for worker in [*self._idle, *(assignment.worker for assignment in self._busy.values())]:
                self._ray.kill(worker)

    def _hire(self) -> None:
        """A new worker gets nothing at first, so that no photo waits on one that Ray cannot place."""
        self._assign(_Assignment(self._start()))

    def _assign(self, assignment: _Assignment) -> None:
        self._busy[assignment.worker.run.remote(assignment.bundles)] = assignment

    def _hand_out(self) -> bool:
        """Give idle workers their next photos, and say whether any row is unfinished."""
        while True:
            if not self._waiting and (group := list(islice(self._bundles, self._group))):
                self._waiting.append((group, 1))
            if not (self._waiting and self._idle):
                return bool(self._waiting) or any(assignment.bundles for assignment in self._busy.values())
            self._assign(_Assignment(self._idle.pop(), *self._waiting.popleft()))

    def _receive(self, stream: Any) -> None:
        assignment = self._busy[stream]
        try:
            key, result = self._ray.get(next(stream))
        except StopIteration:
            self._idle.append(self._busy.pop(stream).worker)
        except self._ray.exceptions.RayTaskError as error:
            raise error.cause from None
        except self._ray.exceptions.RayError as error:
            self._ray.kill(self._busy.pop(stream).worker)
            self._recover(assignment, error)
        else:
            assignment.saved.add(key)
            self._save(key, result)

    def _recover(self, lost: _Assignment, error: Exception) -> None:
        """Retry its rows in ever smaller lots, so that a row that kills workers costs only itself."""
        if not lost.bundles:
            raise SetupError(f"A Ray worker could not start: {str(error).strip().splitlines()[-1]}")
        for bundle in lost.bundles:
            rows = [row for row in bundle.rows if row.key not in lost.saved]
            if lost.attempt == _ATTEMPTS:
                for row in rows:
                    self._save(row.key, {"error": f"A Ray worker died on this row, {_ATTEMPTS} times."})
            elif rows:
                lots = [rows] if lost.attempt == 1 else [[row] for row in rows]
                self._waiting.extend(([Bundle(bundle.image, lot)], lost.attempt + 1) for lot in lots)
        self._hire()
