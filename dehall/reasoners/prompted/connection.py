"""Get a chat model that makes one capped request per call, from a name or from the user's object."""

import os
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import Runnable

from dehall.errors import SetupError, require
from dehall.reasoners.prompted.faults import summary
from dehall.settings import Settings

TOKEN_CAP = 2_048
ROOMY_TOKEN_CAP = 16_384
"""For a model that ran out of tokens, as one that reasons first does."""

_CAP_FIELDS = ("max_tokens", "max_output_tokens", "num_predict")
_TIMEOUT_FIELDS = ("request_timeout", "default_request_timeout", "timeout")


@dataclass(frozen=True)
class Mode:
    """How to ask this server. The last mode that worked is kept, so a quirk costs a call only once."""

    schema: bool = True
    cap: int = TOKEN_CAP
    old_cap_name: bool = True
    """Whether an OpenAI-compatible server gets the cap as `max_tokens` too, which Ollama needs."""


class Connection:
    """A copy of the model that neither retries nor streams. A cap that the user set always holds."""

    def __init__(self, settings: Settings, given: BaseChatModel | None) -> None:
        model = _by_name(settings) if given is None else given
        changes: dict[str, Any] = {"max_retries": 0, "disable_streaming": True}
        changes |= dict.fromkeys(_TIMEOUT_FIELDS, settings.timeout)
        self.model = _copy(model, changes | _single_try_clients(model, settings.timeout))
        self.has_own_cap = any(getattr(given, name, None) is not None for name in _CAP_FIELDS)
        self._capped: dict[tuple[int, bool], BaseChatModel] = {}

    def runnable(self, mode: Mode, schema: dict[str, Any] | None) -> Runnable[Any, Any]:
        """What to invoke. It is a bare chat model unless it asks the server to enforce the schema."""
        key = (mode.cap, mode.old_cap_name)
        if key not in self._capped:
            self._capped[key] = self._with_cap(mode)
        model = self._capped[key]
        if schema is None or not mode.schema:
            return model
        try:
            return model.with_structured_output(schema, include_raw=True, **_schema_options(model))
        except (NotImplementedError, ValueError):  # Bedrock's client raises the second.
            return model

    def _with_cap(self, mode: Mode) -> BaseChatModel:
        changes: dict[str, Any] = {} if self.has_own_cap else dict.fromkeys(_CAP_FIELDS, mode.cap)
        fields = vars(self.model) | changes
        if mode.old_cap_name and _is_only_compatible(self.model) and fields.get("max_tokens"):
            changes["extra_body"] = {"max_tokens": fields["max_tokens"], **(fields.get("extra_body") or {})}
        return _copy(self.model, changes)


def _schema_options(model: BaseChatModel) -> dict[str, Any]:
    if "bedrock" in model._llm_type:
        return {}  # Nova refuses `strict`.
    if "anthropic" in model._llm_type:
        return {"method": "json_schema"}  # The default forces a tool call, which the newest models refuse.
    return {"strict": True}


def _is_only_compatible(model: BaseChatModel) -> bool:
    """Whether this is OpenAI's chat completions client, pointed at another maker's server."""
    address = getattr(getattr(model, "root_client", None), "base_url", None)
    if address is None or getattr(model, "use_responses_api", False):
        return False
    return not address.host.endswith((".openai.com", ".azure.com"))


def _by_name(settings: Settings) -> BaseChatModel:
    from langchain.chat_models import init_chat_model

    provider, _, name = settings.model.partition(":")
    if provider == "openai":
        require("langchain_openai", "openai")
        if not settings.base_url and not os.environ.get("OPENAI_API_KEY"):
            raise SetupError(f"{settings.model} needs a key: set OPENAI_API_KEY, or give --base-url.")
    bedrock = "bedrock" in provider
    if bedrock and settings.base_url:
        raise SetupError(
            "Bedrock uses your AWS credentials: name its endpoint in AWS_ENDPOINT_URL, not --base-url."
        )
    key = settings.base_url_key.get_secret_value().strip()
    try:
        options = _own_server(provider, settings.base_url, key) if settings.base_url else {}
        if provider in ("bedrock", "bedrock_converse"):
            options["config"] = _single_try_config(settings)
        model: BaseChatModel = init_chat_model(name, model_provider=provider, **options)
    except Exception as error:
        problem = summary(error, None, key)
    else:
        return model
    # Raised out here so that the provider's error, which may hold a key, is not its context.
    raise SetupError(f"Cannot set up {settings.model}: {problem}")


def _own_server(provider: str, url: str, key: str) -> dict[str, Any]:
    """A client with no key takes its provider's from the environment, so it always gets one."""
    key = key or "none"
    if provider == "ollama":
        return {"base_url": url, "client_kwargs": {"headers": {"authorization": f"Bearer {key}"}}}
    return {"base_url": url, "api_key": key}


def _single_try_config(settings: Settings) -> Any:
    """A botocore client's retries are fixed when it is built."""
    try:
        config = import_module("botocore.config").Config
    except ImportError:
        return None  # LangChain names the package to install.
    return config(
        retries={"total_max_attempts": 1},
        read_timeout=settings.timeout,
        max_pool_connections=settings.concurrency,
    )


def _single_try_clients(model: BaseChatModel, timeout: float) -> dict[str, Any]:
    """OpenAI's and Anthropic's SDK clients took their retries when they were built, so need copying too."""
    clients = {
        name: client.with_options(max_retries=0, timeout=timeout)
        for name, client in vars(model).items()
        if name in ("root_client", "client") and hasattr(client, "with_options")
    }
    if "root_client" in clients:
        clients["client"] = clients["root_client"].chat.completions
    return clients


def _copy(model: BaseChatModel, changes: dict[str, Any]) -> BaseChatModel:
    fields = type(model).model_fields
    copy = model.model_copy(update={name: value for name, value in changes.items() if name in fields})
    for name in list(vars(copy)):
        if isinstance(getattr(type(copy), name, None), cached_property):
            del vars(copy)[name]
    return copy
