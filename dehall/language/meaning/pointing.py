"""Find the words with which a question points at its picture."""

import re
from dataclasses import dataclass

from dehall.language import wording
from dehall.language.lexicon import look_up
from dehall.language.words import words
from dehall.state import Span

GENERAL = words("""
    animal creature pet bird insect fish species breed vehicle aircraft food fruit vegetable dish drink plant
    flower tree crop device appliance tool machine instrument product brand medicine medication drug building
    landmark sport game activity
""")
VAGUE = words("thing object item one guy fellow stuff")

_SHOWN = r"(?: (?:shown|pictured|seen))?(?: here| (?:in|on) (?:this|the) (?:picture|photo|image|photograph))"
_DEMONSTRATIVE = re.compile(
    r"\b(?:(?P<sort>first|last|\w+est) (?:one )?of |one of )?"
    r"(?P<word>this|these|those|such an?|that(?=\W*$)"
    r"|(?:(?<=\bis )|(?<=\bdoes )|(?<=\bcan )|(?<=\bof )|(?<=\bwas ))that)\b"
    r"(?! (?:picture|photo|image|photograph)\b)(?: (?:kind|type|sort|species|breed|variety)s? of\b)?",
    re.I,
)
_DEFINITE = re.compile(rf"\b(?:the|my) ([\w-]+)(?:({_SHOWN}| shown| pictured)|\b)", re.I)
_PRONOUN = re.compile(
    r"\b(?:its|their|they|them|s?he|him"
    r"|it(?!(?:['’]s| is)?(?: \w+){1,2} (?:to|that)\b(?! the | an? ))(?! take)"
    r"|(?:an?|the) (?P<sort>\w+) ones?|(?<!which )one(?! of))\b",
    re.I,
)
_NEXT_WORD = re.compile(r" ([^\W\d_][\w-]*)")
_WORD = re.compile(r"[^\W\d_]+")
_OPERATORS = words("do does did can could will would should must")


@dataclass(frozen=True)
class Pointer:
    """Such as 'this kind of animal', 'these' or 'its'."""

    span: Span
    noun: str = ""
    """What it calls the thing, in the singular, unless that is as vague as 'thing'."""
    plural: bool = False
    counted: bool = True
    """The name takes an article in its place. It does not after 'the first' or 'an adult'."""
    owns: bool = False
    """It is 'its' or 'their'."""

    @property
    def general(self) -> bool:
        """Whether its noun is too wide to look anything up by, as 'animal' is."""
        return self.noun in GENERAL


def find_pointer(question: str) -> Pointer | None:
    """The plainest one: a demonstrative, then 'the animal' or 'the dog in the photo', then a pronoun."""
    if found := _DEMONSTRATIVE.search(question):
        return _demonstrative(question, found)
    for found in _DEFINITE.finditer(question):
        entry = look_up(found[1].lower())
        if entry.noun and (found[2] or entry.noun in GENERAL):
            return Pointer(found.span(), "" if entry.noun in VAGUE else entry.noun, entry.plural)
    if not (found := _PRONOUN.search(question)):
        return None
    word = found[0].lower()
    if found["sort"]:
        return Pointer((found.end("sort") + 1, found.end()), plural=word.endswith("s"), counted=False)
    return Pointer(found.span(), "", word.startswith("the"), owns=word in ("its", "their"))


def _demonstrative(question: str, found: re.Match[str]) -> Pointer:
    many = found["word"].lower() in ("these", "those")
    noun, end = _noun_after(question, found, many)
    end = shown.end() if (shown := re.compile(_SHOWN, re.I).match(question, end)) else end
    noun = "" if noun in VAGUE else noun
    if found["sort"]:
        return Pointer((found.end("sort") + 1, end), noun, counted=False)
    return Pointer((found.start(), end), noun, many and not found[0].lower().startswith("one of"))


def _noun_after(question: str, found: re.Match[str], many: bool) -> tuple[str, int]:
    """The noun that a demonstrative goes with, and where that ends. In 'do these need water' it has none."""
    at = found.end()
    while following := _NEXT_WORD.match(question, at):
        entry, at = look_up(following[1].lower()), following.end()
        general = entry.noun in GENERAL | VAGUE
        if general or not entry.usual.startswith("JJ"):
            noun = entry.noun or ""
            agrees = entry.plural == many or noun == wording.plural(noun) or found[0].endswith("of")
            is_noun = general or entry.seeable or entry.usual.startswith("NN")
            if noun and agrees and is_noun and not _is_predicate(question, found.start(), at):
                return noun, at
            break
    return "", found.end()


def _is_predicate(question: str, start: int, end: int) -> bool:
    """Whether the word before `end` is what is asked, as in 'Is this vegan?' or 'Does this fly far?'."""
    before, later = (_WORD.findall(part.lower()) for part in (question[:start], question[end:]))
    if len(before) == 1 and before[0] in ("is", "are"):
        return not later
    entry = look_up(_WORD.findall(question[:end].lower())[-1])
    if not (before and before[-1] in _OPERATORS and entry.form == "base"):
        return False
    return not later or (
        entry.noun not in GENERAL | VAGUE and not any(look_up(w).form == "base" for w in later[:2])
    )
