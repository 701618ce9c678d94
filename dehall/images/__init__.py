"""One intake for every interface."""

from dehall.images.photo import Photo
from dehall.images.quality import flaw, has_colour, plain_colour
from dehall.images.sources import ImageSource, load_photo, read_image_file

__all__ = ["ImageSource", "Photo", "flaw", "has_colour", "load_photo", "plain_colour", "read_image_file"]
