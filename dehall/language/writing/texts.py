"""Take what a text says of writing out of it, so that the grammar reads only the rest."""

import re
from collections.abc import Iterator

from dehall.language.writing.mentions import Part, sentences_with_writing
from dehall.language.writing.pieces import Pieces, held
from dehall.state import Role, SceneGraph, Span, Writing

_TABLE_HEAD = re.compile(r"(?m)^( *\|.*)\n *\|[ :|-]+\n(?= +$)")


def take_writings(
    text: str, plain: str = "", role: Role = "stated", on_page: bool = False
) -> tuple[list[Writing], str]:
    """The elements of writing, and the text with spaces in place of all the words that they account for.

    If `plain` is given, the text with its markup blanked, the spaces are put into that.
    `on_page` says that the picture is mostly print.
    """
    pieces = Pieces(text, on_page)
    found = list(sentences_with_writing(pieces, asked=role != "stated"))
    if not found:
        return [], plain or text
    mentions = [mention for parts in found for part in parts for mention in part.mentions]
    writings = [
        each.writing.model_copy(update={"id": f"w{n}", "role": role}) for n, each in enumerate(mentions, 1)
    ]
    taken = [span for parts in found for span in _taken(parts)]
    rest = held(text, taken, " ")
    return writings, held(
        plain or text, [*taken, *(head.span(1) for head in _TABLE_HEAD.finditer(rest))], " "
    )


def placed(writings: list[Writing], scene: SceneGraph, text: str, rest: str) -> list[Writing]:
    """The writings, each on the object whose words it follows: 'a bus that says "Victoria"'."""
    ends = {thing.span[1]: thing.id for thing in scene.objects if thing.span}
    for writing in writings:
        start = writing.span[0] if writing.span else 0
        end = len(rest[:start].rstrip(" "))
        if (
            writing.literal
            and end in ends
            and not re.search(r"[,;:(]|\b(?:and|but|while)\b", text[end:start])
        ):
            writing.on = [ends[end]]
    return writings


def _taken(parts: list[Part]) -> Iterator[Span]:
    """A whole part goes with the 'and' before it or, if nothing is left before it, the one after."""
    for at, part in enumerate(parts):
        yield from (mention.words for mention in part.mentions)
        if part.whole and not all(each.whole for each in parts[:at]):
            yield parts[at - 1].span[1], part.span[1]
        elif part.whole:
            yield part.span[0], parts[at + 1].span[0] if parts[at + 1 :] else part.span[1]
