"""Say in words which parts of a text or an answer were not checked."""

from collections.abc import Iterable, Sequence
from textwrap import shorten

from dehall.language import join_words
from dehall.state import Unread

_QUOTED = 4
_LONGEST_QUOTE = 80


def unread_notes(text: str, unread: Sequence[Unread]) -> list[str]:
    """A sentence for each reason, which quotes the parts that it holds for."""
    parts: dict[str, list[str]] = {}
    for each in unread:
        parts.setdefault(each.reason, []).append(text[slice(*each.span)])
    notes = []
    for reason, some in parts.items():
        what = "This is unchecked" if _bare(text) in map(_bare, some) else f"Unchecked: {quoted(some)}"
        notes.append(f"{what}, because {reason}.")
    return notes


def quoted(parts: Iterable[str]) -> str:
    """Such as '“on fire” and “twenty-two”'."""
    shown = [f"“{_short(each)}”" for each in dict.fromkeys(parts)]
    if len(shown) > _QUOTED + 1:
        shown[_QUOTED:] = [f"{len(shown) - _QUOTED} more parts"]
    return join_words(shown)


def _bare(part: str) -> str:
    return part.strip().rstrip(".")


def _short(part: str) -> str:
    part = _bare(part)
    return shorten(part, _LONGEST_QUOTE, placeholder="…").removeprefix("…") or f"{part[:_LONGEST_QUOTE]}…"
