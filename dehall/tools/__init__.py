"""Detection, matching, reading and search: small protocols, and LangChain tools over them."""

from dehall.tools.protocols import (
    Detection,
    Detector,
    Extract,
    Extractor,
    Judge,
    Matcher,
    Probe,
    Reader,
    Search,
    SearchError,
)
from dehall.writing import Line

__all__ = [
    "Detection",
    "Detector",
    "Extract",
    "Extractor",
    "Judge",
    "Line",
    "Matcher",
    "Probe",
    "Reader",
    "Search",
    "SearchError",
]
