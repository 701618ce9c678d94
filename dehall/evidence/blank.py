"""Tell a picture of nothing from a photo. Detectors and models both see things in blank pictures."""

import numpy as np
from PIL import Image

from dehall.cache import Cache
from dehall.images import Photo, has_colour, plain_colour

_SIDE = 64
_known: Cache[bool] = Cache(256)


def is_blank(photo: Photo) -> bool:
    """Whether the picture is plain white, grey or black, or is noise. A swatch or a texture is neither."""
    return _known.fetch(photo.digest, lambda: _is_blank(photo))


def _is_blank(photo: Photo) -> bool:
    picture = photo.pixels
    if plain_colour(photo):
        return not has_colour(photo) and _is_featureless(picture)
    cells = picture.resize((min(picture.width, _SIDE), min(picture.height, _SIDE)), Image.Resampling.BOX)
    levels = _centred(cells)
    # In noise no patch resembles its neighbour, and none stands out as a bird does in an empty sky.
    is_even = _likeness(levels) < 0.25 and np.abs(levels).max() < 6 * levels.std()
    return bool(is_even and _is_featureless(picture))


def _is_featureless(picture: Image.Image) -> bool:
    """Gravel, cloth and a QR code look like noise from afar, but their grains are wider than a pixel."""
    levels = _centred(picture)
    return bool(np.abs(levels).max() < 12 or _likeness(levels) < 0.25)


def _centred(picture: Image.Image) -> np.ndarray:
    levels = np.asarray(picture.convert("L"), dtype=np.float32)
    return np.asarray(levels - levels.mean())


def _likeness(levels: np.ndarray) -> float:
    """How well a spot predicts the next one, across or down, from 0 to 1."""
    pairs = (levels[1:] * levels[:-1]).sum(), (levels[:, 1:] * levels[:, :-1]).sum()
    spread = float((levels**2).sum())
    return float(np.abs(pairs).max()) / spread if spread else 1.0
