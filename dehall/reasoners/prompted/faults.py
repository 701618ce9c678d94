"""Turn a provider's exception into one line that names the cause and holds no key."""

import os
import re
from collections.abc import Iterator

from langchain_core import exceptions as lc
from langchain_core.language_models import BaseChatModel
from pydantic import SecretStr, ValidationError

from dehall.errors import DeHallError, ModelError, SetupError
from dehall.retry import is_transient, status_of

_NO_KEY = re.compile(r"no api key|missing credentials", re.IGNORECASE)
_NO_QUOTA = re.compile(r"insufficient_quota|credit balance|insufficient (credit|balance)", re.IGNORECASE)
_NO_MODEL = re.compile(r"model_not_found|(invalid|unknown) model|not a valid model", re.IGNORECASE)
_NO_VISION = re.compile(
    r"not support (image|vision)|image input is not supported|not a multimodal model"
    r"|image_url is only supported",
    re.IGNORECASE,
)
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|AUTH", re.IGNORECASE)
_SECRET_SHAPE = re.compile(r"\bsk-[\w*.-]+|(?<=Bearer )[^\s'\"]+|(?<=://)[^/\s@]+(?=@)")
_SHORTEST_SECRET = 6
_LONGEST_SUMMARY = 300


def may_pass(error: BaseException) -> bool:
    """Whether the same request is worth sending again. Spent quota also arrives as a 429."""
    transient = is_transient(error) or (isinstance(error, lc.ModelError) and error.is_retryable)
    return transient and not _setup_problem(error)


def may_be_the_schema(error: BaseException) -> bool:
    """Whether the request might be accepted without its JSON schema."""
    refused = status_of(error) in (400, 422) or isinstance(error, lc.ModelInvalidRequestError)
    too_long = isinstance(error, lc.ContextOverflowError) or _code(error) == "context_length_exceeded"
    return refused and not too_long and not _setup_problem(error)


def explain(error: Exception, model: BaseChatModel, timeout: float) -> DeHallError:
    """A `SetupError` if every question would meet this fault, else a `ModelError`."""
    if problem := _setup_problem(error):
        return SetupError(f"{problem}: {summary(error, model)}")
    if isinstance(error, TimeoutError | lc.ModelTimeoutError):
        return ModelError(
            f"The model did not reply within {timeout:g} s. A slow model needs a higher --timeout."
        )
    if isinstance(error, lc.ModelConnectionError):
        return ModelError("Cannot reach the model's server. Check that it is running, and its address.")
    return ModelError(f"The model call failed: {summary(error, model)}")


def summary(error: Exception, model: BaseChatModel | None) -> str:
    """The error's own words on one printable line, less any key, since servers echo them."""
    text = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
    body = getattr(error, "body", None)
    if isinstance(body, dict) and isinstance(body.get("message"), str):
        text = f"{body['message']} (HTTP {status_of(error)})"
    for secret in sorted(_secrets(model), key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, "[hidden]")
    printable = "".join(each if each.isprintable() else " " for each in _SECRET_SHAPE.sub("[hidden]", text))
    return " ".join(printable.split())[:_LONGEST_SUMMARY] or type(error).__name__


def _setup_problem(error: BaseException) -> str | None:
    status, text = status_of(error), f"{error} {_code(error)}"
    if status == 402 or _NO_QUOTA.search(text):
        return "The model's account has no credit left"
    denied = isinstance(error, lc.ModelAuthenticationError | lc.ModelPermissionDeniedError)
    if status in (401, 403) or denied or _NO_KEY.search(text):
        return "The model's API key is missing, wrong or not allowed"
    if status == 404 or isinstance(error, lc.ModelNotFoundError) or _NO_MODEL.search(text):
        return "The server has no such model; check its name, and that a base URL ends in /v1"
    return "The model cannot see images; name one that can" if _NO_VISION.search(text) else None


def _code(error: BaseException) -> str:
    return str(getattr(error, "code", ""))


def _secrets(model: BaseChatModel | None) -> Iterator[str]:
    fields = vars(model) if model else {}
    yield from (value.get_secret_value() for value in fields.values() if isinstance(value, SecretStr))
    yield str(getattr(fields.get("root_client"), "api_key", ""))
    for named in (os.environ, fields.get("default_headers") or {}):
        yield from (str(value) for name, value in named.items() if _SECRET_NAME.search(name))
