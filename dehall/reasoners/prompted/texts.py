"""`check` with a chat model: read a text a few sentences at a time, and look again at the doubtful ones."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from langchain_core.runnables.config import ContextThreadPoolExecutor

from dehall.language.sentences import sentences
from dehall.reasoners.prompted.chat import Chat, Pictures
from dehall.reasoners.prompted.coverage import accounted, stems, uncovered
from dehall.reasoners.prompted.exhibits import Exhibits
from dehall.reasoners.prompted.replies import Read, SentenceFacts, expect_numbers
from dehall.reasoners.prompted.scenes import build_scene, locate
from dehall.reasoners.prompted.views import View
from dehall.reasoners.protocol import Perception, Turn
from dehall.state import Claim, Clause, Element, SceneGraph, Span, Unread

T = TypeVar("T")

CALLS_AT_ONCE = 4
_CHARACTERS_PER_CALL = 1_000
"""The facts in this much description fill about half of a reply's token cap."""
_SENTENCES_PER_CALL = 12
_CONTEXT = 200
_UNLISTED = "the model listed nothing for it"


class Text:
    """A text's sentences, numbered from 1."""

    def __init__(self, chat: Chat, turn: Turn) -> None:
        self.chat, self.turn = chat, turn
        self.spans = dict(enumerate(sentences(turn.text), 1))
        self._starts = [start for start, _ in self.spans.values()]

    def read(self) -> Perception:
        return _joined(
            self.in_batches(list(self.spans), lambda each: self._read("read", each, {}, self.turn.photo))
        )

    def look_again(self, doubted: Sequence[Element]) -> Perception:
        """The sentences that hold these elements, or in which the model pointed, are read anew."""
        turn = self.turn

        def again(numbers: list[int]) -> list[Perception]:
            elements = [each for each in doubted if self.number(each.span) in numbers]
            zoom = [region for number in numbers for region in self.view(number).zoom]
            shown = Exhibits(turn.photo, turn.scene, elements, zoom)
            return self._read("second_look", numbers, shown.data, shown.pictures)

        pointed = {number for number in self.spans if self.view(number).zoom}
        numbers = pointed | {self.number(each.span) for each in doubted}
        rest = Perception(
            SceneGraph.of(each for each in turn.scene.elements if self.number(each.span) not in numbers),
            claims=[each for each in turn.claims if self.number(each.span) not in numbers],
            unread=[each for each in turn.unread if self.number(each.span) not in numbers],
        )
        return _joined([rest, *self.in_batches(sorted(numbers), again)])

    def number(self, span: Span | None) -> int:
        """Of the sentence in which it starts."""
        return max(bisect_right(self._starts, span[0] if span else 0), 1)

    def words(self, number: int) -> str:
        return self.turn.text[slice(*self.spans[number])]

    def view(self, number: int) -> View:
        return View.of(self.turn, f"sentence {number}")

    def before(self, number: int) -> str:
        start = self.spans[number][0]
        return self.turn.text[max(start - _CONTEXT, 0) : start].strip()

    def in_batches(self, numbers: list[int], work: Callable[[list[int]], list[T]]) -> list[T]:
        batches: list[list[int]] = []
        room = 0
        for number in numbers:
            start, end = self.spans[number]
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

    def _read(
        self, stage: str, numbers: list[int], more: dict[str, Any], pictures: Pictures
    ) -> list[Perception]:
        def accept(reply: Read) -> list[Perception]:
            expect_numbers([each.number for each in reply.sentences], numbers, "sentence")
            return [self._sentence(each) for each in sorted(reply.sentences, key=lambda each: each.number)]

        listed = [{"number": each, "text": self.words(each)} for each in numbers]
        data = {"before": self.before(numbers[0]), "sentences": listed} | more
        return self.chat.ask(stage, data, Read, accept, self.turn.usage, pictures)

    def _sentence(self, facts: SentenceFacts) -> Perception:
        """Each word goes to an element, to a claim, to the sentence as a whole, or to `unread`."""
        text, span, prefix = self.turn.text, self.spans[facts.number], f"s{facts.number}"
        View(fix=facts.fix, zoom=facts.zoom).keep(self.turn, f"sentence {facts.number}")
        scene = build_scene(facts, "stated", text, span, prefix)
        claims = [
            Claim(id=f"{prefix}k{place}", text=claim.text, span=locate(claim.quote, text, span) or span)
            for place, claim in enumerate(facts.claims, 1)
        ]
        seen = Perception(scene, claims=claims, points=bool(facts.zoom))
        rest = uncovered(text, accounted(scene) | stems(claim.text for claim in claims), span)
        if not (scene.elements or claims):
            seen.unread = [] if facts.aside else [Unread(span=span, reason=_UNLISTED)]
        elif facts.belief is None:
            seen.unread = [Unread(span=each, reason=_UNLISTED) for each in rest]
        # The model's view of the whole also covers how the parts go together.
        if facts.belief is not None and not facts.aside and (scene.elements or facts.belief < 0.5):
            parts = [each.id for each in scene.elements if each.kind != "clause"]
            whole = Clause(
                id=f"{prefix}x0", role="stated", span=span, belief=facts.belief, text=text[slice(*span)]
            )
            whole.parts, whole.rest = parts, [text[slice(*each)] for each in rest]
            scene.clauses.append(whole)
            seen.unread = []
        return seen


def _joined(parts: list[Perception]) -> Perception:
    return Perception(
        SceneGraph.of(each for part in parts for each in part.scene.elements),
        claims=[claim for part in parts for claim in part.claims],
        unread=sorted((each for part in parts for each in part.unread), key=lambda each: each.span),
        points=any(part.points for part in parts),
    )
