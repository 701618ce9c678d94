"""Decode an image file to upright pixels of the working size, within the limits."""

import hashlib
import io
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, partial

import numpy as np
from PIL import ExifTags, Image, ImageFile

from dehall import limits
from dehall.errors import InputError, LimitError
from dehall.images.colour import deep_colour, resizable, to_srgb
from dehall.images.photo import ORIGINAL_PIXELS, WORKING_PIXELS, Photo, fitted

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "TIFF", "BMP")

# Pillow spends memory on each row as well as each pixel, so a thin image can cost far more than its area.
_LONGEST_SIDE = 500_000
_HUGE_PIXELS = 30_000_000
_JPEG_SIDE = 65_500
_LOSSLESS = ("PNG", "TIFF", "BMP")
_KEPT_BYTES = 8 * 2**20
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
_SWAPPED = {"RGB;16B": "RGB;16L", "RGB;16L": "RGB;16B", "RGB;16N": "RGB;16B"}


def check_bytes(size: int, name: str) -> None:
    """Refuse a file past the limit. Here and below, `name` opens the error, as in "The image 'a.jpg'"."""
    if size > limits.IMAGE_BYTES:
        raise LimitError(f"{name} is larger than the limit of {limits.IMAGE_BYTES / 2**20:g} MiB.")


def decode(data: bytes, name: str) -> Photo:
    """The photo in a file's bytes, whatever the file was called."""
    with _opened(data, name) as image:
        size = image.size
        pixels = _upright(image, fitted(size, WORKING_PIXELS), data)
        bulky = image.format in _LOSSLESS and len(data) > _KEPT_BYTES
        return _photo(image, size, pixels, lambda: _packed(image, data) if bulky else data)


def from_pillow(image: Image.Image, name: str) -> Photo:
    """The photo in a caller's image, which is left as it is."""
    with _decoding(name):
        size = _checked_size(image, name)
        return _photo(image, size, _upright(image, fitted(size, WORKING_PIXELS)), lambda: _packed(image))


def _original(data: bytes) -> Image.Image:
    with _opened(data, "The image") as image:
        return _upright(image, fitted(image.size, ORIGINAL_PIXELS, _JPEG_SIDE), data)


def _packed(image: Image.Image, data: bytes | None = None) -> bytes:
    """The original as a fine JPEG, which takes a tenth of the memory and which no caller can change."""
    file = io.BytesIO()
    pixels = _upright(image, fitted(image.size, ORIGINAL_PIXELS, _JPEG_SIDE), data)
    pixels.save(file, "JPEG", quality=95, subsampling=0)
    return file.getvalue()


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Image.Image]:
    with _decoding(name), _open(data, name) as image:
        width, height = _checked_size(image, name)
        with _one_huge_image if width * height > _HUGE_PIXELS else nullcontext():
            yield image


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


def _open(data: bytes, name: str) -> ImageFile.ImageFile:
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


def _upright(image: Image.Image, size: tuple[int, int], data: bytes | None = None) -> Image.Image:
    """Upright sRGB pixels. `data` is the file, if DeHall opened it. Shrinking first makes the rest cheap."""
    draft = image.draft(None, size) if data else None
    small = resizable(_loaded(image, data)).resize(
        size, Image.Resampling.BICUBIC, draft[1] if draft else None, 2.0
    )
    pixels = to_srgb(small, image.info.get("icc_profile"))
    if (orientation := _orientation(image)) in _UPRIGHT:
        pixels = pixels.transpose(_UPRIGHT[orientation])
    pixels.info.clear()
    return pixels


def _loaded(image: Image.Image, data: bytes | None) -> Image.Image:
    """Pillow keeps the high byte of 16-bit colour. If that is nearly empty, the picture is in the low one."""
    image.load()
    if not data or image.mode != "RGB" or image.format not in ("PNG", "TIFF"):
        return image
    with _open(data, "The image") as low:
        layouts = [tile.args if isinstance(tile.args, tuple) else (tile.args,) for tile in low.tile]
        if any(layout[0] not in _SWAPPED for layout in layouts) or np.asarray(image).max() >= 64:
            return image
        low.tile = [
            tile._replace(args=(_SWAPPED[order], *rest))
            for tile, (order, *rest) in zip(low.tile, layouts, strict=True)
        ]
        return deep_colour(image, low)


def _photo(
    image: Image.Image, size: tuple[int, int], pixels: Image.Image, file: Callable[[], bytes]
) -> Photo:
    width, height = size[::-1] if _orientation(image) in _SIDEWAYS else size
    digest = hashlib.sha256(f"{width}x{height}:".encode())
    digest.update(pixels.tobytes())
    reopen = None if pixels.size == (width, height) else partial(_original, file())
    return Photo(digest.hexdigest(), pixels, width, height, _pages(image), reopen)


def _pages(image: Image.Image) -> int:
    """A phone's JPEG holds further pictures too, but they are previews and depth maps."""
    try:
        return 1 if image.format == "MPO" else int(getattr(image, "n_frames", 1))
    except Exception:  # A later page is damaged, which does not spoil the first.
        return 2


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Broken metadata does not spoil the pixels.
        return 1
