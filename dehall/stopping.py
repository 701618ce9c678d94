"""Stop work that nobody waits for, before its next call is paid for."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)


class Abandoned(BaseException):
    """Like a keyboard interrupt, it is no fault, so nothing that handles faults may catch it."""


@contextmanager
def until_abandoned(abandoned: threading.Event) -> Iterator[None]:
    """Once the event is set, the work inside stops at its next `stop_if_abandoned`, in any of its threads."""
    token = _abandoned.set(abandoned)
    try:
        yield
    finally:
        _abandoned.reset(token)


def stop_if_abandoned() -> None:
    if (abandoned := _abandoned.get()) and abandoned.is_set():
        raise Abandoned
