"""Get a chat model that makes one capped request per call, from a name or from the user's object."""

import os
from functools import cached_property
from typing import Any

from langchain_core.language_models import BaseChatModel

from dehall.errors import SetupError, require
from dehall.reasoners.prompted.faults import summary
from dehall.settings import Settings

TOKEN_CAP = 2_048
ROOMY_TOKEN_CAP = 16_384
"""For a model that ran out of tokens, as one that reasons first does."""

_CAP_FIELDS = ("max_tokens", "max_output_tokens", "num_predict")
_TIMEOUT_FIELDS = ("request_timeout", "default_request_timeout", "timeout")


def connect(settings: Settings, given: BaseChatModel | None) -> tuple[BaseChatModel, BaseChatModel]:
    """The model with the usual token cap, and with the roomy one. A cap that the user set holds for both."""
    model = _by_name(settings) if given is None else given
    changes: dict[str, Any] = {"max_retries": 0, "disable_streaming": True}
    changes |= dict.fromkeys(_TIMEOUT_FIELDS, settings.timeout) | _single_try_clients(model, settings.timeout)
    caps = [name for name in _CAP_FIELDS if getattr(given, name, None) is None]
    return (
        _copy(model, changes | dict.fromkeys(caps, TOKEN_CAP)),
        _copy(model, changes | dict.fromkeys(caps, ROOMY_TOKEN_CAP)),
    )


def _by_name(settings: Settings) -> BaseChatModel:
    from langchain.chat_models import init_chat_model

    provider, _, name = settings.model.partition(":")
    options: dict[str, Any] = {"base_url": settings.base_url} if settings.base_url else {}
    if provider == "openai":
        require("langchain_openai", "openai")
        if settings.base_url and not os.environ.get("OPENAI_API_KEY"):
            options["api_key"] = "none"
        elif not os.environ.get("OPENAI_API_KEY"):
            raise SetupError(f"{settings.model} needs a key: set OPENAI_API_KEY, or give --base-url.")
    try:
        model: BaseChatModel = init_chat_model(name, model_provider=provider, **options)
    except Exception as error:
        problem = summary(error, None)
    else:
        return model
    # Raised out here so that the provider's error, which may hold a key, is not its context.
    raise SetupError(f"Cannot set up {settings.model}: {problem}")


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
