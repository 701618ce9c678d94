"""What a frontend asks about the conversation itself, such as its title. No picture is looked at for that."""

import json
import re

_WANTED = r"(?:title|headline|(?:name|label) for|tags|follow[- _]?ups?|summar(?:y|i[sz]e|i[sz]ing))"
_TALK = r"(?:conversation|chat|thread|dialogue|discussion)"
# 'The title of the chat' may be on a screenshot, so something must be asked to be made.
_CHORE = re.compile(
    r"(?i)\b(?:generate|create|write|give|provide|suggest|make|come up|produce|choose|pick|propose|need"
    r"|what would|what should)\b"
    rf"[^.?!\n]{{0,120}}\b{_WANTED}\b[^.?!]{{0,240}}\b{_TALK}\b"
    rf"|\b(?:title|name|summari[sz]e) (?:this|our|the following|the above) {_TALK}\b"
    rf"|\b(?:give|generate|create|write|suggest)\b[^.?!\n]{{0,40}}\b{_TALK} (?:an? (?:\w+ ){{0,2}})?"
    r"(?:title|name)\b"
)
_IN_PICTURE = re.compile(
    rf"(?i){_TALK} (?:shown )?(?:in|on) (?:the|this|that) (?:photo|image|picture|screen)"
)
_QUOTED = re.compile(r"(?im)(?:^|[>|])\W{0,4}(?:user|human)\W{0,2}:\s*\"?([^\n\"<]+)")
_JSON_KEY = re.compile(r"\{\s*\"(\w{1,30})\"\s*:\s*(\[)?")
_INSTRUCTIONS = 3_000
"""Characters. What follows them is the transcript."""
_TITLE_WORDS = 7
_ANY_TITLE = "Questions about a photo"


def is_chore(text: str) -> bool:
    return bool(_CHORE.search(text, 0, _INSTRUCTIONS)) and not _IN_PICTURE.search(text, 0, _INSTRUCTIONS)


def done(request: str, questions: list[str]) -> tuple[str, bool]:
    """The reply, and whether it is the JSON that the request showed. `questions` are those asked so far."""
    quoted = [found[1] for found in _QUOTED.finditer(request)]
    first = next((each for each in [*questions, *quoted] if re.search(r"\w", each)), _ANY_TITLE)
    words = re.findall(r"\w[\w'-]{0,30}", re.split(r"(?<=[?.!])\s", first.strip())[0])[:_TITLE_WORDS]
    title = " ".join(words) or _ANY_TITLE
    title = title[0].upper() + title[1:]
    if shape := _JSON_KEY.search(request, 0, _INSTRUCTIONS):
        listed = ["Photos"] if shape[1] == "tags" else []
        return json.dumps({shape[1]: listed if shape[2] else title}, ensure_ascii=False), True
    if not re.search(r"(?i)title|name|headline|label", request[:_INSTRUCTIONS]) and questions:
        return "You asked: " + " ".join(questions), False
    return title, False
