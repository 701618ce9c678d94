"""A text as blocks of prose, with what must stay whole around them."""

from dataclasses import dataclass, field
from typing import Literal

from dehall.language.words import words
from dehall.state import Span

_TALLIES = words("count counts number quantity qty amount many # no. n instances")


@dataclass(eq=False)
class Block:
    """A paragraph, heading, list item, table cell or JSON string."""

    span: Span
    kind: Literal["text", "label", "quotation", "code"] = "text"
    """A label is a column's name or a JSON key."""
    whole: Span | None = None
    """What goes if all its words do: its lines, its row or its JSON item."""
    in_json: bool = False
    about: "Block | None" = None
    """The block that may name what this one describes, such as the first cell of its row."""
    counts: bool = False
    """A number in it says how many there are."""


@dataclass
class Layout:
    plain: list[str]
    """The text's characters, with spaces in place of markup."""
    blocks: list[Block] = field(default_factory=list)
    pairs: list[tuple[Span, Span]] = field(default_factory=list)
    """The opening and closing marks of each emphasis or link."""
    numberings: list[list[Span]] = field(default_factory=list)
    """The numbers of each numbered list."""

    def blank(self, start: int, end: int) -> None:
        self.plain[start:end] = [each if each == "\n" else " " for each in self.plain[start:end]]


def names_a_count(label: str) -> bool:
    """Whether a column or key with this name says how many."""
    said = label.lower().replace("_", " ").strip("*? ").split()
    return bool(said) and (said[-1] in _TALLIES and said[0] in (*_TALLIES, "how", "total", "object", "item"))
