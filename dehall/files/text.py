"""A file's text, and a folder's files."""

import json
import os
from pathlib import Path

from dehall.errors import InputError


def read_text(path: Path) -> str:
    """A file's text: UTF-8, UTF-16, or Windows-1252 as Excel writes it."""
    from bs4.dammit import UnicodeDammit  # It is slow to import, and most commands only write.

    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    encodings = [json.detect_encoding(data), "windows-1252"]
    return (data and UnicodeDammit(data, user_encodings=encodings).unicode_markup) or ""


def visible_files(folder: Path) -> list[Path]:
    """Every file under a folder, in order, hidden ones apart. Links are followed, but not in a circle."""

    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from error

    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        above = [each.resolve() for each in (Path(parent), *Path(parent).parents)] if folders else []
        folders[:] = [
            name for name in folders if not name.startswith(".") and Path(parent, name).resolve() not in above
        ]
        # Office keeps a hidden "~$name" beside each file that it has open.
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
    return sorted(files)
