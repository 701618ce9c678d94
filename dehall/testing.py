"""Fakes for testing your own assistant without weights, keys or a network. They say nothing of accuracy."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Self

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, HumanMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult

from dehall.images import Photo
from dehall.reasoners import Answer, Perception, Turn
from dehall.state import Box, Claim, SceneGraph, SceneObject, Source, Usage, Verdict
from dehall.tools import Detection, Extract, Line, Probe


@dataclass
class FakeDetector:
    """Finds exactly these boxes, in every photo."""

    boxes: Mapping[str, Sequence[Box]] = field(default_factory=dict)
    classes: frozenset[str] | None = None

    def detect(self, photo: Photo, labels: Sequence[str], *, closer: bool = False) -> list[Detection]:
        return [Detection(label, 0.999, box) for label in labels for box in self.boxes.get(label, ())]


@dataclass
class FakeMatcher:
    """Scores the captions that it is given, such as 'a red car', and all others low."""

    scores: Mapping[str, float] = field(default_factory=dict)
    otherwise: float = 0.02

    def match(self, photo: Photo, probes: Sequence[Probe], box: Box | None = None) -> list[float]:
        return [self.scores.get(probe.caption, self.otherwise) for probe in probes]


@dataclass
class FakeReader:
    """Reads exactly these lines in every photo. Plain strings are set one below another."""

    lines: Sequence[Line | str] = ()

    def read(self, photo: Photo, box: Box | None = None) -> list[Line]:
        return [
            Line(line, 0.999, (0, 30 * row, 12 * len(line), 30 * row + 28)) if isinstance(line, str) else line
            for row, line in enumerate(self.lines)
        ]


@dataclass
class FakeSearch:
    """Returns these passages for every query, and keeps the queries."""

    sources: Sequence[Source] = ()
    queries: list[str] = field(default_factory=list)

    def search(self, query: str) -> list[Source]:
        self.queries.append(query)
        return list(self.sources)


@dataclass
class FakeJudge:
    """Gives every claim this verdict."""

    verdict: Verdict = "supported"

    def judge(self, claims: Sequence[Claim], usage: Usage) -> list[Claim]:
        return [claim.model_copy(update={"verdict": self.verdict, "confidence": 0.9}) for claim in claims]


@dataclass
class FakeExtractor:
    """Finds this answer in any passage that has it, and takes no other passage for relevant."""

    answer: str

    def rank(self, question: str, sources: Sequence[Source]) -> list[float]:
        return [0.9 if self.answer in each.text else 0.01 for each in sources]

    def extract(self, question: str, sources: Sequence[Source]) -> list[Extract]:
        starts = (each.text.find(self.answer) for each in sources)
        return [
            Extract((at, at + len(self.answer)), 0.9) if at >= 0 else Extract((0, 0), 0.0) for at in starts
        ]


@dataclass
class FakeReasoner:
    """Looks for these labels in the words, and gives this reply after naming any conflicts."""

    labels: Sequence[str] = ()
    reply: str = "This is a fake answer."
    claims: Sequence[str] = ()

    def perceive(self, turn: Turn) -> Perception:
        objects = [
            SceneObject(id=f"o{number}", label=label, span=(start, start + len(label)))
            for number, label in enumerate(self.labels, 1)
            if (start := turn.text.find(label)) >= 0
        ]
        return Perception(SceneGraph(objects=objects), needs_knowledge=bool(self.claims))

    def read(self, turn: Turn) -> Perception:
        scene = self.perceive(turn).scene
        for thing in scene.objects:
            thing.role = "stated"
        return Perception(scene, claims=self.induce_claims(turn))

    def revise(self, turn: Turn) -> str:
        return self.correct(turn)

    def induce_claims(self, turn: Turn) -> list[Claim]:
        return [Claim(id=f"k{number}", text=text) for number, text in enumerate(self.claims, 1)]

    def answer(self, turn: Turn) -> Answer:
        return Answer(" ".join([*(conflict.message for conflict in turn.conflicts), self.reply]))

    def correct(self, turn: Turn) -> str:
        text = turn.text
        for thing in turn.scene.objects:
            if thing.verdict == "contradicted":
                text = text.replace(thing.label, thing.found or "object")
        return text

    def answer_unchecked(self, photo: Photo, question: str, usage: Usage) -> str:
        return self.reply


class FakeChatModel(BaseChatModel):
    """Your assistant's own model. After each user message it gives these replies in turn.

    A reply is a text, or a tool call as `(name, arguments)`. Past the last, it repeats the latest message.
    """

    replies: list[str | tuple[str, dict[str, Any]]]

    @property
    def _llm_type(self) -> str:
        return "fake"

    def bind_tools(self, *args: Any, **kwargs: Any) -> Self:
        return self

    def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        return ChatResult(generations=[ChatGeneration(message=self._reply(messages))])

    def _stream(
        self, messages: list[BaseMessage], *args: Any, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        reply = self._reply(messages)
        for word in re.split(r"(?<= )", reply.text):
            yield ChatGenerationChunk(message=AIMessageChunk(content=word, tool_calls=reply.tool_calls))

    def _reply(self, messages: list[BaseMessage]) -> AIMessage:
        since = takewhile(lambda message: not isinstance(message, HumanMessage), reversed(messages))
        step = sum(isinstance(message, AIMessage) for message in since)
        reply = self.replies[step] if step < len(self.replies) else messages[-1].text
        if isinstance(reply, str):
            return AIMessage(reply)
        return AIMessage("", tool_calls=[{"name": reply[0], "args": reply[1], "id": f"call{len(messages)}"}])
