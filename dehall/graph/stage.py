"""What all nodes share: the turn that they work on, and how a stage becomes a node."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from langgraph.runtime import Runtime
from langgraph.types import Command
from pydantic_core import to_jsonable_python

from dehall.cache import Cache
from dehall.errors import InputError
from dehall.evidence import Verifier
from dehall.graph import edits
from dehall.graph.context import Loan, RunContext
from dehall.images import Photo, load_photo
from dehall.reasoners import Needs, Turn
from dehall.state import SceneGraph, Stage, StageEvent
from dehall.state.graph_state import Context, State
from dehall.toolkit import Toolkit

Update = dict[str, Any]
"""The state fields that a stage changed, and a `summary` line for its event. Or a stage to go back to."""

photos: Cache[Photo] = Cache(32)

_MOST_LOOKS = 2
_LISTED = 8


@dataclass
class Run:
    """One stage's view of the state."""

    state: State
    kit: Toolkit
    context: Context
    stages: frozenset[Stage]
    """The nodes that this graph has."""

    def load(self) -> Photo:
        """The run's image, decoded."""
        return (isinstance(self.context, Loan) and self.context.photo) or load_photo(self.state.image)

    @cached_property
    def photo(self) -> Photo:
        """The photo that intake decoded, decoded again only if another process did that."""
        photo = photos.fetch(self.state.photo_id, self.load)
        if photo.digest != self.state.photo_id:
            raise InputError("The image changed in the middle of the question. Ask it again.")
        return photo

    @cached_property
    def turn(self) -> Turn:
        state = self.state
        stands = state.draft and state.basis and not edits.reworded(state) and not edits.rebuilt(state)
        return Turn(
            photo=self.photo,
            text=state.text or edits.wording(state),
            question=state.perceived or state.question,
            usage=state.usage.model_copy(),
            history=state.history,
            readings=dict(state.readings),
            scene=edits.with_edited_verdicts(state.scene_graph),
            conflicts=state.conflicts,
            claims=state.claims,
            unread=state.unread,
            draft=state.draft if stands else None,
            can_look="verify_draft" in self.stages and state.looks < _MOST_LOOKS,
            fetched=state.fetched,
            survey=state.survey,
            rejected=state.rejected,
            unchecked=list(state.unchecked),
        )

    @cached_property
    def verifier(self) -> Verifier:
        """The tools. Only the verifying nodes use them."""
        return self.kit.verifier(self.photo, self.turn.usage, self.turn.unchecked)

    def fetch(self, needs: Needs) -> Update:
        """Get what the reasoner asked for, onto the turn and as an update."""
        turn = self.turn
        if needs.scene:
            turn.fetched = self.verifier.verify(needs.scene)
        for thing in (turn.fetched if needs.scene and turn.fetched else turn.scene).objects:
            if thing.id in needs.locate:
                self.verifier.locate(thing)
        if needs.survey:
            turn.survey = self.verifier.survey()
        return {"scene_graph": turn.scene, "fetched": turn.fetched, "survey": turn.survey}


Step = Callable[[Run], Update]


class Node(Protocol):
    def __call__(self, state: State, *, runtime: Runtime[Context]) -> Any: ...


def as_node(name: Stage, step: Step, kit: Toolkit, stages: frozenset[Stage]) -> Node:
    """Run a stage, stream its event, and write its update as plain JSON values."""

    def node(state: State, *, runtime: Runtime[Context]) -> Any:
        started = time.perf_counter()
        context = RunContext.of(runtime.context)
        run = Run(state, context.toolkit(kit), context, stages)
        update = step(run)
        if "goto" in update:
            return Command(goto=update["goto"])
        event = StageEvent(stage=name, seconds=round(time.perf_counter() - started, 3), **update)
        runtime.stream_writer(event.model_dump(mode="json"))
        del update["summary"]
        if name != "intake":
            turn = run.turn
            update |= {"usage": turn.usage, "unchecked": list(dict.fromkeys(turn.unchecked))}
            update |= {} if turn.readings == state.readings else {"readings": turn.readings}
        return to_jsonable_python(update)

    node.__doc__ = step.__doc__
    return node


def tally(verdicts: Iterable[str], nothing: str) -> str:
    """Such as '2 supported, 1 contradicted'."""
    given = list(verdicts)
    counts = {name: given.count(name) for name in ("supported", "contradicted", "unknown")}
    return ", ".join(f"{count} {name}" for name, count in counts.items() if count) or nothing


def listed(scene: SceneGraph) -> str:
    """Such as 'cat, red cup and 3 more'."""
    elements = scene.elements
    more = f" and {len(elements) - _LISTED} more" if len(elements) > _LISTED else ""
    return ", ".join(scene.describe(element) for element in elements[:_LISTED]) + more
