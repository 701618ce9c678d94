"""From a list of messages to what is being asked now: the question, its photos and their history."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from langchain_core.messages import AIMessage, HumanMessage, MessageLikeRepresentation, convert_to_messages

from dehall import limits
from dehall.chat.markdown import unescape
from dehall.chat.naming import asks_the_same, named_photos
from dehall.errors import InputError
from dehall.images.messages import Attachment, read_content
from dehall.state import Exchange

UNUSABLE = "I cannot use that attachment."
"""Opens the reply to a bad image. Later turns see it, and go back to the photo before."""

_LABEL = re.compile(r"(?:^|\n\n)Photo (\d+) of \d+: ")


@dataclass
class _Turn:
    """What a user sent before being answered, and the answer."""

    text: str = ""
    attachments: list[Attachment] = field(default_factory=list)
    answer: str = ""


@dataclass
class Conversation:
    """Where a conversation stands. It is read from the messages alone, so no verdict outlives its turn."""

    question: str = ""
    photos: list[Attachment] = field(default_factory=list)
    """The photos that the question is about."""
    _all: list[Attachment] = field(default_factory=list)
    _latest: list[Attachment] = field(default_factory=list)
    _history: dict[Attachment, list[Exchange]] = field(default_factory=lambda: defaultdict(list))

    @classmethod
    def read(
        cls, messages: Iterable[MessageLikeRepresentation], question: str | None = None
    ) -> "Conversation":
        """Follow the conversation up to its last question, or to `question` in its place.

        Raises `InputError` if that question is too long, or names a photo that is not there.
        """
        *earlier, last = _turns(messages, refuse_files=question is None)
        self, waiting = cls(), ""
        for turn in earlier:
            answer = unescape(turn.answer)
            refused = answer.startswith(UNUSABLE)
            if not refused:
                with suppress(InputError):
                    self._advance(turn, waiting)
                    self._remember(answer)
            waiting = turn.text or waiting if refused or not self.photos else ""
        if question is None:
            self._advance(last, waiting)
        else:
            with suppress(InputError):
                self._advance(last, waiting)
            self._ask(question)
        return self

    def history(self, photo: Attachment) -> list[Exchange]:
        """The earlier questions about this photo, and their answers."""
        return self._history[photo]

    def label(self, photo: Attachment) -> str:
        """What opens its answer, unless it is plain which photo is meant."""
        if self._latest == self.photos == [photo]:
            return ""
        return f"Photo {self._counted.index(photo) + 1} of {len(self._counted)}: "

    @property
    def _counted(self) -> list[Attachment]:
        """'The second photo' counts within the latest batch or, after a single photo, from the start."""
        return self._latest if len(self._latest) > 1 else self._all

    def _advance(self, turn: _Turn, waiting: str) -> None:
        asked, discussed = self.question, self.photos
        if turn.attachments:
            self._all += turn.attachments
            self.photos = self._latest = turn.attachments
        self._ask(turn.text or (waiting if turn.attachments else ""))
        if len(turn.attachments) == 1 and self._latest[0] not in self.photos:
            self.photos = self.photos + self._latest
        if self.photos != discussed and asks_the_same(self.question):
            self.question = asked

    def _ask(self, question: str) -> None:
        if question:
            limits.checked_text(question, "question", limits.QUESTION_CHARACTERS)
        self.question, named = named_photos(question, self._counted, self.photos)
        self.photos = named or self.photos

    def _remember(self, answer: str) -> None:
        if len(self.photos) > limits.PHOTOS_PER_QUESTION:  # It was refused, not answered.
            return
        _, *parts = _LABEL.split(answer)
        by_number = dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
        for photo in self.photos:
            own = by_number.get(self._counted.index(photo) + 1, answer)
            self._history[photo].append(Exchange(question=self.question, answer=own))


def _turns(messages: Iterable[MessageLikeRepresentation], refuse_files: bool) -> Iterator[_Turn]:
    """Anyone's images are photos. A user's other files are kept only so that the reply can refuse them."""
    turn = _Turn()
    for message in convert_to_messages(messages):
        text, attachments = read_content(message)
        from_user = isinstance(message, HumanMessage)
        if from_user and turn.answer:
            yield turn
            turn = _Turn()
        turn.attachments += [file for file in attachments if file.is_image or (from_user and refuse_files)]
        if from_user:
            # An unanswered question gives way to the next, as after a run that failed or was stopped.
            turn.text = text or turn.text
        elif isinstance(message, AIMessage) and not message.tool_calls:
            turn.answer = text or turn.answer
    yield turn
