"""Every error that DeHall raises on purpose. Each message is one line that a user can act on."""

from importlib import import_module
from types import ModuleType


class DeHallError(RuntimeError):
    """The base of DeHall's errors. LangGraph's server shows a RuntimeError's message, and hides others."""


class InputError(DeHallError):
    """The photo, question, text or file cannot be used."""


class LimitError(InputError):
    """The input is past one of the limits in `dehall.limits`."""


class SetupError(DeHallError):
    """A setting is wrong, or a model or package is missing. Every question would fail the same way."""


class ModelError(DeHallError):
    """The model gave no usable reply to this question."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or name the command that installs it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise SetupError(
            f"This needs the '{extra}' extra. In DeHall's folder, run: pip install '.[{extra}]'"
        ) from error
