"""Each stage of the graph as a call to a chat model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from langchain_core.language_models import BaseChatModel

from dehall.errors import ModelError, SetupError
from dehall.images import Photo
from dehall.reasoners.prompted import answering, comparing, judging, questions, rewriting
from dehall.reasoners.prompted.chat import Chat
from dehall.reasoners.prompted.replies import Induced, Revised, Translated
from dehall.reasoners.prompted.scenes import findings
from dehall.reasoners.prompted.texts import Text
from dehall.reasoners.prompted.views import View
from dehall.reasoners.protocol import Answer, Perception, Turn
from dehall.settings import Settings
from dehall.state import Claim, Element, Report, Usage


@dataclass(frozen=True)
class PromptedReasoner:
    """A `Reasoner` that `Reconsiders` and `Translates`, and a `Judge` of claims."""

    chat: Chat

    @classmethod
    def create(cls, settings: Settings, chat_model: BaseChatModel | None = None) -> Self:
        """Use the given model, else the one that the settings name. Nothing is read or contacted yet."""
        if not isinstance(chat_model, BaseChatModel | None):
            kind = type(chat_model).__name__
            raise SetupError(f"The model must be a name or a LangChain BaseChatModel, not {kind}.")
        return cls(Chat(settings, chat_model))

    def load(self) -> None:
        """Meet a missing package, key or prompts folder now instead of at the first question."""
        self.chat.load()

    def perceive(self, turn: Turn) -> Perception:
        return questions.perceive(self.chat, turn)

    def read(self, turn: Turn) -> Perception:
        return Text(self.chat, turn).read()

    def look_again(self, turn: Turn, doubted: Sequence[Element]) -> Perception:
        if turn.question:
            return questions.look_again(self.chat, turn, doubted)
        return Text(self.chat, turn).look_again(doubted)

    def revise(self, turn: Turn) -> str:
        if turn.draft and answering.foresaw(turn):
            return View.of(turn, turn.question).revised
        conflicts = [conflict.message for conflict in turn.conflicts]
        data = {"question": turn.text, "conflicts": conflicts, "facts": findings(turn.scene)}
        return self.chat.ask(
            "validate_question", data, Revised, lambda reply: reply.revised_question, turn.usage, turn.photo
        )

    def induce_claims(self, turn: Turn) -> list[Claim]:
        if turn.claims and turn.draft and answering.draft_stands(turn):
            return list(turn.claims)
        data = {"question": turn.text, "facts": findings(turn.scene)}
        return self.chat.ask(
            "induce_claims",
            data,
            Induced,
            lambda reply: questions.as_claims(reply.claims),
            turn.usage,
            turn.photo,
        )

    def judge(self, claims: Sequence[Claim], usage: Usage) -> list[Claim]:
        return judging.judge(self.chat, claims, usage)

    def answer(self, turn: Turn) -> Answer:
        return answering.answer(self.chat, turn)

    def translate(self, turn: Turn, notes: list[str]) -> list[str]:
        def accept(reply: Translated) -> list[str]:
            if len(reply.notes) != len(notes) or not all(reply.notes):
                raise ValueError(f"it must have {len(notes)} notes")
            return reply.notes

        if not View.of(turn, turn.question).english:
            return notes
        try:
            data = {"question": turn.text, "notes": notes}
            return self.chat.ask("translate", data, Translated, accept, turn.usage)
        except ModelError:
            return notes  # The answer is worth having with its notes in English.

    def correct(self, turn: Turn) -> Answer:
        return rewriting.correct(Text(self.chat, turn))

    def compare(
        self,
        question: str,
        photos: Mapping[int, Photo],
        reports: Mapping[int, Report],
        worked_out: str,
        usage: Usage,
    ) -> tuple[str, bool]:
        return comparing.compare(self.chat, question, photos, reports, worked_out, usage)

    def answer_unchecked(self, photo: Photo, question: str, usage: Usage) -> str:
        return self.chat.say(question, photo, usage)
