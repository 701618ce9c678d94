"""The protocols as LangChain tools, so that each call shows in traces, without its injected arguments."""

from dataclasses import asdict
from typing import Annotated, Any

from langchain_core.tools import InjectedToolArg, tool

from dehall.state import Box
from dehall.tools.protocols import Probe

Injected = Annotated[Any, InjectedToolArg]


@tool
def detect_objects(
    detector: Injected, photo: Injected, labels: list[str], closer: bool = False, box: Box | None = None
) -> list[dict[str, Any]]:
    """Find boxes for these labels in the photo, or in the part of it under a box."""
    found = (
        detector.detect_within(photo, labels, box) if box else detector.detect(photo, labels, closer=closer)
    )
    return [asdict(each) for each in found]


@tool
def match_text(
    matcher: Injected, photo: Injected, probes: list[Probe], box: Box | None = None, closer: bool = False
) -> list[float]:
    """Score how well each probe fits the photo, or the part of it under a box."""
    return list(matcher.match_closely(photo, probes) if closer else matcher.match(photo, probes, box))


@tool
def read_writing(reader: Injected, photo: Injected, box: Box | None = None) -> list[dict[str, Any]]:
    """Read the writing in the photo or, enlarged, in the part of it under a box."""
    return [asdict(line) for line in reader.read(photo, box)]


@tool
def search_knowledge(search: Injected, query: str) -> list[dict[str, Any]]:
    """Find passages that bear on a claim."""
    return [source.model_dump() for source in search.search(query)]
