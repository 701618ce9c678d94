"""A position in a sentence's chunks."""

from dehall.language.syntax.phrases import Chunk, Phrase
from dehall.language.syntax.tokens import EDGE, Token


class Cursor:
    """Looks ahead and takes tokens by their tags. Past either end it sees `EDGE`."""

    def __init__(self, chunks: list[Chunk]) -> None:
        self.chunks = chunks
        self.at = 0

    def peek(self, steps: int = 0) -> Chunk:
        return self.chunks[self.at + steps] if 0 <= self.at + steps < len(self.chunks) else EDGE

    def take(self, *tags: str) -> Token:
        """The next token if it has one of these tags, and otherwise `EDGE`."""
        chunk = self.peek()
        if isinstance(chunk, Phrase) or chunk.tag not in tags:
            return EDGE
        self.at += 1
        return chunk

    def take_all(self, *tags: str) -> list[Token]:
        taken = []
        while (token := self.take(*tags)) is not EDGE:
            taken.append(token)
        return taken

    def past(self, steps: int, *tags: str) -> int:
        """How far ahead the first chunk is, from `steps` on, that has none of these tags."""
        while self.peek(steps).tag in tags:
            steps += 1
        return steps
