"""A chat model's look at a question: its facts, its draft and, where it was doubted, its second look."""

from collections.abc import Sequence
from typing import Any

from dehall.reasoners.prompted.chat import Chat, Pictures
from dehall.reasoners.prompted.exhibits import Exhibits
from dehall.reasoners.prompted.replies import Perceived
from dehall.reasoners.prompted.scenes import build_scene
from dehall.reasoners.prompted.views import View
from dehall.reasoners.protocol import Perception, Turn
from dehall.state import Claim, Element

_EXCHANGES_RECALLED = 4
_CHARACTERS_RECALLED = 400


def perceive(chat: Chat, turn: Turn) -> Perception:
    history = [
        {name: words[:_CHARACTERS_RECALLED] for name, words in exchange}
        for exchange in turn.history[-_EXCHANGES_RECALLED:]
    ]
    return _look(chat, turn, "perceive", {"history": history}, turn.photo)


def look_again(chat: Chat, turn: Turn, doubted: Sequence[Element]) -> Perception:
    shown = Exhibits(turn.photo, turn.scene, doubted, View.of(turn, turn.text).zoom)
    data = {"history": [], "your_draft": turn.draft} | shown.data
    return _look(chat, turn, "second_look", data, shown.pictures)


def as_claims(texts: list[str]) -> list[Claim]:
    return [Claim(id=f"k{number}", text=text) for number, text in enumerate(dict.fromkeys(texts), 1)]


def _look(chat: Chat, turn: Turn, stage: str, data: dict[str, Any], pictures: Pictures) -> Perception:
    def accept(reply: Perceived) -> Perception:
        question = reply.question if data["history"] and reply.question else None
        scene = build_scene(reply, text=question or turn.text)
        view = View(sure=reply.sure, revised=reply.revised, english=reply.english, zoom=reply.zoom)
        view.keep(turn, question or turn.text)
        return Perception(
            scene, question, reply.draft, claims=as_claims(reply.claims), points=bool(reply.zoom)
        )

    return chat.ask(stage, {"question": turn.text} | data, Perceived, accept, turn.usage, pictures)
