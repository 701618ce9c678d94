"""Checked answers about photos. The names below load on first use, so importing the package is quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dehall.album import AlbumReport
    from dehall.api import Checker, aask, acheck, ask, check
    from dehall.errors import DeHallError
    from dehall.graph import build_check_graph, build_graph
    from dehall.settings import Settings
    from dehall.state import CheckReport, Report

__all__ = [
    "AlbumReport",
    "CheckReport",
    "Checker",
    "DeHallError",
    "Report",
    "Settings",
    "aask",
    "acheck",
    "ask",
    "build_check_graph",
    "build_graph",
    "check",
]

_HOMES = {
    "album": ("AlbumReport",),
    "api": ("Checker", "aask", "acheck", "ask", "check"),
    "errors": ("DeHallError",),
    "graph": ("build_check_graph", "build_graph"),
    "settings": ("Settings",),
    "state": ("CheckReport", "Report"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"dehall.{module}"), name)
    raise AttributeError(f"module 'dehall' has no attribute {name!r}")
