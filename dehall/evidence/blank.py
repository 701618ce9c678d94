"""Tell a picture of nothing from a photo. Detectors and models both see things in blank pictures."""

import numpy as np
from PIL import Image

from dehall.cache import Cache
from dehall.images import Photo

_SIDE = 64
_known: Cache[bool] = Cache(256)


def is_blank(photo: Photo) -> bool:
    """Whether the picture is one flat colour, or noise."""
    return _known.fetch(photo.digest, lambda: _is_blank(photo.pixels))


def _is_blank(picture: Image.Image) -> bool:
    size = min(picture.width, _SIDE), min(picture.height, _SIDE)
    cells = np.asarray(picture.resize(size, Image.Resampling.BOX), dtype=np.float32)
    cells = cells - cells.mean(axis=(0, 1))
    if np.abs(cells).max() < 4:
        return True
    # In noise no cell resembles its neighbour, and none stands out as a bird does in an empty sky.
    spread = float((cells**2).mean())
    alike = max((cells[1:] * cells[:-1]).sum(), (cells[:, 1:] * cells[:, :-1]).sum()) / cells.size / spread
    return bool(alike < 0.25 and np.abs(cells).max() < 6 * spread**0.5)
