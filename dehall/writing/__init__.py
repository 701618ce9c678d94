"""Make sense of the lines that a reader found: their order, their labels, and what they bear out.

No model is involved.
"""

from dehall.writing.layout import Page
from dehall.writing.lines import LEGIBLE, SURE, Line

__all__ = ["LEGIBLE", "SURE", "Line", "Page"]
