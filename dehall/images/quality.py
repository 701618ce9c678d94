"""What a picture is fit to show: colours, or anything at all. Models answer as readily when it is not."""

from typing import Literal

import numpy as np
from PIL import Image

from dehall.cache import Cache
from dehall.images.photo import Photo, fitted

Flaw = Literal["too dark", "too blurred"]

# Levels are out of 255.
_DARK = 36
_NEUTRAL = 6
_OFF_TINT = 7
_FLAT = 4
_EDGE = 12
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))

_coloured: Cache[bool] = Cache(256)
_flaws: Cache[Flaw | None] = Cache(256)


def has_colour(photo: Photo) -> bool:
    """False for a grey, sepia or tinted picture, and for one too dark to show colours."""
    return _coloured.fetch(photo.digest, lambda: _has_colour(_cells(photo)))


def flaw(photo: Photo) -> Flaw | None:
    """Why even the best part of the picture cannot be made out, as in "the picture is too dark"."""
    return _flaws.fetch(photo.digest, lambda: _flaw(photo))


def plain_colour(photo: Photo) -> tuple[int, int, int] | None:
    """The colour of a picture that is one colour all over, as a swatch is."""
    cells = np.asarray(_cells(photo), dtype=np.float32)
    mean = cells.mean(axis=(0, 1))
    red, green, blue = (round(float(level)) for level in mean)
    return (red, green, blue) if np.abs(cells - mean).max() < _FLAT else None


def _cells(photo: Photo) -> Image.Image:
    """The picture averaged over patches, which evens out grain and the colour fringes of a JPEG."""
    return photo.pixels.resize(fitted(photo.pixels.size, 96 * 96), Image.Resampling.BOX)


def _is_dark(cells: Image.Image) -> bool:
    return bool(np.asarray(cells).max() < _DARK)


def _has_colour(cells: Image.Image) -> bool:
    values = np.asarray(cells.convert("YCbCr"), dtype=np.float32).reshape(-1, 3)
    light, tint = values[:, 0], values[:, 1:] - 128
    if _is_dark(cells) or _strongest(tint) < _NEUTRAL:
        return False
    # A drawing or a swatch has a few flat tones, so one hue there is its colour and not a tint.
    tones = np.sort(np.bincount(light.astype(int) // 4))
    if tones[-3:].sum() > 0.75 * len(light):
        return True
    # In a tinted print, how light a spot is says all there is to say about its colour.
    curve = np.maximum(0, 1 - np.abs(light[:, None] / 32 - np.arange(9)))
    stray = _strongest(tint - curve @ np.linalg.lstsq(curve, tint, rcond=None)[0])
    return stray > max(_OFF_TINT, 0.28 * _strongest(tint))


def _strongest(tints: np.ndarray) -> float:
    return float(np.percentile(np.hypot(*tints.T), 99.8))


def _flaw(photo: Photo) -> Flaw | None:
    if _is_dark(_cells(photo)):
        # A camera leaves some grain even in the dark. What has none was made black.
        return None if photo.pixels.getcolors(1) else "too dark"
    view = photo.pixels.convert("L").resize(fitted(photo.pixels.size, 512 * 384), Image.Resampling.BOX)
    if min(view.size) < 64:
        return None
    # A sharp edge rises within two pixels. A shaken camera blurs in one direction only.
    grey = np.asarray(view, dtype=np.int16)
    rises = ((_steepest(grey, *way, reach=1), _steepest(grey, *way, reach=6)) for way in _DIRECTIONS)
    return "too blurred" if any(far >= _EDGE and near < far / 4 for near, far in rises) else None


def _steepest(grey: np.ndarray, down: int, across: int, *, reach: int) -> float:
    """How much the strongest edges rise in a direction, from `reach` pixels before to as many after."""
    shifted = np.roll(grey, (2 * reach * down, 2 * reach * across), axis=(0, 1))
    inside = slice(2 * reach, -2 * reach)
    return float(np.partition(np.abs(grey - shifted)[inside, inside], -40, axis=None)[-40:].mean())
