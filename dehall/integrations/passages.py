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

GOES_ON = re.compile(r"(?:Its?|He|His|She|Her|They|Their)\b")
"""Opens a sentence that is about whatever the last one was."""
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
_STATIVE = re.compile(r"(?i)'(?:s|re)\b|\b(?:is|are|has|have|looks?|appears?|seems?|wears?)\b")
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


def passages(text: str, album: Album, asked: str | None) -> list[Passage]:
    """In order. Neighbours about the same photos are one passage, so that 'it' keeps its meaning.

    `asked` has the user's words, if they ask what a photo shows.
    """
    found: list[Passage] = []
    for passage in _by_sentence(text, album, asked):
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


def _by_sentence(text: str, album: Album, asked: str | None) -> Iterator[Passage]:
    topic: tuple[int, ...] = ()
    headed, elsewhere, previous = False, False, 0
    for start, end in sentences(text):
        # A heading holds until the next. A sentence's photo is only a candidate in later paragraphs.
        if topic and not headed and "\n\n" in text[previous:start]:
            topic = tuple(sorted({*topic, *album.current}))
        previous = end
        try:
            names = _names(text, (start, end), replace(album, current=topic) if topic[1:] else album)
        except InputError:
            yield Passage((start, end), (), True)
            continue
        opens = names and not re.search(r"[^\W\d_]", text[start : names[0].span[0]])
        if opens and (mark := _HEADING.match(text, names[0].span[1], end)):
            topic, headed, start, names = names[0].pictures, True, mark.end(), names[1:]
        sentence = text[start:end]
        elsewhere = not names and _is_elsewhere(sentence, after_another=elsewhere)
        if names:
            yield _named(text, (start, end), names)
            topic, headed = names[-1].pictures, False
        elif sentence and not elsewhere:
            topic = () if _AT_HAND.search(sentence) and not headed else topic
            photos = topic or tuple(album.current)
            sure = _is_sure(sentence, "" if topic and asked is None else asked)
            yield Passage((start, end), photos, sure, of_each=len(photos) == 1)


def _names(text: str, span: Span, album: Album) -> list[Reference]:
    found = album.references(text[slice(*span)])
    return [replace(each, span=(span[0] + each.span[0], span[0] + each.span[1])) for each in found]


def _is_elsewhere(sentence: str, after_another: bool) -> bool:
    """A timetable, something that happens to the user, or more about such a thing."""
    happens = _ADDRESSED.search(sentence) and not _STATIVE.search(sentence)
    return not _SIGHT.search(sentence) and bool(
        happens or _TIMED.search(sentence) or (after_another and GOES_ON.match(sentence))
    )


def _is_sure(sentence: str, asked: str | None) -> bool:
    """'Your dog' is in the photo if the user asked about it. 'Your hotel' may be anywhere."""
    if asked is None or _SIGHT.search(sentence):
        return bool(_SIGHT.search(sentence))
    theirs = re.findall(r"(?i)\byour (\w+)", sentence)
    return (
        all(each.lower() in asked.lower() for each in theirs) if theirs else not _ADDRESSED.search(sentence)
    )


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
