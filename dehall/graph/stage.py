"""What all nodes share: the turn that they work on, and how a stage becomes a node."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Protocol

from langgraph.runtime import Runtime
from pydantic_core import to_jsonable_python

from dehall import limits
from dehall.cache import Cache
from dehall.errors import InputError
from dehall.images import Photo, load_photo
from dehall.reasoners import Turn
from dehall.state import SceneGraph, Stage, StageEvent
from dehall.state.graph_state import Context, State
from dehall.toolkit import Toolkit

Update = dict[str, Any]
"""The state fields that a stage changed, and a `summary` line for its event."""

photos: Cache[Photo] = Cache(32)


@dataclass
class Run:
    """One stage's view of the state."""

    state: State
    kit: Toolkit
    context: Context

    @cached_property
    def photo(self) -> Photo:
        """The photo that intake decoded, decoded again only if another process did that."""
        photo = photos.fetch(self.state.photo_id, lambda: load_photo(self.state.image))
        if photo.digest != self.state.photo_id:
            raise InputError("The image changed in the middle of the question. Ask it again.")
        return photo

    @cached_property
    def turn(self) -> Turn:
        state, kit = self.state, self.kit
        usage, unchecked = state.usage.model_copy(), list(state.unchecked)
        text = state.text or limits.checked_text(state.revised_question, "question", limits.TEXT_CHARACTERS)
        looks = not self.leaves_out("perception") and not self.leaves_out("scene_verification")
        verifier = kit.verifier(self.photo, usage, unchecked)
        return Turn(
            photo=self.photo,
            text=text,
            verify=partial(verifier.verify, text=state.text) if looks else lambda scene: scene,
            glance=verifier.glance if looks else lambda scene: scene,
            survey=verifier.survey if looks else list,
            locate=verifier.locate if looks else lambda thing: None,
            question=state.question,
            usage=usage,
            history=state.history,
            scene=state.scene_graph,
            conflicts=state.conflicts,
            claims=state.claims,
            draft=state.draft
            if state.draft and state.draft_basis == basis(text, state.scene_graph)
            else None,
            unchecked=unchecked,
        )

    @property
    def asks_anew(self) -> bool:
        """Whether the question was edited after perception, and the scene graph was not edited to match."""
        was, now = self.state.draft_basis.split(), basis(self.turn.text, self.turn.scene).split()
        return was[1:] == now[1:] and was != now

    def leaves_out(self, ablation: str) -> bool:
        return ablation in self.kit.settings.without


class Node(Protocol):
    def __call__(self, state: State, *, runtime: Runtime[Context]) -> dict[str, Any]: ...


def as_node(name: Stage, stage: Callable[[Run], Update], kit: Toolkit) -> Node:
    """Run a stage, stream its event, and write its update as plain JSON values."""

    def node(state: State, *, runtime: Runtime[Context]) -> dict[str, Any]:
        started = time.perf_counter()
        # As a subgraph, this gets the parent's context, which may be anything.
        run = Run(state, kit, Context.model_validate(runtime.context or {}, from_attributes=True))
        update = stage(run)
        event = StageEvent(stage=name, seconds=round(time.perf_counter() - started, 3), **update)
        runtime.stream_writer(event.model_dump(mode="json"))
        del update["summary"]
        if name != "intake":
            update |= {"usage": run.turn.usage, "unchecked": list(dict.fromkeys(run.turn.unchecked))}
        plain: dict[str, Any] = to_jsonable_python(update)
        return plain

    node.__doc__ = stage.__doc__
    return node


def tally(verdicts: list[str], nothing: str) -> str:
    """Such as '2 supported, 1 contradicted'."""
    counts = {name: verdicts.count(name) for name in ("supported", "contradicted", "unknown")}
    return ", ".join(f"{count} {name}" for name, count in counts.items() if count) or nothing


def basis(question: str, scene: SceneGraph) -> str:
    """What a draft was written for. Editing the question or the scene graph between stages outdates it."""
    parts = question, [scene.describe(element) for element in scene.elements]
    return " ".join(hashlib.sha256(repr(part).encode()).hexdigest() for part in parts)
