"""Write a file whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from dehall.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the file's place once all of it is on disk. A link is followed."""
    try:
        with path.open("wb") if path.exists() and not path.is_file() else _drafting(path.resolve()) as stream:
            yield stream
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}. It was left as it was.") from error


@contextmanager
def _drafting(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".dehall-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
