"""Small copies of a review's pictures. The more there are, the smaller each is."""

import base64
import io
import math

from dehall.batch.fingerprint import digest
from dehall.batch.journal import read_image
from dehall.errors import InputError
from dehall.images import load_photo
from dehall.images.photo import fitted
from dehall.review.items import Image

_PIXELS_IN_ALL = 500_000_000
_MOST_PIXELS = 750_000
_FEWEST_PIXELS = 120_000
_SHARE_IF_FINE = 0.4


def area(pictures: int, *, doubtful: bool) -> int:
    """The pixels that one picture may have."""
    share = 1 if doubtful else _SHARE_IF_FINE
    return math.ceil(min(max(_PIXELS_IN_ALL / pictures, _FEWEST_PIXELS) * share, _MOST_PIXELS))


def thumbnail(image: Image, pixels: int) -> dict[str, object]:
    """The picture's `source` and `size`, or the `problem` that keeps it from being shown."""
    if not image.place:
        return {"problem": "The row's picture is not known."}
    try:
        content = read_image(image.place)
        if image.digest and digest(content) != image.digest:
            return {"problem": "The picture has changed since it was checked."}
        photo = load_photo(content, trusted=True)
    except InputError:
        return {"problem": "The picture is missing, or cannot be read."}
    small, file = photo.pixels.resize(fitted(photo.pixels.size, pixels), reducing_gap=2), io.BytesIO()
    small.info.clear()
    small.save(file, "WEBP", quality=60, method=2)
    source = "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()
    return {"source": source, "size": [photo.width, photo.height]}
