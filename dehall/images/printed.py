"""Tell a page, chart or screen from a photo, in a few milliseconds and without reading it."""

import numpy as np

from dehall.images.photo import Photo, fitted

_GROUND, _INK = 8, 50
"""How near to the commonest grey a pixel of the ground is, and how far from it one of ink."""
_FEWEST_STROKES = 500


def is_mostly_print(photo: Photo) -> bool:
    """Whether much of the picture is one flat ground, which many thin strokes cross."""
    grey = np.asarray(photo.pixels.convert("L").resize(fitted(photo.pixels.size, 500_000)), dtype=np.int16)
    away = np.abs(grey - np.bincount(grey[::4, ::4].ravel()).argmax())
    ground = away <= _GROUND
    if ground.mean() < 0.45:
        return False
    strokes = (away[:, 2:-2] > _INK) & ground[:, :-4] & ground[:, 4:]
    return int(strokes.sum()) >= _FEWEST_STROKES
