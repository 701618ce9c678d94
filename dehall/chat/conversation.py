"""From a list of messages to where the conversation stands: its photos, and what is wanted now."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from langchain_core.messages import (
    AIMessage,
    HumanMessage,
    MessageLikeRepresentation,
    SystemMessage,
    convert_to_messages,
)

from dehall import limits
from dehall.album import Album, Enquiry, enquire
from dehall.album.comparisons import DESCRIBE
from dehall.album.naming import PHOTO
from dehall.chat.acts import Act, act_of
from dehall.chat.chores import is_chore
from dehall.chat.disputes import is_rival_answer
from dehall.chat.markdown import unescape
from dehall.errors import InputError
from dehall.images.messages import Attachment, read_content
from dehall.state import Exchange

UNUSABLE = "I cannot use that attachment."
"""Opens the reply to a bad image. Later turns see it, and go back to the photo before."""

_LABEL = re.compile(r"(?:^|\n\n)Photo (\d+)(?: of \d+)?(?: \([^)]*\))?: ")
_CHOSEN = re.compile(r"(?:Yes, p|P)hoto (\d+)[.,]")
_THE_SAME = re.compile(
    r"(?:(?:and|now|ok|okay|so|what about|how about|same|in|for|with)\W+)*"
    rf"(?:the photo|here|(?:this|that|these)(?: (?:one|{PHOTO})s?)?)\W*",
    re.IGNORECASE,
)
"""What only turns the last question to another photo, as 'And this one?' does."""
_LASTING = re.compile(r"(?i)\b(?:from now on|always|future|answers|replies)\b")


@dataclass
class _Turn:
    """What a user sent before being answered, and the answer."""

    texts: list[str] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    answer: str = ""

    @cached_property
    def acts(self) -> tuple[Act, str]:
        """The main act, and any style beside it. An unanswered question gives way only to another."""
        acts = [act_of(text) for text in self.texts]
        if self.attachments:  # 'Summarise this chat' is then about a screenshot.
            acts = [Act("question", act.words) if act.kind == "chore" else act for act in acts]
        main = [act for act in acts if act.kind in ("question", "statement", "chore")] or acts
        styles = [act.words for act in acts if act.kind == "style"]
        return main[-1] if main else Act("question"), " ".join(styles)


@dataclass(frozen=True)
class Asked:
    """A question or a statement, as it stood when it was put. A follow-up goes back to it."""

    words: str
    enquiry: Enquiry
    history: dict[int, Sequence[Exchange]]
    """By picture, the exchanges before it."""
    stated: bool = False
    closer: bool = False
    answer: str = ""
    """What was last replied to it."""


@dataclass
class Conversation:
    """It is read from the messages alone, so no verdict outlives its turn."""

    together: bool = False
    """Whether the model can see photos together."""
    photos: list[Attachment] = field(default_factory=list)
    """Each keeps its place for good, even if it is sent again. Its number is its place plus one."""
    current: Sequence[int] = ()
    """The places of those under discussion."""
    sent: Sequence[int] = ()
    """The places of those that came with this turn."""
    act: Act = field(default_factory=lambda: Act("question"))
    asked: Asked | None = None
    """This turn's question or, in a follow-up, the last one."""
    style: str = ""
    questions: list[str] = field(default_factory=list)
    _lasting_style: str = ""
    _last_question: str = DESCRIBE
    _latest: Sequence[int] = ()
    _places: dict[Hashable, int] = field(default_factory=dict)
    _history: dict[int, list[Exchange]] = field(default_factory=lambda: defaultdict(list))

    @classmethod
    def read(
        cls,
        messages: Iterable[MessageLikeRepresentation],
        question: str | None = None,
        *,
        kept: Iterable[Sequence[Attachment]] = (),
        together: bool = False,
    ) -> "Conversation":
        """Follow the conversation up to its last turn, or to `question` in its place.

        `kept` has the batches of photos of the whole thread, in case a summary has replaced their messages.
        Raises `InputError` if the last question is too long, or names a photo that is not there.
        """
        *earlier, last = _turns(messages, refuse_files=question is None)
        self, waiting = cls(together), ""
        for batch in kept:
            self.take(batch)
        for turn in earlier:
            answer = unescape(turn.answer)
            refused = answer.startswith(UNUSABLE)
            if not refused:
                with suppress(InputError):
                    self._advance(turn, waiting)
                    self._remember(answer)
            act, _ = turn.acts
            if self.photos and not refused:
                waiting = ""
            elif act.kind == "question":
                waiting = act.words or waiting
        if question is None:
            self._advance(last, waiting)
            return self
        with suppress(InputError):
            self._advance(last, waiting)
        if question:
            self.ask(question)
        return self

    @property
    def album(self) -> Album:
        return Album([(photo.caption, photo.name) for photo in self.photos], self.current, self.sent)

    def take(self, batch: Sequence[Attachment]) -> None:
        """Make these the photos under discussion."""
        places: list[int] = []
        for photo in batch:
            place = self._places.get(photo.source)
            if place is None or place in places:
                place = len(self.photos)
                self.photos.append(photo)
                self._places.setdefault(photo.source, place)
            elif photo.caption:
                self.photos[place] = photo
            places.append(place)
        self.current = self.sent = self._latest = places

    def ask(self, question: str, *, closer: bool = False) -> None:
        """Put a question about the photos."""
        limits.checked_text(question, "question", limits.QUESTION_CHARACTERS)
        self.act = Act("question", question)
        if not self.photos:
            return
        enquiry = enquire(question, self.album, together=self.together)
        turned = enquiry.each != question or (self.asked and enquiry.pictures != self.asked.enquiry.pictures)
        if turned and _THE_SAME.fullmatch(enquiry.each):
            enquiry = replace(enquiry, each=self._last_question)
        self._last_question = enquiry.each or DESCRIBE
        self._put(Asked(question, enquiry, {}, closer=closer))

    def label(self, place: int) -> str:
        """What opens a photo's answer, unless it is plain which is meant."""
        if self.asked and list(self._latest) == list(self.asked.enquiry.pictures) == [place]:
            return ""
        caption = self.photos[place].caption
        known_as = f" ({caption})" if caption and not caption.endswith(f" {place + 1}") else ""
        return f"Photo {place + 1} of {len(self.photos)}{known_as}: "

    def _put(self, asked: Asked) -> None:
        self.current = sorted(asked.enquiry.pictures)
        remembered = limits.EXCHANGES_REMEMBERED
        self.asked = replace(asked, history={at: self._history[at][-remembered:] for at in self.current})

    def _advance(self, turn: _Turn, waiting: str) -> None:
        act, style = turn.acts
        if style and (not (self.asked or turn.attachments) or _LASTING.search(style)):
            self._lasting_style = style
        self.act, self.style, self.sent = act, style or self._lasting_style, ()
        if turn.attachments:
            self.take(turn.attachments)
            words = act.words if act.kind in ("question", "statement", "evidence") else ""
            self.ask(words or waiting or DESCRIBE)
        elif act.kind == "question" and act.words:
            self.ask(act.words, closer=act.doubting)
        elif act.kind == "statement" and self.asked:
            self._dispute(act.words, self.asked)

    def _dispute(self, words: str, asked: Asked) -> None:
        """A rival number, or a bare 'yes, there is', is settled by asking again. Anything more is checked."""
        enquiry = enquire(words, self.album)
        one = len(enquiry.pictures) == 1 and not enquiry.comparison
        if one and (
            enquiry.pictures != asked.enquiry.pictures
            or not is_rival_answer(enquiry.each, asked.enquiry.each)
        ):
            self._put(Asked(words, enquiry, {}, stated=True, closer=True))
        else:
            self.act = Act("doubt", words)

    def _remember(self, answer: str) -> None:
        asked, kind = self.asked, self.act.kind
        if asked is None or len(asked.enquiry.pictures) > limits.PHOTOS_PER_QUESTION:  # That was refused.
            return
        if kind == "doubt":
            self.asked = replace(asked, closer=True, answer=answer)
        if kind not in ("question", "statement") or not self.act.words:
            return
        self.asked = replace(asked, answer=answer)
        self.questions += [] if asked.stated else [asked.words]
        _, *parts = _LABEL.split(answer)
        by_number = dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
        for place in asked.enquiry.needed:
            own = by_number.get(place + 1, "" if asked.enquiry.comparison else answer)
            own = own.partition("\n\n")[0].partition(". ")[2] if asked.stated else own
            self._history[place].append(Exchange(question=asked.enquiry.each, answer=own))
        chosen = _CHOSEN.match(answer) if asked.enquiry.comparison else None
        if chosen and int(chosen[1]) - 1 in self.current:
            self.current = [int(chosen[1]) - 1]


def _turns(messages: Iterable[MessageLikeRepresentation], refuse_files: bool) -> Iterator[_Turn]:
    """Anyone's images are photos. A user's other files are kept only so that the reply can refuse them."""
    turn, instructions = _Turn(), ""
    for message in convert_to_messages(messages):
        text, attachments = read_content(message)
        from_user = isinstance(message, HumanMessage)
        if from_user and turn.answer:
            yield turn
            turn, instructions = _Turn(), ""
        turn.attachments += [file for file in attachments if file.is_image or (from_user and refuse_files)]
        if from_user:
            turn.texts += [text] if text else []
        elif isinstance(message, AIMessage) and not message.tool_calls:
            turn.answer = text or turn.answer
        elif isinstance(message, SystemMessage):
            instructions = text
    # Some frontends ask for a title in the system message, in a request of its own that has no photo.
    if "title" in instructions.lower() and is_chore(instructions) and not turn.attachments:
        turn.texts = [f"{instructions}\nUser: {turn.texts[0]}" if turn.texts else instructions]
    yield turn
