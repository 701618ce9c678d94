"""Tell a page, chart or screen from a photo, in a few milliseconds and without reading it."""

import numpy as np

from dehall.images.photo import Photo, fitted

_GROUND, _INK = 8, 50
"""How near to the ground's grey a pixel of the ground is, and how far from it one of ink."""
_FEWEST_STROKES = 400


def is_mostly_print(photo: Photo) -> bool:
    """Whether much of the picture is flat ground, which many thin strokes cross."""
    grey = np.asarray(photo.pixels.convert("L").resize(fitted(photo.pixels.size, 500_000)), dtype=np.int16)
    sample = grey[::4, ::4]
    one_ground = np.abs(sample - np.bincount(sample.ravel()).argmax()) <= _GROUND
    even = min(grey.shape) >= 16 and (sample[1:] == sample[:-1]).mean() >= 0.7
    if not even and one_ground.mean() < 0.45:
        return False
    before, middle, after = grey[:, :-4], grey[:, 2:-2], grey[:, 4:]
    strokes = (np.abs(before - after) <= _GROUND) & (np.abs(middle - before) > _INK)
    # A grainy ground may be paper, but it may be a night sky or a wall too.
    return int(strokes.sum()) >= _FEWEST_STROKES * (1 if even else 3)
