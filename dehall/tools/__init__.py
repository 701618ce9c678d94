"""Detection, matching, reading and search: small protocols, and LangChain tools over them."""

from dehall.tools.protocols import Detection, Detector, Judge, Matcher, Probe, Reader, Search, SearchError
from dehall.writing import Line

__all__ = ["Detection", "Detector", "Judge", "Line", "Matcher", "Probe", "Reader", "Search", "SearchError"]
