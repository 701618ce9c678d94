"""The words and the attachments of one message, whatever shape its blocks have."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from langchain_core.messages import BaseMessage, HumanMessage
from PIL import Image

from dehall.errors import InputError
from dehall.images import Photo, load_photo

_ATTACHED = tuple("image image_url input_image input_file media file audio video text-plain".split())
_NUMBERED = re.compile(
    r"(?i)[\s*#]*(?P<name>(?:photo(?:graph)?|image|picture|pic|screenshot|fig(?:ure|\.)?) ?#?(?:\d{1,3}"
    r"|[a-z]))"
    r"[\s*]*(?:[:.][\s*]*|:[^?]{1,60})?"
)
# 'Before:' names a picture. 'Describe this:' and 'and here:' do not.
_NAMING = re.compile(
    r"(?i)(?!.*\b(?:this|that|these|here|what|how|is|are|with|and|the)\b)[\s*#]*"
    r"(?P<name>\w[\w -]{0,29})\**:[\s*]*"
)
_DEEPEST_ARTIFACT = 3


@dataclass(frozen=True, eq=False)
class Attachment:
    """An image, or any other file, from a message. It is a stranger's input."""

    block: dict[str, Any] = field(repr=False)
    caption: str = ""
    """What the message calls it, as in 'Image 1:'."""

    @property
    def source(self) -> Hashable:
        """Its data or address, which is the same whenever it is sent again."""
        values = (self.block.get(key) for key in ("base64", "data", "url", "file_uri", "file_id"))
        found = next((value for value in values if value is not None), self.block)
        return found if isinstance(found, str | bytes) else id(found)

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
            case {"data": bytes() | Image.Image() as data}:
                return load_photo(data)
            case {"base64": str(data)} | {"data": str(data)}:
                return load_photo(data if data.startswith("data:") else f"data:image/*;base64,{data}")
            case {"url": str(url)} | {"file_uri": str(url)}:
                return load_photo(url)
            case {"file_id": str()}:
                raise InputError("It is a provider's file id. Send the image itself or its public URL.")
        raise InputError("Its block holds neither data nor a URL.")


def read_content(message: BaseMessage) -> tuple[str, list[Attachment]]:
    """A message's text, without the captions of its images, and its attachments."""
    parts = _captioned(list(_parts(message)))
    attachments = [part for part in parts if isinstance(part, Attachment)]
    attachments += (
        _in_artifact(getattr(message, "artifact", None), _DEEPEST_ARTIFACT) if not attachments else []
    )
    return "\n".join(part for part in parts if isinstance(part, str) and part).strip(), attachments


def _parts(message: BaseMessage) -> Iterator[str | Attachment]:
    try:
        blocks: list[Any] = message.content_blocks
    except (TypeError, KeyError, AttributeError, ValueError):
        # LangChain's translators trip over malformed blocks, and a stored message is read on every turn.
        blocks = [
            item if isinstance(item, dict) else {"type": "text", "text": item} for item in message.content
        ]
    for block in blocks:
        match block.get("value") if block.get("type") == "non_standard" else block:
            case {"type": "text" | "input_text" | "output_text", "text": str(text)}:
                yield text
            case {"inline_data": dict(inner)}:
                yield Attachment(inner)
            case {"type": kind} as inner if kind in _ATTACHED:
                yield Attachment(inner)


def _captioned(parts: list[str | Attachment]) -> list[str | Attachment]:
    """Take each image's caption out of the line before it or, if the images come first, the line after."""
    images = [at for at, part in enumerate(parts) if isinstance(part, Attachment)]
    side = 1 if images[:1] == [0] else -1
    lines: dict[int, tuple[str, str]] = {}
    for at in images:
        if 0 <= at + side < len(parts) and isinstance(text := parts[at + side], str):
            first, _, after = text.strip().partition("\n")
            before, _, last = text.strip().rpartition("\n")
            if side == -1 and (joined := re.search(r"(?<=[?.!]) (?=[^?.!]{1,30}:$)", last[-40:])):
                cut = max(len(last) - 40, 0) + joined.start()
                before, last = f"{before}\n{last[:cut]}", last[cut:]
            lines[at] = (first, after) if side == 1 else (last, before)
    lines = {at: each for at, each in lines.items() if len(each[0]) < 100}
    named = (
        len(images) > 1
        and len(lines) == len(images)
        and all(_NAMING.fullmatch(each) for each, _ in lines.values())
    )
    for at, (line, rest) in lines.items():
        caption = _NUMBERED.fullmatch(line) or (_NAMING.fullmatch(line) if named else None)
        if caption and isinstance(image := parts[at], Attachment):
            parts[at], parts[at + side] = replace(image, caption=caption["name"].strip()), rest.strip()
    return parts


def _in_artifact(value: Any, depth: int) -> Iterator[Attachment]:
    """A tool's images: blocks, data URIs, bytes or Pillow images, in lists or dicts. No bare link is one."""
    in_words = isinstance(value, str) and value.startswith("data:image/")
    in_bytes = isinstance(value, bytes) and value.startswith((b"\x89PNG", b"\xff\xd8\xff"))
    if in_words or in_bytes or isinstance(value, Image.Image):
        yield Attachment({"type": "image", "data": value})
    elif isinstance(value, dict) and value.get("type") in _ATTACHED and (found := _images_of(value)):
        yield from found
    elif depth and isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _in_artifact(inner, depth - 1)


def _images_of(block: dict[str, Any]) -> list[Attachment]:
    return [part for part in _parts(HumanMessage([block])) if isinstance(part, Attachment) and part.is_image]
