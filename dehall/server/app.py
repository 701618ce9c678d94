"""The application: its routes, inside its guards."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from dehall.api import Checker
from dehall.errors import DeHallError
from dehall.server.access import KEY_VARIABLE, Access, checked_host, checked_key, checked_origin
from dehall.server.failures import handle
from dehall.server.json_api import json_api
from dehall.server.openai_api import openai_api
from dehall.server.reference import completed
from dehall.server.responses_api import responses_api
from dehall.server.uploads import Uploads
from dehall.server.workers import Workers

LOCAL_SLOTS = 2
"""Local models share the processor, so a second slot only overlaps one question's decoding and searching."""

_STATIC = Path(__file__).with_name("static")
_BORROWED: list[str | tuple[str, str]] = [("dehall.views", "static"), ("fastapi_offline", "static")]
"""The parts that the page shares with the review, and Swagger UI."""


class Health(BaseModel):
    """The server is up."""

    status: Literal["ok"] = "ok"
    running: int = Field(description="Questions being answered.")
    waiting: int = Field(description="Questions in line.")


def create_app(
    checker: Checker,
    *,
    api_key: str | None = None,
    allow_hosts: Iterable[str] = (),
    allow_origins: Iterable[str] = (),
) -> FastAPI:
    """The page and both APIs as an ASGI application. The key is DEHALL_API_KEY unless one is given."""
    settings = checker.toolkit.settings
    workers = Workers(settings.concurrency if settings.hosted else LOCAL_SLOTS)
    app = FastAPI(
        title="DeHall",
        summary="Checked answers about photos.",
        version=version("dehall"),
        docs_url=None,
        redoc_url=None,
        exception_handlers=dict.fromkeys((HTTPException, RequestValidationError, DeHallError), handle),
    )
    bearer = HTTPBearer(auto_error=False, description=f"The server's {KEY_VARIABLE}, if it has one.")
    for router in (json_api(checker, workers), openai_api(checker, workers), responses_api(checker, workers)):
        app.include_router(router, dependencies=[Depends(bearer)])
    app.openapi = completed(app.openapi)  # type: ignore[method-assign]

    @app.get("/health")
    async def health() -> Health:
        """Whether the server is up, and how busy. It needs no key."""
        return Health(running=workers.running, waiting=workers.waiting)

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def reference() -> FileResponse:
        return FileResponse(_STATIC / "reference.html")

    app.mount("/static", StaticFiles(directory=_STATIC, packages=_BORROWED))

    key = checked_key(api_key)
    origins = [checked_origin(origin) for origin in allow_origins]
    # The last one added is the first to see a request.
    app.add_middleware(Uploads)
    app.add_middleware(Access, key, {checked_host(host, key) for host in allow_hosts}, origins)
    if origins:
        app.add_middleware(
            CORSMiddleware, origins, allow_methods=["GET", "POST"], allow_headers=["*"], expose_headers=["*"]
        )
    return app
