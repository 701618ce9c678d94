"""Cut another model's reply into passages, each with the photos that it is about. The rest is left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from dehall.album import Album
from dehall.album.naming import PHOTO, Reference
from dehall.chat.conversation import Conversation
from dehall.errors import InputError
from dehall.language import read_question
from dehall.language.sentences import sentences
from dehall.state import Span

_SIGHT = re.compile(
    rf"(?i)\b(?:(?:the|this|that|these|your|my) (?:\w+ )?{PHOTO}s?|(?:i|you|we) (?:can |also )*see|"
    r"shown|pictured|visible|foreground|background)\b"
)
_AT_HAND = re.compile(rf"(?i)\b(?:this|the (?:new|current)) (?:{PHOTO}|one)\b")
_TIMED = re.compile(
    r"(?i)\b(?:(?:every|each|next|last) (?:\w+ )?(?:minute|hour|day|week|month|year|morning|night)s?"
    r"|tomorrow|"
    r"yesterday|tonight|usually|daily|(?:at|until|from) \d{1,2}(?::\d\d| ?[ap]\.?m))\b"
)
_ADDRESSED = re.compile(r"(?i)\b(?:you|your|we|our)\b")
_STATIVE = re.compile(r"(?i)'s\b|\b(?:is|are|has|have|looks?|appears?|seems?|wears?)\b")
_OF_THE_USER = re.compile(r"\b(?:I|[Ww]e)\b|(?<=[a-z,] )[A-Z][a-z]")
_HEADING = re.compile(r"[\s*_)\]]*(?:\([^)]{0,40}\))?[\s*_]*(?:[:–—-][\s*_]*|$)")
_JOINT = re.compile(r"(?i)(?:;|,? (?:while|whereas|and|but)\b|,) ")
_COMPARES = re.compile(r"(?i)\b(?:than|same|similar|like|unlike|differ\w*|compared)\b")


@dataclass(frozen=True)
class Passage:
    span: Span
    photos: tuple[int, ...]
    """Empty if it compares photos, or names one that is not there."""
    sure: bool
    """If not, it is about a photo only if it names something that is in it."""
    of_each: bool = False
    """Whether it is said of each of its photos, or only of one of them."""
    name: Span | None = None
    """The words in it that name its photos."""
    clauses: tuple["Passage", ...] = ()
    """Its parts, if it says one thing of one photo and another of the next."""


def is_about_photos(conversation: Conversation) -> bool:
    """Whether the user's last words ask what a photo shows."""
    act, asked = conversation.act, conversation.asked
    if asked is None or (
        act.kind in ("thanks", "farewell", "greeting", "assent", "chore") and not conversation.sent
    ):
        return bool(conversation.sent)
    if (
        asked.stated
        or asked.enquiry.each != asked.words
        or asked.enquiry.comparison
        or _SIGHT.search(asked.words)
    ):
        return True
    reading = read_question(asked.words)
    if _OF_THE_USER.search(asked.words) or _TIMED.search(asked.words) or reading.needs_knowledge:
        return False
    names_a_thing = bool(reading.scene.objects and _STATIVE.search(asked.words))
    return bool(conversation.sent) or reading.form != "open" or names_a_thing


def passages(text: str, album: Album, about_photos: bool) -> list[Passage]:
    """In order. Neighbours about the same photos are one passage, so that 'it' keeps its meaning."""
    found: list[Passage] = []
    for passage in _by_sentence(text, album, about_photos):
        if found and _goes_on(found[-1], passage, text):
            found[-1] = replace(found[-1], span=(found[-1].span[0], passage.span[1]))
        else:
            found.append(passage)
    return found


def _goes_on(last: Passage, passage: Passage, text: str) -> bool:
    alike = (last.photos, last.sure, last.of_each) == (passage.photos, passage.sure, passage.of_each)
    apart = (
        passage.name
        or passage.clauses
        or last.clauses
        or re.search(r"\w", text[last.span[1] : passage.span[0]])
    )
    return alike and not apart


def _by_sentence(text: str, album: Album, about_photos: bool) -> Iterator[Passage]:
    topic: tuple[int, ...] = ()
    headed, previous = False, 0
    for start, end in sentences(text):
        sentence = text[start:end]
        # A heading holds until the next. A sentence's photo is only a candidate in later paragraphs.
        if topic and not headed and "\n\n" in text[previous:start]:
            topic = tuple(sorted({*topic, *album.current}))
        previous = end
        try:
            names = (
                replace(album, current=topic).references(sentence)
                if len(topic) > 1
                else album.references(sentence)
            )
        except InputError:
            yield Passage((start, end), (), True)
            continue
        names = [Reference((start + each.span[0], start + each.span[1]), each.pictures) for each in names]
        if (
            names
            and not re.search(r"[^\W\d_]", text[start : names[0].span[0]])
            and (mark := _HEADING.match(text, names[0].span[1], end))
        ):
            topic, headed, start, names = names[0].pictures, True, mark.end(), names[1:]
        if start >= end:
            continue
        if names:
            yield _named(text, (start, end), names)
            topic, headed = names[-1].pictures, False
            continue
        if _AT_HAND.search(sentence) and not headed:
            topic = ()
        seen = bool(_SIGHT.search(sentence))
        addressed = _ADDRESSED.search(sentence)
        if seen or not (_TIMED.search(sentence) or (addressed and not _STATIVE.search(sentence))):
            sure = seen or ((about_photos or bool(topic)) and not addressed)
            yield Passage((start, end), topic or tuple(album.current), sure, len(topic or album.current) == 1)


def _named(text: str, span: Span, names: Sequence[Reference]) -> Passage:
    if _COMPARES.search(text, *span) and (
        len(names) > 1 or len(names[0].pictures) > 1 or re.search(r"\bthan\b", text[slice(*span)])
    ):
        return Passage(span, (), True)
    edges, kept = [span[0]], [names[0]]
    for before, after in pairwise(names):
        joints = list(_JOINT.finditer(text, before.span[1], after.span[0]))
        if joints and joints[-1].start() == before.span[1] and joints[-1].end() == after.span[0]:
            kept[-1] = Reference((kept[-1].span[0], after.span[1]), kept[-1].pictures + after.pictures)
        elif joints:
            # The joint nearest a name that opens its clause, or else nearest the one that closes its own.
            opens = len(text[joints[-1].end() : after.span[0]].split()) <= 1
            edges += (joints[-1] if opens else joints[0]).span()
            kept.append(after)
        else:
            return Passage(span, (), True)
    edges.append(span[1])
    clauses = tuple(
        Passage(
            each,
            name.pictures,
            True,
            not re.search(r"(?i)\b(?:either|any|or|one of)\b", text[max(name.span[0] - 7, 0) : name.span[1]]),
            name.span,
        )
        for each, name in zip(zip(edges[::2], edges[1::2], strict=True), kept, strict=True)
    )
    return clauses[0] if len(clauses) == 1 else Passage(span, clauses[-1].photos, True, clauses=clauses)
