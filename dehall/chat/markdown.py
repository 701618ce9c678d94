"""Keep plain text plain in a frontend that renders Markdown, with as few backslashes as that takes."""

import re

_MARKUP = re.compile(
    r"[\\`*\[<$~|]"
    r"|&(?=#?\w+;)"
    r"|(?<![^\W_])_|_(?![^\W_])"
    r"|^[#>+=-]",
    re.MULTILINE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?!\S)", re.MULTILINE)
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")


def escape(text: str) -> str:
    """Markdown that renders as this text. Indents are dropped, since they would open a code block."""
    flush = "\n".join(line.strip() for line in text.splitlines())
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", flush))


def unescape(markdown: str) -> str:
    """The text that `escape` was given."""
    return _ESCAPED.sub(r"\1", markdown)
