"""Which photos a question names: 'the second image', 'photo 2', 'both pictures', 'cat.jpg'."""

import re
from collections.abc import Sequence

from dehall.errors import InputError
from dehall.images.messages import Attachment

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_ORDINAL = rf"(?:{'|'.join(_ORDINALS)}|\d{{1,3}}(?:st|nd|rd|th)|last|latest|previous|earlier|other)"
_NUMBER = r"#?\d{1,3}"
_PHOTO = r"(?:photo(?:graph)?|image|picture|pic|screenshot)"
_AND = r"(?:, and |, | and | or )"
_NAMED = re.compile(
    rf"\b(?:the )?{_ORDINAL}(?:{_AND}(?:the )?{_ORDINAL}){{0,15}} {_PHOTO}s?\b"
    rf"|\b{_PHOTO}s? (?:number )?{_NUMBER}(?:{_AND}{_NUMBER}){{0,15}}\b"
    rf"|\b(?P<every>(?:both|all|each|every|either|any)(?: of)?(?: the| these| my)? {_PHOTO}s?)\b",
    re.IGNORECASE,
)
_POSITION = re.compile(rf"\d+|{_ORDINAL}")
_ORDINAL_ONE = re.compile(rf"\b(the {_ORDINAL}) one\b", re.IGNORECASE)
_THE_SAME = re.compile(
    r"(?:(?:and|now|ok|okay|so|what about|how about|same|in|for|with)\W+)*"
    rf"(?:the photo|here|(?:this|that|these)(?: (?:one|{_PHOTO})s?)?)\W*",
    re.IGNORECASE,
)


def asks_the_same(question: str) -> bool:
    """Whether it only turns the last question to another photo, as 'And this one?' does."""
    return bool(_THE_SAME.fullmatch(question))


def named_photos(
    question: str, photos: Sequence[Attachment], current: Sequence[Attachment]
) -> tuple[str, list[Attachment]]:
    """The photos that the question names, and the question as it reads to someone who holds just one.

    `photos` are those that the user would count, and `current` those under discussion.
    """
    if len(photos) < 2:
        return question, []
    # 'The second one' is as likely a dog as a photo, unless several photos are under discussion.
    if len(current) > 1:
        question = _ORDINAL_ONE.sub(r"\1 photo", question)
    matches = list(_NAMED.finditer(question))
    words = dict.fromkeys(word for match in matches for word in _POSITION.findall(match[0].lower()))
    named = {_at(word, photos, current) for word in words}
    if any(match["every"] for match in matches):
        named.update(photos)
    question = _NAMED.sub("the photo", question)
    # Pasted images share one name, and the latest is then the likely one.
    lower = question.lower()
    files = {photo.name: photo for photo in photos if "." in photo.name and photo.name.lower() in lower}
    for name, photo in files.items():
        question, mentions = re.subn(rf"(?i)(?<![\w-]){re.escape(name)}\b", "the photo", question)
        if mentions:
            named.add(photo)
    return question, [photo for photo in photos if photo in named]


def _at(word: str, photos: Sequence[Attachment], current: Sequence[Attachment]) -> Attachment:
    if word in ("last", "latest"):
        return photos[-1]
    before = max(photos.index(current[-1]) - 1, 0)
    if word == "other":
        return photos[1] if current[-1] is photos[0] else photos[before]
    if word in ("previous", "earlier"):
        return photos[before]
    number = int(word) if word.isdigit() else _ORDINALS.index(word) + 1
    if not 1 <= number <= len(photos):
        raise InputError(f"There is no photo {number}; I have {len(photos)}.")
    return photos[number - 1]
