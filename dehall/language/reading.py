"""What the analysis of a question or text returns."""

from dataclasses import dataclass, field
from typing import Literal

from dehall.state import Claim, SceneGraph, Unread

Form = Literal["yes_no", "count", "choice", "either", "colour", "where", "neighbour", "describe", "open"]
OfWriting = Literal["", "read_out", "any", "value", "whether", "mention", "about"]


@dataclass(frozen=True)
class Reading:
    """The elements in some English, each with its span, and what kind of answer it wants."""

    scene: SceneGraph = field(default_factory=SceneGraph)
    analysed: bool = True
    """False for words that cannot be analysed, such as another language."""
    form: Form = "open"
    """`choice` has listed options; `either` names its options ('left or right?'); `where` asks where in
    the picture the target is; `neighbour` asks what is next to it."""
    stem: str = ""
    """The question proper, without options or instructions on how to reply."""
    options: dict[str, str] = field(default_factory=dict)
    """For `choice`, the text by letter or number. For `either`, the text by the id of its asked element, or
    by '#1', '#2' and so on when it has none."""
    target: str | None = None
    """The id of the object that the question is about."""
    complete: bool = False
    """The asked elements cover all of a yes/no, count or either question, so their verdicts answer it."""
    rest: list[str] = field(default_factory=list)
    """The words of a yes/no or count question that no element covers, phrase by phrase."""
    any_of: bool = False
    """One asked object is enough for a yes ('Is there a cat or a dog?')."""
    of_writing: OfWriting = ""
    """What is wanted of the picture's writing: all of it, whether there is any, the value under a label,
    whether it says something, whether it mentions an ingredient, or anything else about it."""
    in_print: bool = False
    """It is surely about a page, label or chart, so neither objects nor outside knowledge bear on it."""
    sought: str = ""
    """The ingredient, or what the writing to read out is said to be on."""
    needs_knowledge: bool = False
    """The grammar leaves this to the reasoner, which goes by `odds_of_knowledge`."""
    unanswerable: str | None = None
    """Why no picture could settle it, as a clause: 'a picture does not show someone's name'."""
    claims: list[Claim] = field(default_factory=list)
    """The sentences of a checked text that are about the world, not the photo."""
    depends_on: list[str] = field(default_factory=list)
    """Labels whose presence decides what a text leaves to check. Read it again with their verdicts."""
    unread: list[Unread] = field(default_factory=list)
    """The words that no element, claim or clause accounts for."""
