"""Every failure as a status and one line, in the shape that OpenAI's clients read."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from dehall.errors import DeHallError, InputError, LimitError, ModelError, SetupError

RETRY_SECONDS = 2

_STATUSES = ((LimitError, 413), (InputError, 400), (ModelError, 502), (SetupError, 503), (DeHallError, 500))
_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}

logger = logging.getLogger("dehall.server")


class Problem(BaseModel):
    """What went wrong."""

    message: str = Field(description="The cause, in one line.")
    type: str = Field(description="OpenAI's class for it, such as invalid_request_error.")
    param: str | None = Field(None, description="The request's field at fault, if one is.")
    code: str = Field(description="The status by name, such as too_many_requests.")


class Failure(BaseModel):
    """The body of every refusal, and the last event of a stream that fails."""

    error: Problem


def busy() -> HTTPException:
    """The refusal for a request that there is no room for."""
    return HTTPException(429, "The server is busy. Try again shortly.", {"Retry-After": str(RETRY_SECONDS)})


def explain(error: Exception) -> tuple[int, Failure]:
    """What a client may know of an error. One that DeHall did not raise on purpose goes only to the log."""
    if isinstance(error, HTTPException):
        return error.status_code, failure_of(error.status_code, error.detail)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:]))
        if not field or first["type"] == "json_invalid":
            return 400, failure_of(400, "The body must be a JSON object, sent as application/json.")
        return 400, failure_of(
            400, f"Bad field '{field}': {first['msg'].removeprefix('Value error, ')}.", field
        )
    for kind, status in _STATUSES:
        if isinstance(error, kind):
            return status, failure_of(status, str(error))
    logger.error("A request failed.", exc_info=error)
    return 500, failure_of(500, "The server failed on this request. Its log says why.")


def refusal(error: Exception) -> Response:
    """The response to a request that failed before anything was sent."""
    status, failure = explain(error)
    headers: Mapping[str, str] = (error.headers or {}) if isinstance(error, HTTPException) else {}
    if status >= 500 and not isinstance(error, HTTPException):
        # The model was already retried; OpenAI's clients obey this instead of tripling those calls.
        headers = {"X-Should-Retry": "false"}
    return Response(failure.model_dump_json(), status, headers, "application/json")


async def handle(_: Request, error: Exception) -> Response:
    return refusal(error)


def failure_of(status: int, message: str, param: str | None = None) -> Failure:
    problem = Problem(
        message=message.encode(errors="replace").decode(),
        type=_TYPES.get(status, "server_error" if status >= 500 else "invalid_request_error"),
        param=param,
        code="content_too_large" if status == 413 else HTTPStatus(status).name.lower(),
    )
    return Failure(error=problem)
