"""The protocols as LangChain tools, so that each call shows in traces. The photo stays out of them."""

from dataclasses import asdict
from typing import Annotated, Any

from langchain_core.tools import BaseTool, InjectedToolArg, tool

from dehall.state import Box
from dehall.tools.protocols import Detector, Matcher, Probe, Search


def detection_tool(detector: Detector) -> BaseTool:
    @tool
    def detect_objects(
        photo: Annotated[Any, InjectedToolArg], labels: list[str], closer: bool = False
    ) -> list[dict[str, Any]]:
        """Find boxes for these labels in the photo."""
        return [asdict(found) for found in detector.detect(photo, labels, closer=closer)]

    return detect_objects


def matching_tool(matcher: Matcher) -> BaseTool:
    @tool
    def match_text(
        photo: Annotated[Any, InjectedToolArg], probes: list[Probe], box: Box | None = None
    ) -> list[float]:
        """Score how well each probe fits the photo, or the part of it under a box."""
        return matcher.match(photo, probes, box)

    return match_text


def search_tool(search: Search) -> BaseTool:
    @tool
    def search_knowledge(query: str) -> list[dict[str, Any]]:
        """Find passages that bear on a claim."""
        return [source.model_dump() for source in search.search(query)]

    return search_knowledge
