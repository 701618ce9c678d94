"""Bring every kind of pixel to 8-bit sRGB, as a viewer would show it on a white page."""

import io
from contextlib import suppress
from typing import cast

from PIL import Image, ImageCms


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
    peak = cast(float, grey.getextrema()[1])
    white = next((level for level in (1, 255, 65535) if peak <= level), peak)
    grey = grey.point(lambda value: value * (255 / white) + 0.5).convert("L")
    if image.has_transparency_data:
        return Image.merge("RGBA", (grey, grey, grey, image.convert("RGBA").getchannel("A")))
    return grey


def to_srgb(image: Image.Image, icc_profile: bytes | None) -> Image.Image:
    """A `resizable` image as opaque RGB."""
    if icc_profile and image.mode != "L":
        with suppress(OSError, ImageCms.PyCMSError):  # Viewers ignore a broken profile too.
            image = _apply_profile(image, ImageCms.ImageCmsProfile(io.BytesIO(icc_profile)))
    if image.mode != "RGBA":
        return image.convert("RGB")
    page = Image.new("RGB", image.size, "white")
    page.paste(image, mask=image)
    return page


def _apply_profile(image: Image.Image, profile: ImageCms.ImageCmsProfile) -> Image.Image:
    if ImageCms.getProfileDescription(profile).startswith("sRGB"):
        return image
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    return ImageCms.profileToProfile(image, profile, ImageCms.createProfile("sRGB"), outputMode=mode) or image
