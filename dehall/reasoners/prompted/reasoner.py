"""Each stage of the graph as a call to a chat model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from langchain_core.language_models import BaseChatModel

from dehall.errors import SetupError
from dehall.images import Photo
from dehall.reasoners.prompted import answering, judging
from dehall.reasoners.prompted.chat import Chat
from dehall.reasoners.prompted.replies import Induced, Perceived, Revised
from dehall.reasoners.prompted.scenes import build_scene, findings
from dehall.reasoners.prompted.texts import Text
from dehall.reasoners.protocol import Answer, Perception, Turn
from dehall.settings import Settings
from dehall.state import Claim, Usage

_EXCHANGES_RECALLED = 4
_CHARACTERS_RECALLED = 400


@dataclass(frozen=True)
class PromptedReasoner:
    """A `Reasoner`, and a `Judge` of claims."""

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
        def accept(reply: Perceived) -> Perception:
            question = reply.question if turn.history and reply.question else None
            scene = build_scene(reply, text=question or turn.text)
            # A draft that needs knowledge and does not say which cannot be checked.
            draft = None if reply.needs_knowledge and not reply.claims else reply.draft
            return Perception(scene, question, draft, reply.needs_knowledge, _claims(reply.claims))

        history = [
            {name: words[:_CHARACTERS_RECALLED] for name, words in exchange}
            for exchange in turn.history[-_EXCHANGES_RECALLED:]
        ]
        data = {"history": history, "question": turn.text}
        return self.chat.ask("perceive", data, Perceived, accept, turn.usage, turn.photo)

    def read(self, turn: Turn) -> Perception:
        return Text(self.chat, turn).read()

    def revise(self, turn: Turn) -> str:
        conflicts = [conflict.message for conflict in turn.conflicts]
        data = {"question": turn.text, "conflicts": conflicts, "facts": findings(turn.scene)}
        return self.chat.ask(
            "validate_question", data, Revised, lambda reply: reply.revised_question, turn.usage, turn.photo
        )

    def induce_claims(self, turn: Turn) -> list[Claim]:
        data = {"question": turn.text, "facts": findings(turn.scene)}
        return self.chat.ask(
            "induce_claims", data, Induced, lambda reply: _claims(reply.claims), turn.usage, turn.photo
        )

    def judge(self, claims: Sequence[Claim], usage: Usage) -> list[Claim]:
        return judging.judge(self.chat, claims, usage)

    def answer(self, turn: Turn) -> Answer:
        return answering.answer(self.chat, turn)

    def correct(self, turn: Turn) -> str:
        return Text(self.chat, turn).correct()

    def answer_unchecked(self, photo: Photo, question: str, usage: Usage) -> str:
        return self.chat.say(question, photo, usage)


def _claims(texts: list[str]) -> list[Claim]:
    return [Claim(id=f"k{number}", text=text) for number, text in enumerate(dict.fromkeys(texts), 1)]
