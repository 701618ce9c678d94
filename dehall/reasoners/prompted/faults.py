"""Turn a provider's exception into one line that names the cause and holds no key."""

import os
import re
from collections.abc import Iterator
from typing import Literal

from langchain_core import exceptions as lc
from langchain_core.language_models import BaseChatModel
from pydantic import SecretStr, ValidationError

from dehall.errors import DeHallError, ModelError, SetupError
from dehall.retry import is_transient, status_of

_NO_KEY = re.compile(
    r"no api key|missing credentials|unable to locate credentials|API_KEY_INVALID", re.IGNORECASE
)
_NO_QUOTA = re.compile(r"insufficient_quota|credit balance|insufficient (credit|balance)", re.IGNORECASE)
_NO_MODEL = re.compile(
    r"model_not_found|(invalid|unknown) model|not a valid model|model identifier is invalid", re.IGNORECASE
)
_NO_VISION = re.compile(
    r"(not|n't) support (the )?(image|vision|multimodal)|image input is not supported"
    r"|not a multimodal model|image_url is only supported",
    re.IGNORECASE,
)
_CAP = re.compile(
    r"max_?(completion|output|new)?_?tokens|(maximum|output) tokens|in the completion", re.IGNORECASE
)
_NOT_TAKEN = re.compile(r"unsupported|not (supported|permitted)|unrecognized|unknown|both", re.IGNORECASE)
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|AUTH", re.IGNORECASE)
_SECRET_SHAPE = re.compile(r"\bsk-[\w*.-]+|(?<=Bearer )[^\s'\"]+|(?<=://)[^/\s@]+(?=@)")
_BAD_KEY = "The model's API key is missing, wrong or not allowed"
_SHORTEST_SECRET = 6
_LONGEST_SUMMARY = 300


def may_pass(error: BaseException) -> bool:
    """Whether the same request is worth sending again. Spent quota also arrives as a 429."""
    transient = is_transient(error) or (isinstance(error, lc.ModelError) and error.is_retryable)
    return transient and not _setup_problem(error)


def refused_part(error: BaseException) -> Literal["cap", "cap_name", "schema"] | None:
    """The part of a refused request that may be at fault: the token cap's size or name, or the schema."""
    # Bedrock sends 424 for a tool call that the model garbled, and some clients raise when there is none.
    refusals = (lc.ModelInvalidRequestError, lc.OutputParserException)
    if not (status_of(error) in (400, 422, 424) or isinstance(error, refusals)) or _setup_problem(error):
        return None
    if _CAP.search(str(error)):
        return "cap_name" if _NOT_TAKEN.search(str(error)) else "cap"
    too_long = isinstance(error, lc.ContextOverflowError) or _code(error) == "context_length_exceeded"
    return None if too_long else "schema"


def explain(error: Exception, model: BaseChatModel, timeout: float, own_key: str | None) -> DeHallError:
    """A `SetupError` if every question would meet this fault, else a `ModelError`.

    `own_key` is the key, perhaps empty, of the server at `base_url`, if that is what was asked.
    """
    said = summary(error, model, own_key or "")
    if problem := _setup_problem(error):
        if problem == _BAD_KEY and own_key is not None:
            problem += " (the server at --base-url gets only DEHALL_BASE_URL_KEY)"
        return SetupError(f"{problem}: {said}")
    if isinstance(error, TimeoutError | lc.ModelTimeoutError):
        return ModelError(
            f"The model did not reply within {timeout:g} s. A slow model needs a higher --timeout."
        )
    if isinstance(error, lc.ModelConnectionError) or (is_transient(error) and status_of(error) is None):
        return ModelError("Cannot reach the model's server. Check that it is running, and its address.")
    return ModelError(f"The model call failed: {said}")


def summary(error: Exception, model: BaseChatModel | None, key: str = "") -> str:
    """The error's own words on one printable line, less any key, since servers echo them."""
    text = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
    body = getattr(error, "body", None) or getattr(
        error.__cause__, "details", None
    )  # The second is Gemini's.
    body = body.get("error", body) if isinstance(body, dict) else None
    if isinstance(body, dict) and isinstance(body.get("message"), str):
        text = f"{body['message']} (HTTP {status_of(error)})"
    for secret in sorted([key, *_secrets(model)], key=len, reverse=True):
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
        return _BAD_KEY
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
