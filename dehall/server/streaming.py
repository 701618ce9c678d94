"""Server-sent events."""

from collections.abc import AsyncIterator, Callable, Iterable
from typing import Any, TypeVar

from fastapi.responses import StreamingResponse

from dehall.server.failures import explain

T = TypeVar("T")

STREAMS: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}
"""Tells OpenAPI that a route can stream."""

_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def event(data: str, name: str | None = None) -> str:
    """One event of compact JSON. Unicode's own line breaks are escaped, since some clients split on them."""
    return (f"event: {name}\n" if name else "") + f"data: {data.translate(_LINE_BREAKS)}\n\n"


async def event_stream(steps: AsyncIterator[T], render: Callable[[T], Iterable[str]]) -> StreamingResponse:
    """Stream the steps once the first has come, so that a full line or a bad photo gets a real status."""
    first = await anext(steps)

    async def events() -> AsyncIterator[str]:
        try:
            yield "".join(render(first))
            async for step in steps:
                yield "".join(render(step))
        except Exception as error:
            yield event(explain(error)[1].model_dump_json(), "error")

    return StreamingResponse(events(), headers={"X-Accel-Buffering": "no"}, media_type="text/event-stream")
