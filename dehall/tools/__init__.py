"""Detection, matching and search: small protocols, and LangChain tools over them."""

from dehall.tools.protocols import Detection, Detector, Judge, Matcher, Probe, Search, SearchError

__all__ = ["Detection", "Detector", "Judge", "Matcher", "Probe", "Search", "SearchError"]
