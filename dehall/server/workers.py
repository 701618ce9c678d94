"""A few threads for the blocking work, and a bounded line in front of them."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from dehall import limits
from dehall.api import OnStage
from dehall.server.failures import busy
from dehall.state import StageEvent
from dehall.stopping import stop_if_abandoned, until_abandoned

T = TypeVar("T")
Work = Callable[[OnStage], T]


class Workers:
    """Runs work in order of arrival. Cancelled work leaves the line, or stops at its next call or stage."""

    def __init__(self, slots: int) -> None:
        self.running = 0
        self.waiting = 0
        self._free = asyncio.Semaphore(slots)
        self._threads = ThreadPoolExecutor(slots, "dehall")

    async def run(self, work: Work[T]) -> T:
        """The work's result alone."""
        return await anext(step async for step in self.stream(work) if not isinstance(step, StageEvent))

    async def stream(self, work: Work[T]) -> AsyncIterator[StageEvent | T]:
        """Each stage's event as it finishes, and then the work's result."""
        await self._take_slot()
        loop = asyncio.get_running_loop()
        events: asyncio.Queue[StageEvent | None] = asyncio.Queue()
        abandoned = threading.Event()

        def on_stage(event: StageEvent) -> None:
            stop_if_abandoned()
            loop.call_soon_threadsafe(events.put_nowait, event)

        # The slot follows the thread and not the request, so clients that leave cannot pile up work.
        job = loop.run_in_executor(self._threads, until_abandoned(abandoned)(work), on_stage)
        job.add_done_callback(self._free_slot)
        job.add_done_callback(lambda _: events.put_nowait(None))
        try:
            while event := await events.get():
                yield event
            yield job.result()
        finally:
            abandoned.set()
            del job  # An error's traceback holds this frame: the cycle would keep the request's body alive.

    async def _take_slot(self) -> None:
        if self._free.locked() and self.waiting >= limits.REQUESTS_WAITING:
            raise busy()
        self.waiting += 1
        try:
            await self._free.acquire()
        finally:
            self.waiting -= 1
        self.running += 1

    def _free_slot(self, job: "asyncio.Future[T]") -> None:
        job.exception()  # Marks it as seen, since an abandoned job has no other reader.
        self.running -= 1
        self._free.release()
