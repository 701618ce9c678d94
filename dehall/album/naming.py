"""Which pictures some words name: 'the second image', 'photo 2', 'both pictures', 'cat.jpg'."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from dehall.errors import InputError
from dehall.language.sentences import splice
from dehall.language.words.grammar import NUMBERS
from dehall.state import Span

PHOTO = r"(?:photo(?:graph)?|image|picture|pic|screenshot)"

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_SIZES = NUMBERS[2:11]
_ORDINAL = rf"(?:{'|'.join(_ORDINALS)}|\d{{1,3}}(?:st|nd|rd|th)|last|latest|previous|earlier|other)"
_NUMBER = rf"(?:#?\d{{1,3}}|(?:one|{'|'.join(_SIZES)})(?! of))"
_SIZE = rf"(?:{'|'.join(_SIZES)}|\d{{1,2}})"
_AND = r"(?:, and |, | and | or )"
_VERB = r"(?:is|are|was|ha[sd]|have|do|does|shows?|contains?)"
_CLOSES = rf"(?=\s*(?:[?.!,;:]|$)| (?:{_VERB}|or|and|than|there)\b)"

_BY_ORDER = re.compile(rf"(?i)\b(?:(?:the|my) )?{_ORDINAL}(?:{_AND}(?:the )?{_ORDINAL}){{0,15}} {PHOTO}s?\b")
_BY_NUMBER = re.compile(
    rf"(?i)\b{PHOTO}(?:s (?:number )?{_NUMBER}(?:{_AND}{_NUMBER}){{1,15}}| (?:number )?{_NUMBER}"
    rf"(?:{_AND}{_NUMBER}{_CLOSES})?)\b"
)
_IN_A_GROUP = re.compile(
    r"(?i)\b(?:(?:both|all|each|every|n?either|any)(?: of)?(?: the| these| those| my)?"
    rf"(?: {_SIZE})? {PHOTO}s?"
    rf"|(?:the|these|those|my)(?: {_SIZE})? {PHOTO}s)\b"
)
_ELLIPTIC = re.compile(
    rf"(?i)\b(?:the {_ORDINAL}(?: one\b|{_CLOSES})|(?:both|n?either|all|any|each) of (?:them|these)\b"
    rf"|(?:both|n?either)(?: one\b|{_CLOSES})|(?<=\bdo )both\b|(?<=\bare )both(?= \w+\W*$))"
)
_POSITION = re.compile(rf"\d+|\b(?:{_ORDINAL}|one|{'|'.join(_SIZES)})\b")

# What shows that the words are about something in a picture, and name none.
_MEASURE = re.compile(
    r"(?i)[.,:/×x-]\d|\s?[%°×\"″']|\s(?:per ?cent|[mck]?m|ft|px|[km]b|mp|k|x|by|feet|"
    r"(?:met(?:er|re)|inch|pixel|megapixel|degree|time|year|day|hour)e?s?)\b"
)
_DETERMINED = re.compile(r"(?i)\b(?:the|this|that|an?|my|your|each)\s$")
_EXISTS = re.compile(r"(?i)\b(?:there|see|spot|find|have|contain)\s$")
_COMPOUND = re.compile(r"(?i)\s(?:frame|book|window|rail|hook|booth|album)s?\b")
_PLACED = re.compile(
    r"(?i)\s(?:hanging|hung|(?:on|above|over|under|below|behind|beside|near|next to) "
    r"(?:the|a|his|her|my) (?!left|right|top|bottom))"
)
_HOLDS_A_THING = re.compile(r"(?i)\b(?!(?:is|are|s|see|shown|what|who)\b)\w+ (?:in|of|from)\s$")
_LINKED = re.compile(r"(?i)\b(?:in|than|as|like|to|from|with|about|and)\s$")
_PAIRING = re.compile(r"(?i)\b(?:both|either) $")
_PLURAL_VERB = re.compile(r"(?i)\b(are|were|do|have)\s$")
_SINGULAR = {"are": "is", "were": "was", "do": "does", "have": "has"}
_LOOKED_BACK = 40


@dataclass(frozen=True)
class Reference:
    """Words that name pictures. Pictures are given by their place in the album, from 0."""

    span: Span
    pictures: tuple[int, ...]


@dataclass(frozen=True)
class Album:
    """The pictures that words may name. Each keeps its number, which is its place plus one."""

    names: Sequence[Sequence[str]]
    """For each picture, its caption and file name, if it has them."""
    current: Sequence[int]
    """Those under discussion."""
    sent: Sequence[int] = ()
    """Those that came with the words."""

    def references(self, text: str) -> list[Reference]:
        """In order. Raises `InputError` for a number that no picture has."""
        found: list[Reference] = []
        for reference in self._by_name(text):
            if _is_free(found, reference.span):
                found.append(reference)
        if len(self.names) > 1:
            for pattern in (_BY_ORDER, _BY_NUMBER, _IN_A_GROUP, _ELLIPTIC):
                for match in pattern.finditer(text):
                    if _is_free(found, match.span()) and self._names_a_picture(match, bool(found)):
                        found.append(Reference(match.span(), self._pictures(match)))
        return _grouped(text, sorted(found, key=lambda reference: reference.span))

    def _by_name(self, text: str) -> Iterator[Reference]:
        """Pasted images share one name, and the latest is then the likely one."""
        lower = text.lower()
        places = {name.lower(): at for at, names in enumerate(self.names) for name in names if name}
        for name in sorted((name for name in places if name in lower), key=len, reverse=True):
            word = re.escape(name)
            if "." in name or re.match(rf"{PHOTO}|fig", name):
                pattern = rf"(?i)(?<![\w-]){word}(?!\w)"
            else:  # A common word, as 'Before' is, needs its noun or, within a sentence, its capital.
                capital = re.escape(name[0].upper()) + f"(?i:{re.escape(name[1:])})"
                pattern = rf"(?i:\b(?:the )?{word} (?:{PHOTO}|one)\b)|(?<=[a-z,] ){capital}\b"
            yield from (Reference(match.span(), (places[name],)) for match in re.finditer(pattern, text))

    def _names_a_picture(self, match: re.Match[str], named_one: bool) -> bool:
        before = match.string[max(match.start() - _LOOKED_BACK, 0) : match.start()]
        after = match.string[match.end() : match.end() + _LOOKED_BACK]
        if match.re is _ELLIPTIC:
            # 'The second one' is as likely a dog, unless pictures are what is being told apart.
            compared = bool(self.sent and _LINKED.search(before))
            return len(self.current) > 1 or named_one or compared or before.lower().endswith(" in ")
        if match.re is _BY_NUMBER:
            return not _MEASURE.match(after) and not (_DETERMINED.search(before) and after[1:2].isalnum())
        placed = _PLACED.match(after) and not _HOLDS_A_THING.search(before)
        sought = match[0].lower().startswith("any ") and _EXISTS.search(before)
        return not (placed or sought or _COMPOUND.match(after))

    def _pictures(self, match: re.Match[str]) -> tuple[int, ...]:
        words, everything = match[0].lower(), range(len(self.names))
        if match.re is _IN_A_GROUP or (match.re is _ELLIPTIC and not re.search(_ORDINAL, words)):
            if len(self.sent) > 1:
                return tuple(self.sent)
            if re.search(r"both|either|two|\b2", words):
                return tuple(self.current if len(self.current) == 2 else everything[-2:])
            at_hand = len(self.current) > 1 and re.search(r"th[eo]se|them", words)
            return tuple(self.current if at_hand else everything)
        # A number is a picture's for good. An ordinal counts among those at hand, if they are several.
        group: Sequence[int] = everything
        if match.re is not _BY_NUMBER and len(self.sent) > 1:
            group = self.sent
        elif match.re is _ELLIPTIC and len(self.current) > 1:
            group = self.current
        positions = _POSITION.findall(words.removesuffix(" one") if match.re is _ELLIPTIC else words)
        return tuple(dict.fromkeys(self._at(word, group) for word in positions))

    def _at(self, word: str, group: Sequence[int]) -> int:
        here = self.current[-1] if self.current else len(self.names) - 1
        if word in ("last", "latest"):
            return group[-1]
        if word in ("previous", "earlier", "other"):
            return 1 if word == "other" and here == 0 else max(min([here, *self.sent]) - 1, 0)
        spelled = _ORDINALS if word in _ORDINALS else ["one", *_SIZES]
        number = int(word) if word.isdigit() else spelled.index(word) + 1
        if not 1 <= number <= len(self.names):
            raise InputError(f"There is no photo {number}; I have {len(self.names)}.")
        return group[number - 1] if number <= len(group) else number - 1


def about_one(text: str, references: Sequence[Reference]) -> str:
    """The words as they read to someone who holds just one of the pictures."""
    spans: list[Span] = []
    for start, end in (reference.span for reference in references):
        listed = spans and re.fullmatch(rf"{_AND}(?:in )?", text[spans[-1][1] : start])
        spans.append((spans.pop()[0] if listed else start, end))
    edits = []
    for start, end in spans:
        opens = not text[:start].strip()
        edits.append(((start, end), "The photo" if opens else "the photo"))
        if verb := _PLURAL_VERB.search(text, max(start - _LOOKED_BACK, 0), start):
            singular = _SINGULAR[verb[1].lower()]
            edits.append((verb.span(1), singular.capitalize() if verb[1][0].isupper() else singular))
        elif opens and (verb := re.compile(r" (are|were|have|show|contain)\b").match(text, end)):
            edits.append((verb.span(1), _SINGULAR.get(verb[1], f"{verb[1]}s")))
    return splice(text, edits)


def _grouped(text: str, references: list[Reference]) -> list[Reference]:
    """'Both photo 1 and photo 2' is one name for two pictures."""
    for at, (first, second) in enumerate(pairwise(references)):
        opener = _PAIRING.search(text, max(first.span[0] - _LOOKED_BACK, 0), first.span[0])
        if opener and re.fullmatch(_AND, text[first.span[1] : second.span[0]]):
            pair = Reference((opener.start(), second.span[1]), first.pictures + second.pictures)
            return [*references[:at], pair, *references[at + 2 :]]
    return references


def _is_free(found: Sequence[Reference], span: Span) -> bool:
    return not any(each.span[0] < span[1] and span[0] < each.span[1] for each in found)
