"""Keep a thread's photos in the agent's state, where a summary of its messages cannot lose them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NotRequired

from langchain.agents.middleware import AgentMiddleware, AgentState
from langchain.agents.middleware.types import PrivateStateAttr
from langgraph.channels import DeltaChannel

from dehall.chat.conversation import Conversation
from dehall.images.messages import Attachment, read_content

_Batch = list[dict[str, Any]]
"""The photos of one message."""


def _appended(batches: list[_Batch], writes: Sequence[list[_Batch]]) -> list[_Batch]:
    return [*batches, *(batch for written in writes for batch in written)]


class _State(AgentState[Any]):
    # A delta channel stores a photo when it is written instead of in every checkpoint.
    dehall_photos: NotRequired[Annotated[list[_Batch], PrivateStateAttr, DeltaChannel(_appended, list)]]


class KeepsPhotos(AgentMiddleware[Any, Any]):
    """Every `before_agent` hook runs before any summariser does. `before_model` meets the tools' photos."""

    state_schema = _State

    def before_agent(self, state: Any, runtime: Any) -> dict[str, Any] | None:
        known = {photo.source for batch in _kept(state) for photo in batch}
        new = []
        for message in state["messages"]:
            photos = [each for each in read_content(message)[1] if each.is_image]
            if batch := [
                each for each in photos if each.source not in known and isinstance(each.source, str | bytes)
            ]:
                known.update(each.source for each in batch)
                new.append([{"block": each.block, "caption": each.caption} for each in batch])
        return {"dehall_photos": new} if new else None

    def before_model(self, state: Any, runtime: Any) -> dict[str, Any] | None:
        return self.before_agent(state, runtime)


def conversation_in(state: Mapping[str, Any], together: bool = False) -> Conversation:
    """An agent's conversation, with any photos that were kept for it."""
    return Conversation.read(state["messages"], "", kept=_kept(state), together=together)


def _kept(state: Mapping[str, Any]) -> list[list[Attachment]]:
    return [[Attachment(**photo) for photo in batch] for batch in state.get("dehall_photos") or ()]
