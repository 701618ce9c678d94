"""The settings as command-line options."""

import argparse
from typing import Any

from dehall.settings import Settings


def add_settings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("settings (also DEHALL_* variables)")
    for name, field in Settings.model_fields.items():
        group.add_argument(f"--{name.replace('_', '-')}", help=field.description)


def given_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The settings that were typed, as options for `Checker`."""
    return {name: value for name in Settings.model_fields if (value := getattr(arguments, name)) is not None}
