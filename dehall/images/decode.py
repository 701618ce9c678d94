"""Turn whatever a user calls an image into a `Photo`."""

import base64
import hashlib
import io
from pathlib import Path

from PIL import Image, ImageOps

from dehall.errors import InputError
from dehall.images.photo import Photo

ImageSource = str | Path | bytes | Image.Image | Photo


def load_photo(source: ImageSource, *, trusted: bool = False) -> Photo:
    """Decode an image. Only a trusted caller's string may name a local file or a private address."""
    if isinstance(source, Photo):
        return source
    try:
        if isinstance(source, str) and source.startswith("data:"):
            source = base64.b64decode(source.partition(",")[2])
        elif isinstance(source, str) and not trusted:
            raise InputError("The image must be a data URI or a public http(s) URL.")
        if not isinstance(source, Image.Image):
            source = Image.open(io.BytesIO(source) if isinstance(source, bytes) else source)
        pixels = ImageOps.exif_transpose(source).convert("RGB")
    except OSError as error:
        raise InputError(f"Cannot read the image: {error}") from error
    width, height = pixels.size
    pixels.thumbnail((1333, 1333))
    return Photo(hashlib.sha256(pixels.tobytes()).hexdigest(), pixels, width, height)
