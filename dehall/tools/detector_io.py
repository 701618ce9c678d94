"""Pixels into a DETR-style detector, and its boxes back out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from dehall.images import Photo
from dehall.state import Box

if TYPE_CHECKING:
    import torch

QUICK_SIDE, CLOSER_SIDE, CROP_SIDE = 480, 800, 288
_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_SPREAD = np.array([0.229, 0.224, 0.225], np.float32)


def input_shape(picture: Image.Image, side: int) -> tuple[int, int]:
    """The short side becomes `side`, unless that makes more pixels than a 5:3 photo would have."""
    scale = min(side / min(picture.size), side * (5 / 3 / (picture.width * picture.height)) ** 0.5)
    return max(32, round(picture.width * scale)), max(32, round(picture.height * scale))


def pixel_batch(pictures: Sequence[Image.Image], side: int) -> "torch.Tensor":
    """Pictures of one shape, resized and normalised as for ImageNet."""
    import torch

    resized = [each.resize(input_shape(each, side), Image.Resampling.BILINEAR) for each in pictures]
    return torch.from_numpy((np.array(resized, np.float32) / 255 - _MEAN) / _SPREAD).permute(0, 3, 1, 2)


def pixel_boxes(boxes: NDArray[np.float32], photo: Photo, crop: Box | None = None) -> list[Box]:
    """Fractions of the photo or of a crop, centre then size, as corners in the original's pixels."""
    left, top, right, bottom = crop or (0, 0, photo.width, photo.height)
    corners = np.hstack([boxes[:, :2] - boxes[:, 2:] / 2, boxes[:, :2] + boxes[:, 2:] / 2]).clip(0, 1)
    pixels = corners * ([right - left, bottom - top] * 2) + [left, top] * 2
    return [tuple(box) for box in pixels.round().astype(int).tolist()]
