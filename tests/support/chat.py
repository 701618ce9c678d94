"""Pictures, messages and a fake toolkit for the tests of chat, integrations and Studio."""

import asyncio
import base64
import io
from dataclasses import dataclass, field

from langchain_core.messages import HumanMessage
from PIL import Image

from dehall.reasoners import Answer
from dehall.state import Source
from dehall.testing import FakeDetector, FakeJudge, FakeReasoner, FakeSearch
from dehall.toolkit import Toolkit

COLOURS = {(255, 0, 0): "red", (0, 128, 0): "green", (0, 0, 255): "blue"}
PERCEPTION = ["intake", "perceive", "verify_scene", "validate_question", "draft", "verify_draft", "answer"]
KNOWLEDGE = [*PERCEPTION[:4], "induce_claims", "verify_claims", *PERCEPTION[4:]]


def png(colour="red"):
    """A white square on a colour, since a blank picture never reaches the detector."""
    pixels, buffer = Image.new("RGB", (64, 48), colour), io.BytesIO()
    pixels.paste("white", (16, 12, 40, 36))
    pixels.save(buffer, "PNG")
    return buffer.getvalue()


def encoded(data):
    return base64.b64encode(data).decode()


def data_uri(colour="red"):
    return f"data:image/png;base64,{encoded(png(colour))}"


def picture(colour="red", data=None):
    """A block as agent-chat-ui sends it."""
    data = encoded(png(colour) if data is None else data)
    return {"type": "image", "mimeType": "image/png", "data": data, "metadata": {"name": f"{colour}.png"}}


def user(*parts):
    return HumanMessage([{"type": "text", "text": part} if isinstance(part, str) else part for part in parts])


def colour_of(photo):
    return COLOURS.get(photo.pixels.getpixel((0, 0)), "mottled")


@dataclass
class ColourReasoner(FakeReasoner):
    """Names the colour of the pixels that reached it, and needs knowledge only when asked why."""

    turns: list = field(default_factory=list)

    def perceive(self, turn):
        self.turns.append(turn)
        seen = super().perceive(turn)
        seen.needs_knowledge = "why" in turn.text.lower()
        return seen

    def read(self, turn):
        seen = super().read(turn)
        seen.claims = []
        return seen

    def answer(self, turn):
        said = [conflict.message for conflict in turn.conflicts] + [claim.text for claim in turn.claims]
        return Answer(" ".join([*said, f"It is {colour_of(turn.photo)}."]))


class ColourDetector(FakeDetector):
    """A blue picture holds a dog, and any other a motorcycle."""

    def detect(self, photo, labels, *, closer=False):
        there = "dog" if colour_of(photo) == "blue" else "motorcycle"
        return FakeDetector({there: [(4, 4, 60, 44)]}).detect(photo, labels)


def fake_toolkit(**parts):
    defaults = {
        "reasoner": ColourReasoner(["bicycle", "motorcycle", "dog"], claims=["Paint stops rust."]),
        "detector": ColourDetector(),
        "matcher": "off",
        "search": FakeSearch(
            [Source(title="Rust", text="Paint stops rust.", url="https://example.org/rust")]
        ),
        "judge": FakeJudge(),
    }
    return Toolkit.create(**defaults | parts)


def invoke(graph, mode, *args, **options):
    return graph.invoke(*args, **options) if mode == "sync" else asyncio.run(graph.ainvoke(*args, **options))


def stream(graph, mode, *args, **options):
    async def collect():
        return [part async for part in graph.astream(*args, version="v2", **options)]

    return list(graph.stream(*args, version="v2", **options)) if mode == "sync" else asyncio.run(collect())


def stages(parts):
    events = [part["data"] for part in parts if part["type"] == "custom"]
    return [event["stage"] for event in events if event["status"] == "finished"]


def streamed_text(parts):
    """All that the assistant said on the message stream."""
    messages = [part["data"][0] for part in parts if part["type"] == "messages"]
    return "".join(message.text for message in messages if message.type != "tool")
