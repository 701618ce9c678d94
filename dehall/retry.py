"""The one retry layer. Clients that run under it must have their own retries turned off."""

import contextvars
import math
import re
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import tenacity

from dehall.stopping import stop_if_abandoned

T = TypeVar("T")

ATTEMPTS = 4
BACKOFF = tenacity.wait_exponential_jitter(0.5, max=8, jitter=0.25)

# Matched by name, since provider SDKs bring their own forks of httpx.
_CONNECTION_FAULTS = {
    "ConnectionClosedError",
    "ConnectionError",
    "NetworkError",
    "RemoteProtocolError",
    "TimeoutError",
    "TimeoutException",
}
_RETRY_INFO = re.compile(r"'retryDelay': '([\d.]+)s'")


def status_of(error: BaseException) -> int | None:
    """The HTTP status behind an httpx error or a provider SDK's error, if there was a reply."""
    for cause in _causes(error):
        for holder in (cause, getattr(cause, "response", None)):
            if isinstance(status := getattr(holder, "status_code", None), int):
                return status
        if isinstance(status := _aws_reply(cause).get("HTTPStatusCode"), int):
            return status
    return None


def is_transient(error: BaseException) -> bool:
    """Whether the same request may succeed later: 408, 429, 5xx or a connection fault."""
    if (status := status_of(error)) is not None:
        return status in (408, 429) or status >= 500
    return any(kind.__name__ in _CONNECTION_FAULTS for cause in _causes(error) for kind in type(cause).mro())


def retry_after(error: BaseException) -> float | None:
    """The seconds that the server asked for, in `Retry-After` or in the `RetryInfo` of Google's errors."""
    for cause in _causes(error):
        headers = getattr(getattr(cause, "response", None), "headers", None)
        if value := (headers or _aws_reply(cause).get("HTTPHeaders", {})).get("retry-after"):
            return _seconds(value)
        if delay := _RETRY_INFO.search(str(getattr(cause, "details", ""))):
            return _seconds(delay[1])
    return None


def call_with_retries(
    call: Callable[[float], T], *, timeout: float, retry_if: Callable[[BaseException], bool] = is_transient
) -> T:
    """Return `call(seconds_left)`, trying up to `ATTEMPTS` times within `timeout` seconds in all.

    Raises the last attempt's own error, at once if the wait that the server asks for would pass the
    deadline, and `TimeoutError` if an attempt is still running at the deadline.
    """
    deadline = time.monotonic() + timeout
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(retry_if),
        wait=_wait,
        stop=tenacity.stop_after_attempt(ATTEMPTS) | tenacity.stop_before_delay(timeout),
        reraise=True,
    )
    return retrying(lambda: _within(call, max(deadline - time.monotonic(), 0.001)))


def _within(call: Callable[[float], T], seconds: float) -> T:
    """HTTP clients time each read, not the whole reply, and some have no timeout, so wait from outside."""
    stop_if_abandoned()
    outcome: Future[T] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(call(seconds))
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=(attempt,), daemon=True).start()
    return outcome.result(seconds)


def _wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = retry_after(error) if error else None
    return BACKOFF(state) if asked is None else asked


def _seconds(value: str) -> float | None:
    try:
        seconds = float(value)
    except ValueError:
        try:
            when = parsedate_to_datetime(value)
        except ValueError:
            return None
        seconds = (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return max(seconds, 0) if math.isfinite(seconds) else None


def _aws_reply(error: BaseException) -> dict[str, Any]:
    """botocore's errors hold their reply as a dict."""
    response = getattr(error, "response", None)
    return response.get("ResponseMetadata", {}) if isinstance(response, dict) else {}


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """SDKs wrap their HTTP library's errors, and LangChain wraps the SDKs'."""
    while error is not None:
        yield error
        error = error.__cause__
