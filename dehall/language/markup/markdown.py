"""The paragraphs, list items and table cells of Markdown, as blocks. Plain text is Markdown too."""

import re
from functools import cache
from typing import TYPE_CHECKING

from dehall.language.markup.blocks import Block, Layout, names_a_count
from dehall.language.markup.data import add_json, is_json
from dehall.state import Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINE_END = re.compile(r"\r\n?|\n")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|p|br|li|ul|ol|div|span|h[1-6]) ?/?>|&nbsp;|^\ufeff", re.I)
_TARGET = re.compile(r"\]\((?:[^()]|\([^()]*\))*\)")
_PROSE = ("", "text", "txt", "plaintext", "markdown", "md")


def layout_of(text: str) -> Layout:
    """Where the prose is. Any word that the parser passes over is left in `plain`, outside every block."""
    text = _TAG.sub(lambda tag: " " * len(tag[0]), text)
    layout = Layout(list(text))
    if is_json(text):
        add_json(text, (0, len(text)), layout)
    else:
        _Walk(text, layout).run()
    return layout


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Questions never need it.

    # Indented text is still prose. Without the joining of text, each piece is as it was written.
    left_out = ["code", "reference", "html_block", "html_inline", "autolink", "entity", "text_join"]
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(left_out)


class _Walk:
    """The parser gives each block's lines only, so its words and marks are found again from there."""

    def __init__(self, text: str, layout: Layout) -> None:
        self.text, self.layout = text, layout
        self.starts = [0, *(end.end() for end in _LINE_END.finditer(text)), len(text)]
        self.at = 0
        self.lines: Span = (0, 0)
        self.inside: list[str] = []
        self.items: list[Block | None] = []
        """The first block of each open list item."""
        self.numbers: list[list[Span]] = []
        self.columns: list[str] = []
        self.row: list[Block | None] = []

    def run(self) -> None:
        for token in _parser().parse(self.text):
            if token.map:
                self.lines = self.starts[token.map[0]], self.starts[token.map[1]]
                self.at = max(self.at, self.lines[0])
            if token.nesting == 1:
                self._open(token)
            elif token.nesting == -1:
                self._close()
            elif token.type == "inline":
                self._inline(token)
            elif token.type == "fence":
                self._fence(token)

    def _open(self, token: "Token") -> None:
        self.inside.append(token.tag)
        if token.tag == "table":
            self.columns = []
        elif token.tag == "tr":
            self.row = []
        elif token.tag == "ol":
            self.numbers.append([])
            self.layout.numberings.append(self.numbers[-1])
        elif token.tag == "li":
            self.items.append(None)
            if marker := self._mark(token.info + token.markup, self.lines[1]):
                self.numbers[-1].append((marker[0], marker[1] - 1)) if token.info else None
        elif token.tag == "blockquote":
            self._mark(">", self.lines[1])

    def _close(self) -> None:
        tag = self.inside.pop()
        if tag == "li":
            self.items.pop()
        elif tag == "ol":
            self.numbers.pop()

    def _find(self, words: str, end: int) -> Span | None:
        if (start := self.text.find(words, self.at, end)) < 0:
            return None
        self.at = start + len(words)
        return start, self.at

    def _mark(self, mark: str, end: int) -> Span | None:
        if span := self._find(mark, end):
            self.layout.blank(*span)
        return span

    def _inline(self, token: "Token") -> None:
        lines = [self._find(line.strip(), self.lines[1]) for line in token.content.split("\n")]
        block = None
        if token.content and lines[0] and lines[-1]:
            block = Block((lines[0][0], lines[-1][1]), "quotation" if "blockquote" in self.inside else "text")
            self.layout.blocks.append(block)
            self.at = block.span[0]
            self._marks(token.children or [], block.span[1])
            self.at = block.span[1]
        if self.inside[-1] in ("th", "td"):
            self._cell(block, token.content)
        elif block:
            block.whole = self.lines
            block.about = self.items[-2] if self.items[1:] else None
            if self.items and self.items[-1] is None:
                self.items[-1] = block

    def _cell(self, block: Block | None, words: str) -> None:
        column = len(self.row)
        self.row.append(block)
        if self.inside[-1] == "th":
            self.columns.append(words)
        if block and self.inside[-1] == "th":
            block.kind = "label"
        elif block and column:
            block.about, block.counts = self.row[0], names_a_count(self.columns[column])
        elif block:
            block.whole = self.lines

    def _marks(self, children: list["Token"], end: int) -> None:
        opened: list[Span | None] = []
        for child in children:
            if child.type == "image":
                opened.append(self._mark("![", end))
                self._marks(child.children or [], end)
            if child.nesting == 1:
                opened.append(self._mark("[" if child.tag == "a" else child.markup, end))
            elif child.nesting == -1 or child.type == "image":
                self._pair(child, opened.pop(), end)
            elif child.type == "code_inline":
                self._pair(child, self._mark(child.markup, end), end)
            else:
                self._find(child.markup if child.type == "text_special" else child.content, end)

    def _pair(self, child: "Token", opening: Span | None, end: int) -> None:
        target = _TARGET.search(self.text, self.at, end) if child.tag in ("a", "img") else None
        closing = self._mark(target[0] if target else child.markup, end)
        if opening and closing:
            self.layout.pairs.append((opening, closing))
            if child.tag == "s":  # Struck out.
                self.layout.blank(opening[1], closing[0])

    def _fence(self, token: "Token") -> None:
        self._mark(token.markup, self.lines[1])
        self._mark(token.info, self.lines[1])
        end = self.text.find(token.markup, self.at, self.lines[1])
        span = self.at, end if end >= 0 else self.lines[1]
        if is_json(self.text[slice(*span)]):
            add_json(self.text, span, self.layout)
        else:
            self.layout.blocks.append(Block(span, "text" if token.info.strip() in _PROSE else "code"))
        self.at = span[1]
