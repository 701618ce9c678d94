"""The pieces of a text that may be writing: quotations, figures, codes and names."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from dehall.language.lexicon import is_word, respell
from dehall.language.writing.labels import label_before
from dehall.language.writing.words import CHARTS, PACKAGES, PRINTING, SHEETS, TEXTS, any_of
from dehall.state import Span
from dehall.writing.brands import BRANDS
from dehall.writing.fields import ANY, FIELDS, field_of
from dehall.writing.values import values_in

HELD = "\ue000"
"""Stands in for each character of a piece, so that its own marks and words part nothing."""
INTRODUCES = re.compile(
    r"\b(?:says?|reads?|saying|labell?ed|marked|titled|entitled|spell(?:s|ing)(?: out)?|words?|text)[ :]+$",
    re.I,
)

_EMPHASIS = re.compile(r"\]\(\S{1,500}\)|[*`]|(?<![^\W_])_+|_+(?![^\W_])")
_QUOTE = re.compile(
    r"""(?<!\w)(?: "(?!\s)([^"\n]{1,600})" | “([^“”\n]{1,600})” | «\ ?([^«»\n]{1,600}?)\ ?»
        | ['‘](?!\s)((?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,200})['’](?!\w) )""",
    re.VERBOSE,
)
_JSON = re.compile(r'\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*[,\]]')
_STRING = re.compile(r'"(?P<key>(?:[^"\\\n]|\\.)*)"(?P<gap>\s*:\s*(?P<value>"[^"\\\n]*")?)?')
_CODE = re.compile(
    "|".join(f"(?:{each.pattern})" for each in FIELDS.values() if each.pattern)
    + r"|\b\d+(?:\.\d+){2,}"
    + r"|(?<![\w.,$€£/-])(?=[A-Z\d/-]{0,20}\d)(?=[\d/-]{0,20}[A-Z]|\d+-\d+-)[A-Z\d]{2}[A-Z\d/-]*(?<![/-])\b"
)
_NAME = re.compile(r"(?<![\w'’-])[A-Z][\w&'’-]*(?:(?: +(?:of|the|&|de))? +(?:[A-Z][\w&'’-]*|\d+\b))*")
_BRAND = re.compile(rf"(?<![\w-])(?:{'|'.join(sorted(map(re.escape, BRANDS), key=len, reverse=True))})\b")
_STRANGE = re.compile(r"\b(?:[A-Z][A-Za-z]{3,}|[a-z]{7,})\b")
_TOLD = re.compile(
    rf"\b{any_of(SHEETS | TEXTS)} +(?:that +)?(?:says|reads) +(?!that\b|to\b)([a-z][a-z' ]*[a-z])$"
)
_SETTING = re.compile(
    r"\b(?:[Ii]s|[Aa]re)(?: [\w-]+)?? (on|off|enabled|disabled|connected)(?= *(?:[,;]|and\b|$))"
)
_IN_A_LABEL = re.compile(r"\b(?:for|of|at|the) +$")
_CUES = (SHEETS | CHARTS | PACKAGES | PRINTING | {"text"}) - {"can", "read", "reading", "bag"}
_CUE = re.compile(rf"\b{any_of(_CUES)}|[$€£]", re.I)


class Pieces:
    """`plain` has spaces for the emphasis marks, and `masked` has `HELD` for the pieces as well."""

    def __init__(self, text: str, on_page: bool = False) -> None:
        self.on_page = on_page
        """The picture is mostly print, so every figure in the text is taken to be from that."""
        self.plain = _EMPHASIS.sub(lambda mark: " " * len(mark[0]), text)
        if _JSON.search(text):
            self.plain = _STRING.sub(_unquoted, self.plain.replace("_", " "))
        if wrapped := re.fullmatch(r'\s*["“]([^"“”]*)["”]\s*', self.plain):
            self.plain = held(self.plain, [(0, wrapped.start(1)), (wrapped.end(1), len(text))], " ")
        self.quotes = {each.span(): each.span(each.lastindex or 0) for each in _QUOTE.finditer(self.plain)}
        """The span of each quotation, and that of its words."""
        bare = held(self.plain, self.quotes)
        values = [each.span for each in values_in(bare) if not bare[each.span[1] :][:1].isalnum()]
        self.figures = set(_longest([*values, *(code.span() for code in _CODE.finditer(bare))]))
        self.figures -= {item.span(1) for item in re.finditer(r"(?m)^[ \t>]*(\d+)[.)] ", bare)}
        self._held = sorted([*self.quotes, *self.figures])
        # A quotation that ends in a full stop ends its sentence too, if a new one follows.
        stops = [
            (end - 1, end)
            for (_, end), (_, last) in self.quotes.items()
            if self.plain[last - 1] in ".!?" and re.match(r"\s+[A-Z]", self.plain[end : end + 9])
        ]
        self.masked = held(held(bare, self.figures), stops, ".")
        self.about_writing = on_page or bool(_CUE.search(bare))
        self.charted = bool(re.search(rf"\b{any_of(CHARTS)}", bare, re.I))

    def within(self, start: int, end: int) -> list[Span]:
        """The pieces of one sentence or cell, in order."""
        own = self._held[bisect_left(self._held, (start, 0)) : bisect_left(self._held, (end, 0))]
        # 'Route 66' is one name, but 'Nuvigil 150 mg' is a name and a value.
        solid = [(a - start, b - start) for a, b in own if not self.plain[a:b].isdecimal()]
        words = held(self.plain[start:end], solid)
        names = [each.span(1) for each in _TOLD.finditer(words)]
        for name in _NAME.finditer(words):
            before = words[max(0, name.start() - 150) : name.start()].rpartition(",")[2]
            if INTRODUCES.search(before) or (label_before(before).label and not _IN_A_LABEL.search(before)):
                names.append(name.span())
        names += [
            each.span() for each in _BRAND.finditer(words) if each.start() or not is_word(each[0].lower())
        ]
        if self.about_writing:
            names += [each.span(1) for each in _SETTING.finditer(words)]
            names += [
                each.span() for each in _STRANGE.finditer(words) if not is_word(respell(each[0].lower()))
            ]
        return _longest([*own, *((start + a, start + b) for a, b in names)])


def _unquoted(member: re.Match[str]) -> str:
    """JSON's own quotation marks quote nothing, unless its key names something that is printed."""
    printed = field_of(member["key"]) not in (ANY, FIELDS["title"]) and member["value"]
    return re.sub(r'"', " ", member[0], count=2 if printed else 0)


def held(text: str, spans: Iterable[Span], mark: str = HELD) -> str:
    """The text with a mark in place of each character in these spans."""
    parts, at = [], 0
    for start, end in sorted(spans):
        start, end = max(start, at), min(max(end, at), len(text))
        parts += [text[at:start], mark * (end - start)]
        at = max(start, end)
    return "".join([*parts, text[at:]])


def _longest(spans: list[Span]) -> list[Span]:
    """In order, without those that start inside another."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return kept
