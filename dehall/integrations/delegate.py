"""Work that another model hands over: which photo it means, and a result that it can read."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from dehall.album.naming import about_one
from dehall.api import Checker, OnStage
from dehall.chat import Reply
from dehall.chat.conversation import Conversation
from dehall.chat.relay import relay
from dehall.chat.turn import NO_PHOTO, answer
from dehall.errors import InputError, ModelError
from dehall.images.messages import Attachment
from dehall.images.sources import is_address
from dehall.integrations.keeping import conversation_in
from dehall.integrations.wording import check_result


@dataclass(frozen=True)
class Delegate:
    """A failure that is one call's alone is told to the model that made it, and does not end its run."""

    checker: Checker
    backend: Any = None
    """The deepagents backend that holds the agent's files, if they are not in its state."""

    def ask(self, state: Mapping[str, Any], question: str, picture: int | str | None) -> Reply:
        def work(conversation: Conversation, on_stage: OnStage) -> Reply:
            conversation.ask(question)
            return answer(self.checker, conversation, on_stage)

        return self._told(state, picture, work)

    def check(self, state: Mapping[str, Any], text: str, picture: int | str | None) -> Reply:
        def work(conversation: Conversation, on_stage: OnStage) -> Reply:
            names = [] if picture else conversation.album.references(text)
            places = {place for name in names for place in name.pictures} or set(conversation.current)
            if len(places) != 1:
                many = f"Give the number of the one photo, from 1 to {len(conversation.photos)}."
                return Reply(many if places else NO_PHOTO)
            photo = conversation.photos[places.pop()].load()
            report = self.checker.check(photo, about_one(text, names), on_stage=on_stage)
            return Reply(check_result(report), [report])

        return self._told(state, picture, work)

    def _told(
        self,
        state: Mapping[str, Any],
        picture: int | str | None,
        work: Callable[[Conversation, OnStage], Reply],
    ) -> Reply:
        try:
            conversation = conversation_in(state, self.checker.toolkit.settings.hosted)
            # The model has chosen, so neither the user's style nor the photos just sent bear on its words.
            conversation.style, conversation.sent = "", conversation.sent if conversation.sent[1:] else ()
            if picture not in (None, ""):
                conversation = self._turned_to(conversation, state, str(picture).strip())
            return relay(lambda on_stage: work(conversation, on_stage))
        except InputError as error:
            return Reply(str(error))
        except ModelError as error:
            return Reply(f"The photo could not be checked. {error}")

    def _turned_to(self, conversation: Conversation, state: Mapping[str, Any], picture: str) -> Conversation:
        """A photo from outside the conversation gets no number in it."""
        if number := re.fullmatch(r"(?i)(?:[a-z]+ )?#?(-?\d{1,6})", picture):
            if not 1 <= int(number[1]) <= len(conversation.photos):
                raise InputError(f"There is no photo {number[1]}; I have {len(conversation.photos)}.")
            conversation.current, conversation.sent = [int(number[1]) - 1], ()
            return conversation
        alone = Conversation()
        if is_address(picture):
            alone.take([Attachment({"type": "image", "url": picture})])
        elif (data := self._file(state, picture)) is not None:
            alone.take([Attachment({"type": "image", "data": data})])
        elif names := conversation.album.references(picture):
            conversation.current, conversation.sent = names[0].pictures, ()
            return conversation
        else:
            raise InputError(
                "There is no such picture. Give its number, a public URL, a data URI or a file of yours."
            )
        return alone

    def _file(self, state: Mapping[str, Any], path: str) -> str | bytes | None:
        """Only the agent's own files are read, never this machine's."""
        if self.backend is not None:
            try:
                found: bytes | None = self.backend.download_files([path])[0].content
            except ValueError:  # The path leads outside the backend's root.
                return None
            return found
        files = state.get("files")
        file = files.get(path) or files.get(f"/{path}") if isinstance(files, Mapping) else None
        content = file.get("content") if isinstance(file, Mapping) else None
        return content if isinstance(content, str | bytes) else None
