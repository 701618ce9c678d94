"""Named sets of settings that an operator defines, and a run may choose among."""

import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from dehall.errors import SetupError

Presets = Mapping[str, Mapping[str, Any]] | str | PathLike[str]
"""Each preset's options by its name, or a TOML file with a table for each."""


def preset_options(presets: Presets | None, shared: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Each preset's options, laid over the shared ones."""
    if presets and not isinstance(presets, Mapping):
        try:
            presets = tomllib.loads(Path(presets).expanduser().read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise SetupError(f"Cannot read the presets in {presets}: {error}.") from None
    options = {}
    for name, own in presets.items() if isinstance(presets, Mapping) else ():
        if not isinstance(own, Mapping):
            raise SetupError(f"The preset '{name}' must be a table of settings, such as [{name}].")
        if "without" in own:
            raise SetupError(f"The preset '{name}' cannot set 'without': all presets share one graph.")
        # One server's key must not go to another.
        options[name] = {**shared, **({"base_url_key": ""} if "base_url" in own else {}), **own}
    return options
