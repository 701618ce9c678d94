"""The words and the attachments of one message, whatever shape its blocks have."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from langchain_core.messages import BaseMessage

from dehall.errors import InputError
from dehall.images import Photo, load_photo

_ATTACHED = (
    "image",
    "image_url",
    "input_image",
    "input_file",
    "media",
    "file",
    "audio",
    "video",
    "text-plain",
)


@dataclass(frozen=True, eq=False)
class Attachment:
    """An image, or any other file, from a message. It is a stranger's input."""

    block: dict[str, Any] = field(repr=False)

    @cached_property
    def name(self) -> str:
        """Its file name, if the frontend sent one."""
        places = (self.block, self.block.get("metadata"), self.block.get("extras"))
        names = (
            place.get(key) for place in places if isinstance(place, dict) for key in ("name", "filename")
        )
        return next((name for name in names if isinstance(name, str)), "")

    @property
    def is_image(self) -> bool:
        return (
            "image" in f"{self.block.get('type')} {self.block.get('mime_type', self.block.get('mimeType'))}"
        )

    def load(self) -> Photo:
        """Decode it. A local path or a private address is refused."""
        if not self.is_image:
            raise InputError("It is not an image, and only images can be checked.")
        match self.block:
            case {"data": bytes(data)}:
                return load_photo(data)
            case {"base64": str(data)} | {"data": str(data)}:
                return load_photo(data if data.startswith("data:") else f"data:image/*;base64,{data}")
            case {"url": str(url)} | {"file_uri": str(url)}:
                return load_photo(url)
            case {"file_id": str()}:
                raise InputError("It is a provider's file id. Send the image itself or its public URL.")
        raise InputError("Its block holds neither data nor a URL.")


def read_content(message: BaseMessage) -> tuple[str, list[Attachment]]:
    """A message's text and attachments."""
    try:
        blocks: list[Any] = message.content_blocks
    except (TypeError, KeyError, AttributeError, ValueError):
        # LangChain's translators trip over malformed blocks, and a stored message is read on every turn.
        blocks = [
            item if isinstance(item, dict) else {"type": "text", "text": item} for item in message.content
        ]
    words, attachments = [], []
    for block in blocks:
        match block.get("value") if block.get("type") == "non_standard" else block:
            case {"type": "text" | "input_text" | "output_text", "text": str(text)}:
                words.append(text)
            case {"inline_data": dict(inner)}:
                attachments.append(Attachment(inner))
            case {"type": kind} as inner if kind in _ATTACHED:
                attachments.append(Attachment(inner))
    return "\n".join(words).strip(), attachments
