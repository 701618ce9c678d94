"""One intake for every interface."""

from dehall.images.decode import ImageSource, load_photo
from dehall.images.photo import Photo

__all__ = ["ImageSource", "Photo", "load_photo"]
