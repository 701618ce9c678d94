"""What the graph's nodes ask of a model. A reasoner calls no tool: it says what it `Needs`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from dehall.images import Photo
from dehall.state import Claim, Conflict, Element, Exchange, SceneGraph, SceneObject, Unread, Usage
from dehall.state.draft import Answer, Needs

__all__ = ["Answer", "Needs", "Perception", "Reasoner", "Reconsiders", "Translates", "Turn"]


@dataclass
class Turn:
    """One question or text about one photo, with all that the stages so far have found."""

    photo: Photo
    text: str
    """The question as revised so far, or the text being checked."""
    question: str = ""
    """The question that `scene` was made for: as asked, with any 'it' spelled out. Empty for a text."""
    usage: Usage = field(default_factory=Usage)
    """The reasoner adds its calls and tokens here."""
    history: Sequence[Exchange] = ()
    readings: dict[str, dict[str, Any]] = field(default_factory=dict)
    """What each wording was read as, in JSON values. What the reasoner puts here stays in the state."""
    scene: SceneGraph = field(default_factory=SceneGraph)
    conflicts: Sequence[Conflict] = ()
    claims: Sequence[Claim] = ()
    unread: Sequence[Unread] = ()
    draft: str | None = None
    """Perception's own draft, unless an edit has outdated it."""
    can_look: bool = False
    """Whether `Needs` would be met. If not, the reasoner must make do."""
    fetched: SceneGraph | None = None
    """`Needs.scene`, checked."""
    survey: list[SceneObject] | None = None
    """After `Needs.survey`, all that a closed-set detector is sure of, the most prominent first."""
    rejected: Answer | None = None
    """The last draft or rewrite, if the checks disputed it. Its `said` has their verdicts."""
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
    needs: Needs = field(default_factory=Needs)
    """What `verify_scene` is to fetch as well. A text that needs a `scene` is then read again."""
    points: bool = False
    """The model has named a region that it would like enlarged, in a second look."""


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
        """Stage 6: a draft. It must not rest on a contradicted element or claim."""

    def correct(self, turn: Turn) -> str | Answer:
        """The checked text with what is contradicted mended or removed, and the rest word for word.

        Plain text is `read` to find what it brings in. An `Answer` has that in `said`.
        """

    def answer_unchecked(self, photo: Photo, question: str, usage: Usage) -> str:
        """The model's own answer with no checks: the baseline of an evaluation."""


@runtime_checkable
class Reconsiders(Protocol):
    """A reasoner whose model is stronger than the tools, and is shown their evidence before they count."""

    def look_again(self, turn: Turn, doubted: Sequence[Element]) -> Perception:
        """Stage 1 once more, with the evidence on these elements. What it does not revisit stays as it is."""


@runtime_checkable
class Translates(Protocol):
    def translate(self, turn: Turn, notes: list[str]) -> list[str]:
        """The conflicts and caveats, which are in English, in the question's language."""
