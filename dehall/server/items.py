"""Count a JSON body's items as it arrives, since parsing one takes about forty times its bytes."""

from dataclasses import dataclass


@dataclass
class ItemCounter:
    """Counts strings, lists, objects and the commas between values. It does not validate."""

    items: int = 0
    _in_string: bool = False
    _open_escape: bytes = b""

    def feed(self, chunk: bytes) -> int:
        """The count so far, with the body's next chunk."""
        plain = (self._open_escape + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._open_escape = b"\\" if plain.endswith(b"\\") else b""
        pieces = plain.split(b'"')
        between = pieces[self._in_string :: 2]
        closed = len(between) - (not self._in_string)
        marks = b"".join(between)
        # Python also parses UTF-16, whose quotes cannot be told by the byte. Its zero bytes count instead.
        self.items += closed + sum(map(marks.count, b",[{")) + chunk.count(0)
        self._in_string ^= len(pieces) % 2 == 0
        return self.items
