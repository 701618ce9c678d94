"""The reasoner for small local models: code reads and edits the English, and the model answers probes."""

from dehall import language
from dehall.images import Photo
from dehall.images.printed import is_mostly_print
from dehall.models.vlm import Vlm
from dehall.reasoners.guided.answering import answer
from dehall.reasoners.guided.knowledge import induce_claims
from dehall.reasoners.guided.posted import is_posted
from dehall.reasoners.guided.reading import needs_of, reading_of
from dehall.reasoners.protocol import Answer, Needs, Perception, Turn
from dehall.state import Claim, SceneGraph, SceneObject, Usage

_UNCHECKED_TOKENS = 96


class GuidedReasoner:
    def __init__(self, vlm: Vlm) -> None:
        self._vlm = vlm
        self.load = vlm.load

    def perceive(self, turn: Turn) -> Perception:
        question = language.resolve_references(turn.text, turn.history)
        reading = reading_of(turn, question)
        return Perception(
            reading.scene, question, needs_knowledge=reading.needs_knowledge, needs=needs_of(reading)
        )

    def read(self, turn: Turn) -> Perception:
        verdicts = {each.label: each.verdict for each in turn.fetched.objects} if turn.fetched else {}
        reading = language.read_text(turn.text, verdicts, is_mostly_print(turn.photo))
        if reading.depends_on and turn.can_look and not turn.fetched:
            labels = enumerate(reading.depends_on)
            things = [SceneObject(id=f"o{n}", label=each, role="asked") for n, each in labels]
            return Perception(reading.scene, claims=reading.claims, needs=Needs(SceneGraph(objects=things)))
        return Perception(reading.scene, claims=reading.claims, unread=reading.unread)

    def revise(self, turn: Turn) -> str:
        return language.revise_question(turn.text, turn.scene)

    def induce_claims(self, turn: Turn) -> list[Claim]:
        if is_posted(turn, reading_of(turn, turn.text)):
            return []
        return induce_claims(self._vlm, turn)

    def answer(self, turn: Turn) -> Answer:
        return answer(self._vlm, turn)

    def correct(self, turn: Turn) -> str:
        return language.correct_text(turn.text, turn.scene, turn.claims)

    def answer_unchecked(self, photo: Photo, question: str, usage: Usage) -> str:
        return self._vlm.write(photo, question, usage, limit=_UNCHECKED_TOKENS, sentences=3)
