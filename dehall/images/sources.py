"""Turn whatever a user calls an image into a `Photo`."""

import base64
import hashlib
import os
import re
import weakref
from pathlib import Path

from PIL import Image

from dehall import limits
from dehall.cache import Cache
from dehall.errors import InputError
from dehall.images.decode import check_bytes, decode, from_pillow
from dehall.images.photo import Photo

ImageSource = str | os.PathLike[str] | bytes | Image.Image | Photo

_SCHEME = re.compile(r"\s*(data:|https?://)", re.IGNORECASE)
_DATA_HEADER = re.compile(r"[^,]{0,1000};base64,", re.IGNORECASE)
_NAME_CHARACTERS = 200

_decoded: Cache[Photo] = Cache(8)


def load_photo(source: ImageSource | weakref.ref[Photo], *, trusted: bool = False) -> Photo:
    """Decode an image. Only a trusted caller's string may name a local file or a private address."""
    if isinstance(source, weakref.ref) and (lent := source()):
        return lent
    if isinstance(source, Photo):
        return source
    if isinstance(source, Image.Image):
        return from_pillow(source, "The image")
    data, name = _read(source, trusted)
    check_bytes(len(data), name)
    return _decoded.fetch(hashlib.sha256(data).digest(), lambda: decode(data, name))


def _read(source: object, trusted: bool) -> tuple[bytes, str]:
    """The image's bytes, and what an error calls it."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source), "The image"
    if isinstance(source, os.PathLike):
        return read_image_file(source), _named(os.fsdecode(source))
    if not isinstance(source, str):
        raise InputError(
            f"The image must be a path, bytes, a PIL image, a data URI or a URL, not {type(source).__name__}."
        )
    if not source or source.isspace():
        raise InputError("No image was given.")
    if scheme := _SCHEME.match(source):
        return _read_data_uri(source) if scheme[1].lower() == "data:" else _read_url(source.strip(), trusted)
    if not trusted:
        raise InputError(
            "The image must be a data URI or a public http(s) URL. A string never opens a local path here; "
            "from Python, pass a pathlib.Path."
        )
    return read_image_file(source), _named(source)


def is_address(name: str) -> bool:
    """Whether it is a URL or a data URI, and not a path."""
    return bool(_SCHEME.match(name))


def local_path(path: str | os.PathLike[str]) -> Path:
    """The path with its ~ expanded. `Path.expanduser` would raise on a file name such as ~draft.jpg."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_image_file(path: str | os.PathLike[str]) -> bytes:
    """A local file's bytes, not yet decoded."""
    name = _named(os.fsdecode(path))
    try:
        file = local_path(path)
        if file.is_dir():
            raise InputError(f"{name} is a folder, not a file.")
        check_bytes(file.stat().st_size, name)
        with file.open("rb") as stream:  # A pipe has no size, so the read is bounded too.
            return stream.read(limits.IMAGE_BYTES + 1)
    except FileNotFoundError as error:
        raise InputError(f"{name} does not exist.") from error
    except (OSError, ValueError) as error:
        raise InputError(f"{name} cannot be read: {getattr(error, 'strerror', error)}.") from error


def _read_data_uri(uri: str) -> tuple[bytes, str]:
    name = "The image in the data URI"
    header = _DATA_HEADER.match(uri)
    if not header:
        raise InputError("The image's data URI must be in base64, as in data:image/jpeg;base64,/9j/4AAQ...")
    check_bytes((len(uri) - header.end()) * 3 // 4 - 2, name)
    try:
        return base64.urlsafe_b64decode(uri[header.end() :] + "=="), name
    except ValueError as error:
        raise InputError(f"{name} is not valid base64.") from error


def _read_url(url: str, trusted: bool) -> tuple[bytes, str]:
    from dehall.images.fetch import fetch  # Its HTTP client is slow to import.

    name = _named(without_secrets(url))
    return fetch(url, name, trusted=trusted), name


def without_secrets(url: str) -> str:
    """An address to show. A password or a signed query must not reach a log by way of an error."""
    return re.sub(r"//[^/]*@", "//", re.split(r"[?#]", url, maxsplit=1)[0], count=1)


def _named(place: str) -> str:
    if len(place) > _NAME_CHARACTERS:
        place = f"{place[: _NAME_CHARACTERS // 2]}...{place[-_NAME_CHARACTERS // 2 :]}"
    spelled = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in place)
    return f"The image '{spelled}'"
