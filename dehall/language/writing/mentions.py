"""Find what a text says is written, with the label of each value and the words that tie it in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from dehall.language.lexicon import is_visible, look_up
from dehall.language.words.nouns import PEOPLE
from dehall.language.writing.labels import label_after, label_before, plain_label
from dehall.language.writing.pieces import HELD, INTRODUCES, Pieces, held
from dehall.language.writing.words import (
    CHARTS,
    FRAME,
    HEDGES,
    LINKS,
    PRINTING,
    SHEETS,
    TEXTS,
    any_of,
    is_among,
)
from dehall.state import Span, Writing
from dehall.writing.brands import is_brand
from dehall.writing.fields import ANY, FIELDS, field_of
from dehall.writing.values import MONEY, as_value

_LONGEST, _MOST_PIECES = 2000, 40
"""A sentence with more characters or pieces is left to the grammar, which lists its figures as unread."""
_SENTENCE = re.compile(r"(?=\S)(?:[^.!?\n]|[.!?](?!\s|$))+[.!?]*")
_MARKER = re.compile(r"[ \t>#]*(?:(?:[-+•]|\d{1,3}[.)]) +)?")
_CELL = re.compile(r"(?<=\|) *([^|]*?) *(?=\|)")
_JOIN = r"(?:and|but|while|whereas) +"
_PARTING = re.compile(rf" *(?:[,;(){{}}\[\]—–]| - ) *(?:{_JOIN})?| +{_JOIN}")
_UNSTATED = re.compile(r"\b(?:if|unless|should|would|could|might|will|must|usually|typically|often)\b", re.I)
_WORD = re.compile(rf"[^\W_]+(?:['’]t)?|{HELD}+")
_CARRIER = re.compile(rf"\b{any_of(SHEETS | TEXTS)}", re.I)
_PRINTS = re.compile(rf"\b(?:{'|'.join(PRINTING - {'read', 'reading'})})\b", re.I)
_SPEAKS = re.compile(
    rf"\b(?:{any_of(PEOPLE)}|he|she|they|i|we) +(?:\w+ +)?(?:says?|said|saying|asks?|asked|shout\w*)\W*$",
    re.I,
)
_OWN_WORDS = re.compile(r"\b(?:caption|title|name|headline) *: *$", re.I)
"""A description may offer these itself, and not read them off the picture."""
_AROUND = FRAME | SHEETS | TEXTS | CHARTS
_ON_A_PAGE = _AROUND | {"table", "row", "column"}
_HERE = r"(?: (?:in|on) (?:the|this) (?:picture|image|photo))?"
_NO_WRITING = re.compile(
    r"(?:there (?:is|are)|(?:the|this) (?:picture|image|photo) (?:has|contains|shows)) no "
    r"(?:visible |legible )?"
    rf"(?:text|writing|words)(?: visible)?{_HERE}|no (?:text|writing) is visible{_HERE}",
    re.I,
)
_DENIED = re.compile(r"(?:\bnot|n['’]t|\bno|\bnever|\bnowhere)\b(?!.*\bbut\b)[^,;:]*$", re.I)
_AMONG = re.compile(r"\b(?:includ(?:es?|ing)|contain(?:s|ing)?|words?) +$", re.I)
_DENIED_AFTER = re.compile(r" +(?:is|are|does|do)(?: not|n['’]t| nowhere)\b")


@dataclass
class Mention:
    writing: Writing
    span: Span
    """The writing with its quotation marks."""
    words: Span
    """That, with its label and the words that tie it into the sentence."""


@dataclass
class Part:
    """A clause, an item of a list, or a row of a table."""

    span: Span
    mentions: list[Mention] = field(default_factory=list)
    whole: bool = False
    """It says nothing but what is written."""


def sentences_with_writing(text: Pieces, *, asked: bool = False) -> Iterator[list[Part]]:
    """The parts of each sentence that mentions any writing. Questions count only if they are `asked`."""
    heading: list[Span] = []
    for line in re.finditer(r".+", text.masked):
        if line[0].lstrip().startswith("|"):
            cells = [cell.span(1) for cell in _CELL.finditer(text.masked, *line.span())]
            if (
                heading
                and len(line[0]) <= _LONGEST
                and (row := _row(text, line.span(), cells, heading)).mentions
            ):
                yield [row]
            heading = heading or cells
            continue
        heading, marker = [], _MARKER.match(line[0])
        for each in _SENTENCE.finditer(
            text.masked, line.start() + (marker.end() if marker else 0), line.end()
        ):
            if asked or not (each[0].endswith("?") or _UNSTATED.search(each[0])):
                end = each.start() + len(text.plain[slice(*each.span())].rstrip(".!? "))
                parts = _sentence(text, each.start(), end)
                if any(part.mentions for part in parts):
                    yield parts


def _row(text: Pieces, span: Span, cells: list[Span], heading: list[Span]) -> Part:
    """A table's row gives each value its label, with its column's heading if there are several."""
    part = Part(span, whole=True)
    for cell, head in zip(cells[1:], heading[1:], strict=False):
        names = [cells[0], head] if len(heading) > 2 else [cells[0]]
        label = plain_label(" ".join(text.plain[slice(*name)] for name in names))
        named = text.plain[slice(*cell)][:1].isupper() and HELD not in text.masked[slice(*cell)]
        for piece in [cell] if named else text.within(*cell):
            if label and (mention := _labelled(text, piece, label, piece, listed=True, told=False)):
                part.mentions.append(mention)
        part.whole &= _is_framed(text, cell, part.mentions)
    return part


def _sentence(text: Pieces, start: int, end: int) -> list[Part]:
    if _NO_WRITING.fullmatch(text.plain, start, end):
        denial = Writing(id="", text="", negated=True, span=(start, end))
        return [Part((start, end), [Mention(denial, (start, end), (start, end))], whole=True)]
    if end - start > _LONGEST or not (pieces := text.within(start, end)) or len(pieces) > _MOST_PIECES:
        return []
    words = held(text.masked[start:end], [(a - start, b - start) for a, b in pieces])
    cuts = [start, *(start + at for gap in _PARTING.finditer(words) for at in gap.span()), end]
    parts = [Part((a, b)) for a, b in zip(cuts[::2], cuts[1::2], strict=True) if a < b]
    for part in parts:
        after = part.span[0]
        for piece in (each for each in pieces if part.span[0] <= each[0] < part.span[1]):
            if piece[0] >= after and (mention := _mention(text, piece, (after, part.span[1]), (start, end))):
                # A name or a year in a value's label is part of the label.
                first = mention.words[0]
                last = first + len(text.masked[first : piece[0]].partition(":")[0])
                part.mentions = [*(m for m in part.mentions if not first <= m.span[0] < last), mention]
                after = mention.words[1] if mention.writing.label else after
        if text.on_page and len(part.mentions) == 1:
            _label_by_the_rest(text, part)
        part.whole = bool(part.mentions) and _is_framed(text, part.span, part.mentions)
        for mention in part.mentions:
            mention.words = _widened(text, mention, part)
            # The words that are left may say whose figure it is, so finding it anywhere is not enough.
            if not part.whole and mention.span in text.figures and not _PRINTS.search(words):
                mention.writing.literal &= bool(mention.writing.label) or mention.writing.text.isdecimal()
    if all(part.whole or _is_framed(text, part.span, []) for part in parts):
        return [replace(part, whole=True) for part in parts]  # 'According to the label, ...'
    for part, following in pairwise(parts):
        # 'The sign says "STOP" and is red' still needs its subject.
        verb = re.match(r"(?:is|are|has|(?!its\b|this\b)[a-z]+s)\b", text.masked[slice(*following.span)])
        if verb and not following.whole and part.mentions and part.mentions[-1].words[1] == part.span[1]:
            part.whole, part.mentions[-1].words = False, (part.mentions[-1].words[0], following.span[0] - 1)
    return parts


def _label_by_the_rest(text: Pieces, part: Part) -> None:
    """On a page, the words around a figure can only be its label: '1,310 orders', 'the battery at 45%'."""
    mention = part.mentions[0]
    taken = [(mention.words[0] - part.span[0], mention.words[1] - part.span[0])]
    rest = _WORD.findall(held(text.plain[slice(*part.span)], taken, " ").lower())
    own = [word for word in rest if not is_among(word, _ON_A_PAGE) and word not in PEOPLE]
    if mention.span in text.figures and len(own) < (1 if mention.writing.label else 4):
        mention.writing.label, mention.words = mention.writing.label or " ".join(own), part.span


def _mention(text: Pieces, span: Span, part: Span, sentence: Span) -> Mention | None:
    before, after = text.plain[part[0] : span[0]], text.masked[span[1] : part[1]]
    so_far, whole = text.masked[sentence[0] : span[0]][-200:], text.masked[slice(*sentence)]
    said, tie = text.plain[slice(*span)], label_before(before)
    label, words = tie.label, (part[0] + tie.start if tie.label else span[0], span[1])
    value = as_value(said) if span in text.figures else None
    if value and label in ("", "price") and (following := label_after(after, value)):
        label, words = following.label, (words[0], span[1] + following.start)
    if (
        said[0].isalpha()
        and span not in text.figures
        and label
        and field_of(label).holds not in ("name", "any")
    ):
        label, words = "", span
    printed = bool(_PRINTS.search(whole) or INTRODUCES.search(so_far))
    told = printed or bool(_CARRIER.search(whole))
    last = (_WORD.findall(before.lower()) or [""])[-1]
    if span in text.quotes and not (label and ":" in before):
        spoken = _SPEAKS.search(so_far) and not _CARRIER.search(whole)
        if spoken or not (
            told or label or text.about_writing or (said[1].isupper() and len(said.split()) < 5)
        ):
            return None
        literal = told and not re.search(rf"{HELD} +or +{HELD}", whole) and not _OWN_WORDS.search(so_far)
    elif span in text.figures and last in HEDGES and not tie.label:
        return None
    elif label:
        return _labelled(text, span, label, words, listed=":" in before, told=told, before=so_far)
    elif span not in text.figures:
        literal = bool(INTRODUCES.search(so_far)) and not said[0].islower()
    elif value and value.kind == "number" and not value.unit:
        counts = re.match(r" +(?!(?:on|in|at|is|are|and|or)\b)[a-z]", after)
        literal = (
            last in TEXTS
            or last == "numbered"
            or (not counts and bool(tie.bare or INTRODUCES.search(before)))
        )
        # A few of something may be counted, even on a page.
        if not literal and not (text.on_page and (not counts or not said.isdecimal() or value.number > 20)):
            return None
    elif text.about_writing or not value or value.kind != "number":
        literal = told and not text.charted
    else:
        return None
    return _made(text, span, label, words, literal, so_far)


def _labelled(
    text: Pieces, span: Span, label: str, words: Span, *, listed: bool, told: bool, before: str = ""
) -> Mention | None:
    """A value under a label is writing if that is what such labels, or such values, usually are."""
    said, known = text.plain[slice(*text.quotes.get(span, span))], field_of(label)
    value = as_value(said)
    typed = value and (value.unit == MONEY or value.kind == "date" or (listed and value.unit))
    if not (known is not ANY or typed or text.about_writing or is_brand(said)):
        return None
    if said.isdecimal() and listed and is_visible(look_up(label.split()[-1]).noun or ""):
        return None  # 'Motorcycles: 7' counts them.
    # A logo names a brand without a word, and a chart's figures may be read off its axis.
    told = (
        (told or (listed and text.about_writing))
        and known not in (ANY, FIELDS["brand"], FIELDS["title"])
        and not text.charted
    )
    return _made(text, span, label, words, told, before)


def _made(text: Pieces, span: Span, label: str, words: Span, literal: bool, before: str) -> Mention:
    start, end = text.quotes.get(span, span)
    end = start + len(text.plain[start:end].rstrip(" ,.") or text.plain[start:end])
    negated = bool(_DENIED.search(before) or _DENIED_AFTER.match(text.masked, span[1]))
    said = " ".join(text.plain[start:end].split())
    writing = Writing(id="", text=said, label=label, span=(start, end), literal=literal, negated=negated)
    writing.excerpt = bool(_AMONG.search(before))
    return Mention(writing, span, words)


def _is_framed(text: Pieces, span: Span, mentions: list[Mention]) -> bool:
    taken = [
        (each.words[0] - span[0], each.words[1] - span[0]) for each in mentions if each.words[0] >= span[0]
    ]
    rest = held(text.masked[slice(*span)], taken, " ")
    # 'The box is Nike' and 'Pfizer is on it' say more of a name than that it is written.
    named = [
        m for m in mentions if not m.writing.literal and not m.writing.label and m.span not in text.figures
    ]
    if named and re.search(r"\b(?:is|are|not|no)\b(?! (?:written|printed|visible))", rest):
        return False
    return all(is_among(word, _ON_A_PAGE if text.on_page else _AROUND) for word in _WORD.findall(rest))


def _widened(text: Pieces, mention: Mention, part: Part) -> Span:
    """Take in 'that says' or 'with the word' before it, and 'written on it' after it."""
    start, end = mention.words
    before = list(_WORD.finditer(text.masked, part.span[0], start))
    following = list(_WORD.finditer(text.masked, end, part.span[1]))
    introduced = bool(before) and is_among(before[-1][0], PRINTING | TEXTS | {"say", "saying"})
    if following and not introduced and not is_among(following[0][0], LINKS):
        return start, end  # 'A "STOP" sign', 'a Nike hoodie'.
    if mention.span not in text.figures and not (mention.writing.literal or mention.writing.label):
        following = []
    for word in reversed(before):
        if not is_among(word[0], LINKS | TEXTS):
            break
        start = word.start()
    for word in following:
        if not is_among(word[0], LINKS) or word[0] in ("a", "an", "the", "its"):
            break
        if word[0] in PRINTING or word[0] == "it" or word is following[-1] or start == part.span[0]:
            end = word.end()
    return start, end
