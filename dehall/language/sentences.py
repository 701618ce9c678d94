"""Cut a text in any language into sentences, markup and all, and replace some of them."""

import re

from dehall.state import Span

_SENTENCE = re.compile(
    r"""(?=\S) (?:\d{1,3}\.\ )?                       # A list's number is not a sentence.
        (?: . | \n(?=[a-z]) ){1,480}?                 # A line break before lower case only wraps the text.
        (?: (?<!\b[DM]r)(?<!\bMrs)(?<!\bSt)(?<!\.\w) [.!?]{1,3} ["')”’]{0,3} (?=\s)
          | [。！？] | (?=\n[^a-z]|\n?\Z) )
      | \S.{0,480}(?=\s) | \S{1,480}                  # Run-on text is cut at a space, if it has one.
    """,
    re.VERBOSE,
)


def sentences(text: str) -> list[Span]:
    return [(found.start(), found.start() + len(found[0].rstrip())) for found in _SENTENCE.finditer(text)]


def splice(text: str, rewrites: list[tuple[Span, str]]) -> str:
    """Put each rewrite in its span. An empty one also takes the lesser of the gaps on its two sides."""
    for (start, end), words in sorted(rewrites, reverse=True):
        head, tail = text[:start], text[end:]
        if not words:
            gaps = (head[len(head.rstrip()) :], tail[: len(tail) - len(tail.lstrip())])
            head, tail = head.rstrip(), tail.lstrip()
            if head:
                words = max(gaps, key=lambda gap: gap.count("\n")) if tail else gaps[1]
        text = head + words + tail
    return text
