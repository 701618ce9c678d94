"""An answer in the making, and what a reasoner may ask of the tools. It never calls them itself."""

from dataclasses import dataclass, field

from dehall.state.report import Unread
from dehall.state.scene import SceneGraph


@dataclass
class Needs:
    """What the next verifying node is to fetch."""

    scene: SceneGraph | None = None
    """More elements to check, such as those of a revised question. They come back as `Turn.fetched`."""
    locate: list[str] = field(default_factory=list)
    """The ids of objects that need boxes: those of `scene` if there is one, else of the scene graph."""
    survey: bool = False
    """All that a closed-set detector is sure of. It comes back as `Turn.survey`."""

    def __bool__(self) -> bool:
        return bool(self.scene or self.locate or self.survey)


@dataclass
class Answer:
    """A draft of the reply. `verify_draft` checks what it says, and `answer` adds what was not checked."""

    text: str
    confidence: float | None = None
    """Null if any part is unmeasured. The graph lowers it to that of the least sure thing in `said`."""
    scene: SceneGraph | None = None
    """The scene graph, if answering added things to it that are checked already."""
    caveat: str | None = None
    """`Turn.unchecked` in the question's language, if that is not English."""
    opening: str = ""
    """What is said before `text`, whatever becomes of that: the conflicts."""
    said: SceneGraph | None = None
    """What `text` says about the photo, with spans in `text`, for `verify_draft` to check."""
    quick: bool = False
    """Check `said` on the whole picture alone, since each crop costs as much as the picture did."""
    unread: list[Unread] = field(default_factory=list)
    """The parts of `text` that nothing will examine. The caveat quotes them."""
    needs: Needs = field(default_factory=Needs)
    """If there are any, this is no draft yet: they are fetched, and the reasoner is asked again."""
    unchecked: list[str] = field(default_factory=list)
    """What the reasoner added to `Turn.unchecked` for this draft. It goes if the draft does."""
