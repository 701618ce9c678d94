"""Pictures that a stranger may name by path: those under a few folders, and no others."""

import os
from collections.abc import Iterable
from pathlib import Path

from dehall.errors import InputError, SetupError
from dehall.images import Photo, load_photo
from dehall.images.sources import is_address, local_path


class Folders:
    def __init__(self, folders: Iterable[str | os.PathLike[str]]) -> None:
        self._roots = [local_path(folder).resolve() for folder in folders]
        for root in self._roots:
            if not root.is_dir():
                raise SetupError(f"{root} is not a folder.")

    @property
    def accepted(self) -> str:
        """What `load` takes, in words."""
        paths = f"a path under {' or '.join(map(str, self._roots))}, " if self._roots else ""
        return f"{paths}a data URI or a public http(s) URL"

    def load(self, name: str) -> Photo:
        """A relative path is tried in each folder. Links are followed first, so none leads outside."""
        if is_address(name) or not name.strip():
            return load_photo(name)
        try:
            given = Path(_path_of(name))
            tried = [(root / given).resolve() for root in self._roots]
            inside = [path for path in tried if any(map(path.is_relative_to, self._roots))]
            files = [path for path in inside if path.is_file()]
        except (OSError, ValueError, RuntimeError):  # Too long, a null byte, or a loop of links.
            inside = files = []
        if files:
            return load_photo(files[0])
        problem = "There is no such file." if inside else "That path is not open to this server."
        raise InputError(f"{problem} Give {self.accepted}.")


def _path_of(name: str) -> str | Path:
    from urllib.request import url2pathname

    return url2pathname(name.removeprefix("file://")) if name.startswith("file:///") else local_path(name)
