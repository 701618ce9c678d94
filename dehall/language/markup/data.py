"""The keys and values of JSON, as blocks."""

import json
import re
from dataclasses import dataclass, field

from dehall.language.lexicon import is_visible
from dehall.language.markup.blocks import Block, Layout, names_a_count
from dehall.language.wording import singular
from dehall.state import Span

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[\[\]{}]|[^\s\[\]{}",:]+')
_REPLIES = ("yes", "no", "true", "false", "none")
_NAMING = ("name", "label", "object", "class", "item", "thing", "type", "category")


@dataclass
class _Open:
    """An object or array that has not closed yet."""

    start: int
    is_object: bool
    about: Block | None
    key: Block | None = None
    """The key that awaits its value."""
    naming: list[Block] = field(default_factory=list)


def is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | list)
    except (ValueError, RecursionError):
        return False


def add_json(text: str, span: Span, layout: Layout) -> None:
    """Add the blocks of valid JSON."""
    stack: list[_Open] = []
    at = span[0]
    for token in _TOKEN.finditer(text, *span):
        if token[0] in ("{", "["):
            stack.append(_Open(token.start(), token[0] == "{", stack[-1].key if stack else None))
        elif token[0] in ("}", "]"):
            closed = stack.pop()
            for block in closed.naming if stack and not stack[-1].is_object else []:
                block.whole = closed.start, token.end()
            key = stack[-1].key if stack else None
            if key and not text[closed.start + 1 : token.start()].strip() and _names_things(text, key):
                layout.blank(at, token.end())
                at, layout.plain[token.start()] = token.end(), "0"  # An empty list of dogs is no dogs.
                _make_a_statement(key, at, layout)
            if stack:
                _end_member(stack[-1], token.end())
        else:
            block = _block(token, layout)
            layout.blank(at, block.span[0])
            at = block.span[1]
            _place(block, token.span(), stack[-1], text, layout)
    layout.blank(at, span[1])


def _names_things(text: str, key: Block) -> bool:
    return is_visible(singular(text[slice(*key.span)]))


def _block(token: re.Match[str], layout: Layout) -> Block:
    quoted = token[0].startswith('"')
    for sign in re.finditer(r"\\[nrt]|_", token[0]):
        layout.blank(token.start() + sign.start(), token.start() + sign.end())
    span = token.start() + quoted, token.end() - quoted
    return Block(span, "quotation" if '\\"' in token[0] else "text", in_json=True)


def _place(block: Block, outer: Span, holder: _Open, text: str, layout: Layout) -> None:
    key, is_string = holder.key, outer != block.span
    if not holder.is_object:
        block.whole, block.about = outer, holder.about
    elif key is None:
        block.kind, block.whole, holder.key = "label", outer, block
    else:
        name = text[slice(*key.span)].lower()
        block.counts = names_a_count(name)
        block.about = holder.naming[0] if holder.naming else holder.about or key
        _end_member(holder, outer[1])
        block.whole = None if is_string else key.whole  # A string can be left empty.
        if name in _NAMING and is_string:
            holder.naming.append(block)
        elif not block.counts and (not is_string or text[slice(*block.span)].lower() in _REPLIES):
            _make_a_statement(key, block.span[1], layout)
            return
    layout.blocks.append(block)


def _make_a_statement(key: Block, end: int, layout: Layout) -> None:
    """Read a key along with its value: "dogs": 2, "raining": true."""
    layout.plain[key.span[1]] = ":"
    key.kind, key.span = "text", (key.span[0], end)


def _end_member(holder: _Open, end: int) -> None:
    if holder.key and holder.key.whole:
        holder.key.whole = holder.key.whole[0], end
    holder.key = None
