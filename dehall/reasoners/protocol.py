"""What the graph's nodes ask of a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from dehall.images import Photo
from dehall.state import Claim, Conflict, Exchange, SceneGraph, SceneObject, Unread, Usage


@dataclass
class Turn:
    """One question or text about one photo, with all that the stages so far have found."""

    photo: Photo
    text: str
    """The question as revised so far, or the text being checked."""
    verify: Callable[[SceneGraph], SceneGraph]
    """Checks more elements with the vision tools, such as those that an answer brings in."""
    glance: Callable[[SceneGraph], SceneGraph] = lambda scene: scene
    """Like `verify`, but quick: it returns the objects and counts alone."""
    survey: Callable[[], list[SceneObject]] = list
    """All that a closed-set detector is sure of, the most prominent first."""
    locate: Callable[[SceneObject], None] = lambda thing: None
    """Gives a checked thing that has no boxes the finder's."""
    question: str = ""
    """The question as asked."""
    usage: Usage = field(default_factory=Usage)
    """The reasoner adds its calls and tokens here."""
    history: Sequence[Exchange] = ()
    scene: SceneGraph = field(default_factory=SceneGraph)
    conflicts: Sequence[Conflict] = ()
    claims: Sequence[Claim] = ()
    draft: str | None = None
    unchecked: list[str] = field(default_factory=list)
    """What could not be checked, a sentence each. The reasoner may add to it."""


@dataclass
class Perception:
    """What a question or text says about the photo, not yet checked."""

    scene: SceneGraph = field(default_factory=SceneGraph)
    question: str | None = None
    """The question with 'it' and 'that one' spelled out, if the history changed it."""
    draft: str | None = None
    needs_knowledge: bool = False
    claims: list[Claim] = field(default_factory=list)
    """Claims that are already known, which spare `induce_claims` its call."""
    unread: list[Unread] = field(default_factory=list)
    """The parts of a checked text that nothing will examine."""


@dataclass
class Answer:
    """The reply to the user, opening with any conflicts. The graph adds what was not checked."""

    text: str
    confidence: float | None = None
    scene: SceneGraph | None = None
    """The scene graph, if answering added to it."""
    caveat: str | None = None
    """`Turn.unchecked` in the question's language, if that is not English."""


class Reasoner(Protocol):
    """Must be safe across threads, and keeps nothing between calls."""

    def perceive(self, turn: Turn) -> Perception:
        """Stage 1 for a question."""

    def read(self, turn: Turn) -> Perception:
        """Stage 1 for a text to check: every element has the role `stated` and a span, as has each claim."""

    def revise(self, turn: Turn) -> str:
        """Stage 3: the question, changed as little as `turn.conflicts` need. Called only with conflicts."""

    def induce_claims(self, turn: Turn) -> list[Claim]:
        """Stage 4: the outside knowledge that the answer needs, if any."""

    def answer(self, turn: Turn) -> Answer:
        """Stage 6. It must not rest on a contradicted element or claim."""

    def correct(self, turn: Turn) -> str:
        """The checked text with what is contradicted mended or removed, and the rest word for word."""

    def answer_unchecked(self, photo: Photo, question: str, usage: Usage) -> str:
        """The model's own answer with no checks: the baseline of an evaluation."""
