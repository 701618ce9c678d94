"""The tools that the settings name. Each is imported only if it is named, and no weights load here."""

from typing import Any

from dehall.settings import LOCAL_MODEL, Settings
from dehall.tools.protocols import Detector, Extractor, Matcher, Reader, Search


def detector(name: str, device: str) -> Detector | None:
    if name == "off":
        return None
    from dehall.tools.detectors import shared_detector

    return shared_detector(name, device)


def matcher(settings: Settings) -> Matcher | None:
    if settings.matcher == "off":
        return None
    if settings.matcher == "vlm":
        from dehall.models.vlm import shared_vlm
        from dehall.tools.vlm_matcher import VlmMatcher

        name = LOCAL_MODEL if settings.hosted else settings.model
        return VlmMatcher(shared_vlm(name.removeprefix("hf:"), settings.device))
    from dehall.tools.blip import shared_blip

    return shared_blip(settings.matcher, settings.device)


def reader(settings: Settings) -> Reader | None:
    if settings.reader == "off":
        return None
    from dehall.tools.rapidocr import shared_reader

    return shared_reader()


def extractor(settings: Settings) -> Extractor | None:
    if settings.extractor == "off":
        return None
    from dehall.tools.extractor import shared_extractor

    return shared_extractor(settings.extractor, settings.ranker, settings.device)


def search(settings: Settings, given: Any = None) -> Search | None:
    if settings.search == "off":
        return None
    from dehall.tools.search import create_search

    return create_search(settings, given)
