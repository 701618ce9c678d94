"""The protocols as LangChain tools, so that each call shows in traces, without its injected arguments.

Any agent can bind them. They then use the tools that the settings name, on its conversation's latest image.
"""

from dataclasses import asdict
from typing import Annotated, Any, TypeVar

from langchain_core.tools import InjectedToolArg, ToolException, tool
from langgraph.prebuilt import InjectedState

from dehall.errors import DeHallError
from dehall.images import Photo
from dehall.images.messages import read_content
from dehall.settings import Settings
from dehall.state import Box
from dehall.tools import named
from dehall.tools.protocols import Detection, Probe

T = TypeVar("T")
Injected = Annotated[Any, InjectedToolArg]
Messages = Annotated[Any, InjectedState("messages")]

_WORTH_TELLING = 0.5


@tool
def detect_objects(
    labels: list[str],
    closer: bool = False,
    box: Box | None = None,
    detector: Injected = None,
    photo: Injected = None,
    messages: Messages = (),
) -> list[dict[str, Any]]:
    """Find boxes for these singular nouns in the photo, or in the part of it under a box."""
    if detector is not None:
        return [asdict(each) for each in _detect(detector, photo, labels, closer, box)]
    settings, photo, found = Settings.load(), _latest(messages), []
    detector = _on("detector", named.detector(settings.detector, settings.device))
    for label in labels:
        own = detector.classes is None or label in detector.classes
        asked = (
            detector
            if own
            else _on(f"finder, which '{label}' needs,", named.detector(settings.finder, settings.device))
        )
        found += _detect(asked, photo, [label], closer, box)
    return [asdict(each) for each in found if each.score >= _WORTH_TELLING]


@tool
def match_text(
    probes: list[Probe],
    box: Box | None = None,
    closer: bool = False,
    matcher: Injected = None,
    photo: Injected = None,
    messages: Messages = (),
) -> list[float]:
    """Score from 0 to 1 how well each probe fits the photo, or the part of it under a box.

    A probe is a caption ('a red car') with the same as a yes/no question ('Is the car red?').
    """
    matcher, photo = matcher or _on("matcher", named.matcher(Settings.load())), photo or _latest(messages)
    closer = closer and box is None and hasattr(matcher, "match_closely")
    return list(matcher.match_closely(photo, probes) if closer else matcher.match(photo, probes, box))


@tool
def read_writing(
    box: Box | None = None, reader: Injected = None, photo: Injected = None, messages: Messages = ()
) -> list[dict[str, Any]]:
    """Read the writing in the photo or, enlarged, in the part of it under a box."""
    reader = reader or _on("reader", named.reader(Settings.load()))
    return [asdict(line) for line in reader.read(photo or _latest(messages), box)]


@tool
def search_knowledge(query: str, search: Injected = None) -> list[dict[str, Any]]:
    """Find passages that bear on a claim."""
    search = search or _on("search", named.search(Settings.load()))
    return [source.model_dump() for source in search.search(query)]


for each in (detect_objects, match_text, read_writing, search_knowledge):
    each.handle_tool_error = True  # The agent's model is told, and its run goes on.


def _detect(detector: Any, photo: Photo, labels: list[str], closer: bool, box: Box | None) -> list[Detection]:
    if box is None:
        return list(detector.detect(photo, labels, closer=closer))
    if within := getattr(detector, "detect_within", None):
        return list(within(photo, labels, box))
    raise ToolException(f"Only the whole photo can be searched for {', '.join(labels)}. Leave out the box.")


def _on(name: str, given: T | None) -> T:
    if given is None:
        raise ToolException(f"The {name} is off in DeHall's settings.")
    return given


def _latest(messages: Any) -> Photo:
    images = (
        each for message in reversed(messages) for each in reversed(read_content(message)[1]) if each.is_image
    )
    if (image := next(images, None)) is None:
        raise ToolException("The conversation has no image.")
    try:
        return image.load()
    except DeHallError as error:
        raise ToolException(str(error)) from None
