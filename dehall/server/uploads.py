"""Read request bodies within a shared memory budget, and drop a request whose client has left."""

import asyncio
from collections import deque
from dataclasses import dataclass

import anyio
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dehall import limits
from dehall.server.failures import busy, refusal
from dehall.server.items import ItemCounter

BODY_BYTES = limits.IMAGE_BYTES * 4 // 3 + 4 * 2**20
"""The largest photo in base64, and room for the longest text."""
HELD_BYTES = 4 * BODY_BYTES
"""All bodies together, whether they are arriving, waiting or running."""
STALL_SECONDS = 30

STOPPING = "dehall.stopping"
"""The key in a request's scope of an event that is set when the server is told to stop."""

_FILE_ROUTE = "/api/photos"
_CLOSE = {"Connection": "close"}


@dataclass
class Uploads:
    """Middleware that counts a body's items as they arrive, and its bytes until its request ends."""

    app: ASGIApp
    held: int = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self.app(scope, receive, send)
        parts: deque[Message] = deque()
        size, counter = 0, ItemCounter()
        stopping = scope.get(STOPPING) or asyncio.Event()
        try:
            _check_size(int(Headers(scope=scope).get("content-length", 0)))
            while not parts or parts[-1].get("more_body"):
                parts.append(await _next_part(receive, stopping))
                chunk = parts[-1].get("body", b"")
                size += len(chunk)
                self.held += len(chunk)
                _check_size(size)
                if not scope["path"].endswith(_FILE_ROUTE):
                    _check_items(counter.feed(chunk))
                if self.held > HELD_BYTES:
                    raise busy()
            await self._serve_until_left(scope, parts, receive, send)
        except ClientDisconnect:
            pass
        except Exception as error:
            await refusal(error)(scope, receive, send)
        finally:
            self.held -= size
            parts.clear()

    async def _serve_until_left(
        self, scope: Scope, parts: deque[Message], receive: Receive, send: Send
    ) -> None:
        async def replay() -> Message:
            if not parts:
                await anyio.sleep_forever()
            return parts.popleft()

        with anyio.CancelScope() as serving:
            # With the body read, the only message still to come says that the exchange is over.
            over = asyncio.ensure_future(receive())
            over.add_done_callback(lambda _: serving.cancel())
            try:
                await self.app(scope, replay, send)
            finally:
                over.cancel()


def _check_size(size: int) -> None:
    if size > BODY_BYTES:
        raise HTTPException(413, f"The request is over the limit of {BODY_BYTES // 2**20} MiB.", _CLOSE)


def _check_items(items: int) -> None:
    if items > limits.REQUEST_ITEMS:
        raise HTTPException(413, f"The request is over the limit of {limits.REQUEST_ITEMS:,} JSON items.")


async def _next_part(receive: Receive, stopping: asyncio.Event) -> Message:
    part, stop = asyncio.ensure_future(receive()), asyncio.ensure_future(stopping.wait())
    try:
        done, _ = await asyncio.wait([part, stop], timeout=STALL_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    finally:
        part.cancel()
        stop.cancel()
    if stop in done:
        raise HTTPException(503, "The server is stopping.", _CLOSE)
    if not done:
        raise HTTPException(408, f"The upload stalled for {STALL_SECONDS} seconds.", _CLOSE)
    message = part.result()
    if message["type"] == "http.disconnect":
        raise ClientDisconnect
    return message
