"""A report drawn on its picture, small enough to send in a message."""

import io

from dehall.images import Photo
from dehall.images.draw import draw_report
from dehall.state.report import Findings

MEDIA_TYPE = "image/jpeg"
_SIDE = 1_024


def drawn(photo: Photo, report: Findings) -> bytes:
    """The picture with its boxes and verdicts, as a JPEG."""
    drawing, buffer = draw_report(photo, report), io.BytesIO()
    drawing.thumbnail((_SIDE, _SIDE))
    drawing.save(buffer, "JPEG", quality=80)
    return buffer.getvalue()
