"""One intake for every interface."""

from dehall.images.photo import Photo
from dehall.images.sources import ImageSource, load_photo, read_image_file

__all__ = ["ImageSource", "Photo", "load_photo", "read_image_file"]
