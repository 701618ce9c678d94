"""What every outside search shares: a deadline, retries, plain errors, and stopping when it is refused."""

import time
from abc import ABC, abstractmethod
from functools import cache
from typing import Annotated

import httpx
from pydantic import BeforeValidator, ValidationError

from dehall.retry import call_with_retries, is_transient, status_of
from dehall.state import Source
from dehall.tools.protocols import SearchError

RESULTS = 5
TIMEOUT = 60.0
PAUSE_SECONDS = 600

Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else str(value))]
"""A reply's field that may be null or a number."""


class BusyError(SearchError):
    """The service said, under a good status, that it cannot search just now."""


@cache
def http() -> httpx.Client:
    """One pool of connections. It follows no redirect, so a key goes only where it was addressed."""
    return httpx.Client()


def web_source(title: str, text: str, link: str) -> Source:
    """A result whose link is safe to show as one."""
    return Source(title=title, text=text, url=link if link.startswith(("https://", "http://")) else None)


class RemoteSearch(ABC):
    """A search that can fail. Its errors quote neither the reply nor the request, which may hold a key."""

    _RATE_HINT = ""

    def __init__(self, name: str, timeout: float) -> None:
        self._name = name
        self._timeout = timeout
        self._refusal = ""
        self._paused_until = 0.0

    def search(self, query: str) -> list[Source]:
        if time.monotonic() < self._paused_until:
            raise SearchError(self._refusal)
        try:
            found = call_with_retries(
                lambda seconds: self._fetch(query, seconds),
                timeout=self._timeout,
                retry_if=lambda error: isinstance(error, BusyError) or is_transient(error),
            )
        except SearchError:
            raise
        except Exception as error:
            if refusal := self._lasting_refusal(error):
                self._refusal, self._paused_until = refusal, time.monotonic() + PAUSE_SECONDS
            hint = self._RATE_HINT if status_of(error) == 429 else ""
            raise SearchError(refusal or f"{self._name} {_what_happened(error)}{hint}") from None
        return [source for source in found if source.text.strip()]

    @abstractmethod
    def _fetch(self, query: str, seconds: float) -> list[Source]:
        """One attempt."""

    def _lasting_refusal(self, error: Exception) -> str | None:
        """Why every further search would fail too, if it would."""
        return f"{self._name} refused access" if status_of(error) in (401, 403) else None


def _what_happened(error: Exception) -> str:
    if (status := status_of(error)) is not None:
        return "is limiting the rate of searches" if status == 429 else f"answered with HTTP status {status}"
    if isinstance(error, TimeoutError | httpx.TimeoutException):
        return "did not answer in time"
    if is_transient(error):
        return "could not be reached"
    if isinstance(error, ValidationError):
        return "sent a reply that could not be read"
    return f"failed with {type(error).__name__}"
