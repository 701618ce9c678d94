"""Several pictures: which of them some words name, and one answer about them all."""

from dehall.album.enquiry import Enquiry, enquire
from dehall.album.joining import AlbumReport, joined
from dehall.album.naming import Album

__all__ = ["Album", "AlbumReport", "Enquiry", "enquire", "joined"]
