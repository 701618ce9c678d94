"""Lines of styled text: wrapped and coloured in a terminal, plain and unbroken in a pipe."""

import io
from typing import TextIO

from rich.console import Console
from rich.text import Text

from dehall.cli.terminal import printable
from dehall.views import Status

STYLES: dict[Status, str] = {
    "supported": "green",
    "contradicted": "red",
    "unknown": "yellow",
    "unread": "magenta",
}

Piece = str | tuple[str, str]
"""Text, or text and its style. It is never read as markup."""

_MARKS: dict[Status, str] = {"supported": "✓ ", "contradicted": "✗ ", "unknown": "? "}
_WIDEST = 110


class Screen:
    """One output stream. If its reader goes away, rich ends the program quietly."""

    def __init__(self, stream: TextIO) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        self._console = Console(file=stream, highlight=False)
        self._blank = True

    @property
    def coloured(self) -> bool:
        return self._console.color_system is not None and not self._console.no_color

    def verdict(self, verdict: Status) -> tuple[str, str]:
        """The verdict as a piece of fixed width."""
        marked = self._console.is_terminal and self._console.encoding.startswith("utf")
        return f"{_MARKS[verdict] if marked else ''}{verdict:<12}", STYLES[verdict]

    def heading(self, title: str) -> None:
        if self._console.is_terminal or not self._blank:
            self._console.line()
        self.line((title, "bold cyan"), indent=0)

    def line(self, *pieces: Piece, indent: int = 2, lead: tuple[Piece, ...] = ()) -> None:
        """Write a paragraph that hangs beside its `lead`."""
        opening, text = _text((" " * indent, *lead)), _text(pieces)
        room = max(min(self._console.width, _WIDEST) - opening.cell_len, 20)
        wraps = self._console.is_terminal and " " in text.plain  # A link stays whole, to be clicked.
        for row in text.wrap(self._console, room) if wraps else text.split():
            whole = opening + row
            whole.rstrip()
            self._console.print(whole, soft_wrap=True)
            opening = Text(" " * opening.cell_len)
        self._blank = False

    def raw(self, text: str) -> None:
        """Write text that is safe already, as it is."""
        self._console.out(text)


def _text(pieces: tuple[Piece, ...]) -> Text:
    text = Text()
    for piece in pieces:
        words, style = (piece, "") if isinstance(piece, str) else piece
        text.append(printable(words.replace("\r\n", "\n")), style)
    return text
