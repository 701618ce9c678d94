"""A batch's results as one HTML file that works offline."""

from dehall.review.document import Review, write_review

__all__ = ["Review", "write_review"]
