"""Check another model's reply, each sentence against the photo that it is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from dehall.album.naming import PHOTO, Reference, about_one
from dehall.api import Checker, OnStage
from dehall.chat import Reply
from dehall.chat.conversation import Conversation
from dehall.errors import InputError, ModelError
from dehall.integrations.passages import GOES_ON, Passage, passages
from dehall.language.sentences import sentences, splice
from dehall.language.wording import capitalised
from dehall.state import CheckReport, Claim, Element, Span

_NOTHING_LEFT = "What I was about to say does not fit the picture, so I have withheld it."
_UNPLACED = "What this says across photos was not checked."


def review(
    checker: Checker, conversation: Conversation, text: str, about_photos: bool, on_stage: OnStage
) -> Reply:
    """The text made true, followed by what could not be checked."""
    asked = conversation.asked.words if conversation.asked else ""
    work = _Review(checker, conversation, text, on_stage)
    try:
        found = [
            each
            for passage in passages(text, conversation.album, asked if about_photos else None)
            for each in work.tied(passage)
        ]
        edits = [(passage.span, work.corrected(passage)) for passage in found]
    except (InputError, ModelError) as error:
        return Reply(f"{text}\n\nThis reply was not checked against the photo. {error}")
    corrected = splice(text, [(span, words) for span, words in edits if words != text[slice(*span)]])
    caveat = " ".join(
        dict.fromkeys([*(note for each in work.reports for note in each.unchecked), *work.notes])
    )
    return Reply(
        "\n\n".join(filter(None, [corrected if corrected.strip() else _NOTHING_LEFT, caveat])), work.reports
    )


@dataclass
class _Review:
    checker: Checker
    conversation: Conversation
    text: str
    on_stage: OnStage
    reports: list[CheckReport] = field(default_factory=list)
    """Those that bear on the reply."""
    notes: list[str] = field(default_factory=list)
    _checked: dict[tuple[int, str], CheckReport] = field(default_factory=dict)

    def tied(self, passage: Passage) -> list[Passage]:
        """The passage or, if it may be about something else, its sentences that name what a photo holds."""
        if passage.sure:
            return [passage]
        start, words = passage.span[0], self.text[slice(*passage.span)]
        there = [
            thing.span
            for photo in passage.photos
            for thing in self._check(photo, words).scene_graph.objects
            if thing.span and thing.verdict == ("contradicted" if thing.negated else "supported")
        ]
        spans: list[Span] = []
        follows = False
        for span in sentences(words):
            goes_on = follows and GOES_ON.match(words, span[0])
            tied = bool(goes_on) or _touches(span, there)
            if tied:
                spans.append((spans.pop()[0] if follows else start + span[0], start + span[1]))
            follows = tied
        return [replace(passage, span=span, sure=True) for span in spans]

    def corrected(self, passage: Passage) -> str:
        original = self.text[slice(*passage.span)]
        if passage.clauses:
            parts = [self.corrected(clause) for clause in passage.clauses]
            if parts == [self.text[slice(*clause.span)] for clause in passage.clauses]:
                return original
            return " ".join(capitalised(part.rstrip(".")) + "." for part in parts if part)
        if not passage.photos:
            self.notes.append(_UNPLACED)
            return original
        words, name = original, ""
        if passage.name:
            name, start = self.text[slice(*passage.name)], passage.span[0]
            words = about_one(original, [Reference((passage.name[0] - start, passage.name[1] - start), ())])
        reports = [self._check(photo, words) for photo in passage.photos]
        self.reports += reports
        mended = (
            reports[0].corrected_text
            if len(reports) == 1
            else _without_false(words, reports, passage.of_each)
        )
        return original if mended == words else _with_name(mended.strip(), name)

    def _check(self, photo: int, words: str) -> CheckReport:
        if (photo, words) not in self._checked:
            loaded = self.conversation.photos[photo].load()
            self._checked[photo, words] = self.checker.check(loaded, words, on_stage=self.on_stage)
        return self._checked[photo, words]


def _with_name(text: str, name: str) -> str:
    """Say again which photo is meant."""
    if not name or not text:
        return text
    lower = name if "." in name else name[0].lower() + name[1:]
    text, done = re.subn(
        rf"([Tt])he {PHOTO}\b", lambda the: capitalised(name) if the[1] == "T" else lower, text, count=1
    )
    return text if done else f"In {lower}: {text}"


def _without_false(text: str, reports: Sequence[CheckReport], of_each: bool) -> str:
    """Drop each sentence that a photo contradicts or, if it may mean any of them, that every photo does.

    A correction could come from the wrong photo, so there is none.
    """
    faults = list(map(_contradicted, reports))
    false = [
        span for spans in faults for span in spans if of_each or all(_touches(span, each) for each in faults)
    ]
    return splice(text, [(span, "") for span in sentences(text) if _touches(span, false)])


def _contradicted(report: CheckReport) -> list[Span]:
    parts: list[Element | Claim] = [*report.scene_graph.elements, *report.claims]
    return [part.span for part in parts if part.span and part.verdict == "contradicted"]


def _touches(span: Span, others: Sequence[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
