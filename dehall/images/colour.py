"""Bring every kind of pixel to 8-bit sRGB, so that what the file holds can be seen."""

import io
from contextlib import suppress
from typing import cast

import numpy as np
from PIL import Image, ImageCms, ImageFilter

_GROUNDS = (255, 0, 128)
_DEPTHS = (8, 10, 12, 14, 16)


def resizable(image: Image.Image) -> Image.Image:
    """The image in L, RGB, RGBA or CMYK. Palettes and colour keys do not survive resampling."""
    if image.mode.startswith(("I", "F")):
        return _eight_bit(image)
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    if image.mode in ("L", "RGB", "CMYK"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def _eight_bit(image: Image.Image) -> Image.Image:
    """Scale deep grey, which Pillow's own conversion would clip to white."""
    grey = image.convert("F")
    white = _white(cast(float, grey.getextrema()[1]))
    grey = grey.point(lambda value: value * (255 / white) + 0.5).convert("L")
    if image.has_transparency_data:
        return Image.merge("RGBA", (grey, grey, grey, image.convert("RGBA").getchannel("A")))
    return grey


def _white(peak: float) -> float:
    """Cameras and scanners put 10, 12 or 14 bits in a 16-bit file, where they would all pass for black."""
    return next((2**bits - 1 for bits in _DEPTHS if peak < 2**bits), peak) if peak > 1 else 1


def deep_colour(high: Image.Image, low: Image.Image) -> Image.Image:
    """16-bit RGB as 8-bit, from the high and the low byte of each value."""
    levels = np.asarray(high, dtype=np.uint16) << 8 | np.asarray(low)
    scale = np.float32(255 / _white(int(levels.max())))
    return Image.fromarray((levels * scale + 0.5).astype(np.uint8))


def to_srgb(image: Image.Image, icc_profile: bytes | None) -> Image.Image:
    """A `resizable` image as opaque RGB."""
    if icc_profile and image.mode != "L":
        with suppress(OSError, ImageCms.PyCMSError):  # Viewers ignore a broken profile too.
            image = _apply_profile(image, ImageCms.ImageCmsProfile(io.BytesIO(icc_profile)))
    if image.mode != "RGBA":
        return image.convert("RGB")
    page = Image.new("RGB", image.size, (_ground(image),) * 3)
    page.paste(image, mask=image)
    return page


def _ground(image: Image.Image) -> int:
    """White, unless much of the content's outline would vanish on it. Then black, or else grey."""
    view = image.resize((min(image.width, 256), min(image.height, 256)), Image.Resampling.NEAREST)
    alpha = view.getchannel("A")
    outline = np.asarray(alpha, dtype=np.float32) * (255 - np.asarray(alpha.filter(ImageFilter.MinFilter())))
    colours = np.asarray(view, dtype=np.int16)[..., :3]
    lost = {level: outline[np.abs(colours - level).max(axis=2) < 48].sum() for level in _GROUNDS}
    fitting = (level for level in _GROUNDS if lost[level] <= 0.2 * outline.sum())
    return next(fitting, min(_GROUNDS, key=lambda level: lost[level]))


def _apply_profile(image: Image.Image, profile: ImageCms.ImageCmsProfile) -> Image.Image:
    if ImageCms.getProfileDescription(profile).startswith("sRGB"):
        return image
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    return ImageCms.profileToProfile(image, profile, ImageCms.createProfile("sRGB"), outputMode=mode) or image
