"""What DeHall adds to LangGraph's server: the chat page's card, and three faults of that server mended."""

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dehall.errors import InputError
from dehall.graph.context import check_choices
from dehall.toolkit import Toolkit

_TAKES_A_CONTEXT = re.compile(r"/(?:assistants(?:/[0-9a-f-]{36})?|runs(?:/stream|/wait|/batch|/crons)?)/?$")
_for_mcp: ContextVar[bool] = ContextVar("for_mcp", default=False)


def graph_server_app(toolkit: Toolkit, graph: str = "agent") -> Starlette:
    """For `http.app` in langgraph.json. `graph` is the name of the one that was built with `cards=True`."""
    script = files("dehall.chat").joinpath("card.js").read_text(encoding="utf-8")

    async def card(_: Request) -> Response:
        # LangGraph's own route would serve this, but only after bundling it with Node.js.
        return HTMLResponse(f'<script>({script})("{{{{shadowRootId}}}}")</script>')

    middleware = [Middleware(_RefuseSettings, toolkit.presets), Middleware(_MendMcp)]
    return Starlette(routes=[Route(f"/ui/{graph}", card, methods=["POST"])], middleware=middleware)


@dataclass
class _RefuseSettings:
    """The server drops what a graph's context does not declare, so a `model` would seem to be taken."""

    app: ASGIApp
    presets: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") not in ("POST", "PATCH") or not _TAKES_A_CONTEXT.search(scope["path"]):
            return await self.app(scope, receive, send)
        body = await Request(scope, receive).body()
        try:
            for context in _contexts(body):
                check_choices(context, self.presets)
        except InputError as error:
            return await JSONResponse({"detail": str(error)}, 422)(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, replay, send)


@dataclass
class _MendMcp:
    """/mcp runs a graph through /runs/wait, then sends all of its output, or only its error's class."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").rstrip("/")
        if not (_for_mcp.get() and path.endswith("/runs/wait")):
            token = _for_mcp.set(path.endswith("/mcp"))
            try:
                return await self.app(scope, receive, send)
            finally:
                _for_mcp.reset(token)
        sent: list[Message] = []

        async def hold(message: Message) -> None:
            sent.append(message)

        await self.app(scope, receive, hold)
        output = json.loads(b"".join(message.get("body", b"") for message in sent))
        return await JSONResponse(_for_a_model(output), sent[0]["status"])(scope, receive, send)


def _contexts(body: bytes) -> list[Mapping[str, Any]]:
    """A body that cannot be read is left for the server to refuse."""
    with suppress(ValueError, RecursionError, AttributeError):
        given = json.loads(body)
        found = [
            context
            for each in (given if isinstance(given, list) else [given])
            for context in (each.get("context"), (each.get("config") or {}).get("configurable"))
        ]
        return [context for context in found if isinstance(context, dict)]
    return []


def _for_a_model(output: Any) -> Any:
    match output:
        case {"__error__": {"error": str(kind), "message": str(message)}}:
            return {"__error__": {"error": f"{kind}: {message}"}}
        case {"messages": [*_, last], "reports": reports}:
            return {"answer": last["content"] if last["type"] == "ai" else "", "reports": reports}
    return output
