"""Open questions: the model writes the answer, and what it says of the photo is checked in turn."""

import re
from functools import reduce

from dehall import language
from dehall.evidence.geometry import close_up, union
from dehall.language import Reading, be
from dehall.language.words.nouns import PEOPLE
from dehall.models.vlm import BRIEFLY, Vlm
from dehall.reasoners.guided.asking import on_its_word, say
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Box, Element, SceneGraph, SceneObject

# The answer to such a question names things that need not be in the picture.
_SUPPOSING = re.compile(
    r"\b(would|could|might|should|will|if|why|missing|lack\w*|need\w*|next|not|for\W*$)\b", re.I
)
_AT_LENGTH = re.compile(r"\b(detail\w*|thorough\w*|everything|length|paragraph)\b", re.I)
_CAPTION = "Provide a one-sentence caption for the provided image."


def colour_of(vlm: Vlm, turn: Turn, thing: SceneObject) -> Answer:
    if turn.rejected:
        return on_its_word(turn, turn.rejected.text)
    label = language.as_said(thing, turn.text)
    verb, wearing = be(label), " wearing" if thing.label in PEOPLE else ""
    view = _view(turn, thing, several=label != thing.label)
    reply = say(vlm, turn, f"What color {verb} the {label}{wearing}?{BRIEFLY}", box=view)
    if not any(language.basic_colour(word.strip(".,")) for word in reply.split()[:2]):
        return on_its_word(turn, reply)
    text = f"The {language.spelled(label)} {verb}{wearing} {reply.lower()}"
    # A second look is free only where it would fall on the same crop.
    if wearing or len(thing.boxes) > 1 or turn.scene.relations:
        return Answer(text)
    said = language.read_text(text).scene
    return Answer(text, 1.0, said=said) if said.attributes else on_its_word(turn, text)


def written(vlm: Vlm, turn: Turn, reading: Reading, thing: SceneObject | None) -> Answer:
    if reading.form == "describe" and _AT_LENGTH.search(turn.text):
        turn.unchecked.append("Only the objects and counts in this were checked.")
    if turn.rejected and turn.rejected.said:
        return _mended(turn.rejected.text, turn.rejected.said, reading)
    if reading.form != "describe":
        text = say(vlm, turn, reading.stem)
    elif _AT_LENGTH.search(turn.text):
        text = say(vlm, turn, reading.stem, sentences=4)
    elif thing:
        view = _view(turn, thing, several=True)
        text = say(vlm, turn, f"Describe the {language.as_said(thing, turn.text)} in one sentence.", box=view)
    else:
        # Left to run on, a small model soon invents names and numbers.
        text = say(vlm, turn, _CAPTION)
    if not text:
        return Answer(text)
    if reading.needs_knowledge or _SUPPOSING.search(reading.stem.replace("next to", "")):
        return on_its_word(turn, text)

    said = language.read_text(text).scene
    if reading.form != "describe" and not any(
        each.kind in ("object", "count") for each in _news(said, reading)
    ):
        return on_its_word(turn, text)
    return Answer(text, said=said, quick=True)


def _news(said: SceneGraph, reading: Reading) -> list[Element]:
    return [each for each in reading.scene.with_seen(said).elements if each.role == "seen"]


def _mended(text: str, said: SceneGraph, reading: Reading) -> Answer:
    """The disputed draft without what the checks contradict."""
    named = [each for each in _news(said, reading) if isinstance(each, SceneObject)]
    if (
        named
        and reading.form != "describe"
        and all(e.verdict == "contradicted" and not e.found for e in named)
    ):
        guess = language.with_article(language.spelled(named[0].label))
        return Answer(f"I cannot tell. The model guessed {guess}, but the checks found none.")
    text = language.correct_text(text, said, [])
    return Answer(text, said=language.read_text(text).scene, quick=True)


def _view(turn: Turn, thing: SceneObject, several: bool) -> Box | None:
    if not thing.boxes:
        return None
    return close_up(
        reduce(union, thing.boxes) if several else thing.boxes[0], (turn.photo.width, turn.photo.height)
    )
