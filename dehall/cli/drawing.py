"""What --draw writes."""

from PIL import Image

from dehall.album import AlbumReport
from dehall.images import Photo
from dehall.images.draw import draw_report
from dehall.state.report import Findings


def drawing_of(photos: list[Photo], report: Findings) -> Image.Image:
    """The photo with its boxes and verdicts, or several side by side."""
    if not isinstance(report, AlbumReport):
        return draw_report(photos[0], report)
    each = zip(report.pictures, report.reports, strict=True)
    drawings = [draw_report(photos[number - 1], own) for number, own in each] or [p.pixels for p in photos]
    sheet = Image.new("RGB", (sum(d.width for d in drawings), max(d.height for d in drawings)), "white")
    left = 0
    for drawing in drawings:
        sheet.paste(drawing, (left, 0))
        left += drawing.width
    return sheet
