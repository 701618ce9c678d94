"""Decode an image file to upright pixels of the working size, within the limits."""

import hashlib
import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache

from PIL import ExifTags, Image

from dehall import limits
from dehall.errors import InputError, LimitError
from dehall.images.colour import resizable, to_srgb
from dehall.images.photo import WORKING_PIXELS, Photo, fitted

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "TIFF", "BMP")

# Pillow spends memory on each row as well as each pixel, so a thin image can cost far more than its area.
_LONGEST_SIDE = 500_000
_HUGE_PIXELS = 30_000_000
_one_huge_image = threading.Lock()

_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)


def check_bytes(size: int, name: str) -> None:
    """Refuse a file past the limit. Here and below, `name` opens the error, as in "The image 'a.jpg'"."""
    if size > limits.IMAGE_BYTES:
        raise LimitError(f"{name} is larger than the limit of {limits.IMAGE_BYTES / 2**20:g} MiB.")


def decode(data: bytes, name: str) -> Photo:
    """The photo in a file's bytes, whatever the file was called."""
    with _decoding(name), _open(data, name) as image:
        size = _checked_size(image, name)
        with _one_huge_image if image.width * image.height > _HUGE_PIXELS else nullcontext():
            draft = image.draft(None, fitted(size, WORKING_PIXELS))
            return _photo(image, size, draft[1] if draft else None)


def from_pillow(image: Image.Image, name: str) -> Photo:
    """The photo in a caller's image, which is left as it is."""
    with _decoding(name):
        return _photo(image, _checked_size(image, name), None)


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise LimitError(f"{name} has too many pixels. {error}") from error
    except Exception as error:  # Each decoder has its own ways to fail on a bad file.
        cause = " ".join(str(error).split()).rstrip(".")
        raise InputError(f"{name} is truncated or damaged: {cause}.") from error


@cache
def _register_formats() -> None:
    import pillow_heif

    Image.init()
    pillow_heif.register_heif_opener()


def _open(data: bytes, name: str) -> Image.Image:
    """`Image.open` without its pixel limit, which is global and below what phone cameras now take."""
    if not data:
        raise InputError(f"{name} is empty.")
    _register_formats()
    damage = None
    for opener, accepts in (Image.OPEN[known] for known in FORMATS):
        if accepts and accepts(data[:16]) is True:
            try:
                return opener(io.BytesIO(data), "")
            except SyntaxError as error:  # AVIF and HEIF share a signature.
                damage = error
    if damage:
        raise damage
    if data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        raise InputError(f"{name} is a web page (HTML or SVG), not a photo. Save the picture itself.")
    raise InputError(f"{name} is not a JPEG, PNG, WebP, AVIF, HEIC, GIF, TIFF or BMP image.")


def _checked_size(image: Image.Image, name: str) -> tuple[int, int]:
    width, height = image.size
    if not width or not height:
        raise InputError(f"{name} has no pixels.")
    if width * height > limits.IMAGE_PIXELS or max(width, height) > _LONGEST_SIDE:
        raise LimitError(
            f"{name} is {width:,} × {height:,} pixels; the limit is {limits.IMAGE_PIXELS:,} in all "
            f"and {_LONGEST_SIDE:,} a side."
        )
    return width, height


def _photo(
    image: Image.Image, size: tuple[int, int], frame: tuple[float, float, float, float] | None
) -> Photo:
    """`frame` is the part of a draft that the original covers. Shrinking first makes the rest cheap."""
    image.load()
    small = resizable(image).resize(fitted(size, WORKING_PIXELS), Image.Resampling.BICUBIC, frame, 2.0)
    pixels = to_srgb(small, image.info.get("icc_profile"))
    orientation = _orientation(image)
    if orientation in _UPRIGHT:
        pixels = pixels.transpose(_UPRIGHT[orientation])
    pixels.info.clear()
    width, height = size[::-1] if orientation in _SIDEWAYS else size
    digest = hashlib.sha256(f"{width}x{height}:".encode())
    digest.update(pixels.tobytes())
    return Photo(digest.hexdigest(), pixels, width, height)


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Broken metadata does not spoil the pixels.
        return 1
