"""`check` with a chat model: read a text a few sentences at a time, and rewrite only the faulty ones."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Any, TypeVar

from langchain_core.runnables.config import ContextThreadPoolExecutor

from dehall.language.sentences import sentences, splice
from dehall.reasoners.prompted.chat import Chat
from dehall.reasoners.prompted.judging import claim_finding
from dehall.reasoners.prompted.replies import Corrected, Read, expect_numbers
from dehall.reasoners.prompted.scenes import build_scene, locate, statement
from dehall.reasoners.protocol import Perception, Turn
from dehall.state import Claim, SceneGraph, Span

T = TypeVar("T")

CALLS_AT_ONCE = 4
_CHARACTERS_PER_CALL = 500
"""The facts in this much description fill about a reply's token cap."""
_SENTENCES_PER_CALL = 12
_CONTEXT = 200


class Text:
    """A text's sentences, numbered from 1."""

    def __init__(self, chat: Chat, turn: Turn) -> None:
        self._chat, self._turn = chat, turn
        self._spans = dict(enumerate(sentences(turn.text), 1))

    def read(self) -> Perception:
        parts = self._in_batches(list(self._spans), self._read)
        claims = [claim for part in parts for claim in part.claims]
        return Perception(
            SceneGraph.of(each for part in parts for each in part.scene.elements), claims=claims
        )

    def correct(self) -> str:
        faults = self._faults()
        rewrites = self._in_batches(sorted(faults), lambda numbers: self._rewrite(numbers, faults))
        return splice(self._turn.text, rewrites)

    def _read(self, numbers: list[int]) -> list[Perception]:
        text = self._turn.text

        def accept(reply: Read) -> list[Perception]:
            expect_numbers([each.number for each in reply.sentences], numbers, "sentence")
            parts = []
            for facts in sorted(reply.sentences, key=lambda each: each.number):
                span, prefix = self._spans[facts.number], f"s{facts.number}"
                claims = [
                    Claim(id=f"{prefix}k{place}", text=claim.text, span=locate(claim.quote, text, span))
                    for place, claim in enumerate(facts.claims, 1)
                ]
                parts.append(Perception(build_scene(facts, "stated", text, span, prefix), claims=claims))
            return parts

        data = {"before": self._before(numbers[0]), "sentences": [self._listed(each) for each in numbers]}
        return self._chat.ask("read", data, Read, accept, self._turn.usage, self._turn.photo)

    def _faults(self) -> dict[int, list[Any]]:
        """What is contradicted, by the number of the sentence where it starts."""
        scene, starts = self._turn.scene, [start for start, _ in self._spans.values()]
        found: list[tuple[Span | None, Any]] = [
            *((e.span, statement(scene, e)) for e in scene.elements if e.verdict == "contradicted"),
            *((c.span, claim_finding(c)) for c in self._turn.claims if c.verdict == "contradicted"),
        ]
        faults: dict[int, list[Any]] = {}
        for span, fault in found:
            if span:
                faults.setdefault(max(bisect_right(starts, span[0]), 1), []).append(fault)
        return faults

    def _rewrite(self, numbers: list[int], faults: dict[int, list[Any]]) -> list[tuple[Span, str]]:
        def accept(reply: Corrected) -> list[tuple[Span, str]]:
            expect_numbers([each.number for each in reply.sentences], numbers, "sentence")
            for each in reply.sentences:
                if each.text == self._listed(each.number)["text"]:
                    raise ValueError(f"sentence {each.number} is unchanged, so it is still false")
            return [(self._spans[each.number], each.text) for each in reply.sentences]

        listed = [self._listed(n) | {"before": self._before(n), "faults": faults[n]} for n in numbers]
        return self._chat.ask("correct", {"sentences": listed}, Corrected, accept, self._turn.usage)

    def _listed(self, number: int) -> dict[str, Any]:
        return {"number": number, "text": self._turn.text[slice(*self._spans[number])]}

    def _before(self, number: int) -> str:
        start = self._spans[number][0]
        return self._turn.text[max(start - _CONTEXT, 0) : start].strip()

    def _in_batches(self, numbers: list[int], work: Callable[[list[int]], list[T]]) -> list[T]:
        batches: list[list[int]] = []
        room = 0
        for number in numbers:
            start, end = self._spans[number]
            if end - start > room or len(batches[-1]) == _SENTENCES_PER_CALL:
                batches.append([])
                room = _CHARACTERS_PER_CALL
            batches[-1].append(number)
            room -= end - start
        pool = ContextThreadPoolExecutor(CALLS_AT_ONCE)
        try:
            return [result for results in pool.map(work, batches) for result in results]
        finally:
            pool.shutdown(cancel_futures=True)
