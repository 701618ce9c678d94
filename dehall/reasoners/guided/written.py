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
from dehall.state import Box, SceneObject

# The answer to such a question names things that need not be in the picture.
_SUPPOSING = re.compile(
    r"\b(would|could|might|should|will|if|why|missing|lack\w*|need\w*|next|not|for\W*$)\b", re.I
)
_AT_LENGTH = re.compile(r"\b(detail\w*|thorough\w*|everything|length|paragraph)\b", re.I)
_CAPTION = "Provide a one-sentence caption for the provided image."


def colour_of(vlm: Vlm, turn: Turn, thing: SceneObject) -> Answer:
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
    said = turn.verify(language.read_text(text).scene)
    if not said.attributes or any(each.verdict == "contradicted" for each in said.attributes):
        return on_its_word(turn, text)
    return Answer(text, min(each.probability or 0 for each in said.attributes) or None, said)


def written(vlm: Vlm, turn: Turn, reading: Reading, thing: SceneObject | None) -> Answer:
    if reading.form != "describe":
        text = say(vlm, turn, reading.stem)
    elif _AT_LENGTH.search(turn.text):
        text = say(vlm, turn, reading.stem, sentences=4)
        turn.unchecked.append("Only the objects and counts in this were checked.")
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

    said = turn.glance(language.read_text(text).scene)
    news = [each for each in reading.scene.with_seen(said).elements if each.role == "seen"]
    if not news and reading.form != "describe":
        return on_its_word(turn, text)
    named = [each for each in news if isinstance(each, SceneObject)]
    if (
        named
        and reading.form != "describe"
        and all(e.verdict == "contradicted" and not e.found for e in named)
    ):
        guess = language.with_article(language.spelled(named[0].label))
        return Answer(f"I cannot tell. The model guessed {guess}, but the checks found none.", scene=said)
    return Answer(language.correct_text(text, said, []), scene=said)


def _view(turn: Turn, thing: SceneObject, several: bool) -> Box | None:
    if not thing.boxes:
        return None
    return close_up(
        reduce(union, thing.boxes) if several else thing.boxes[0], (turn.photo.width, turn.photo.height)
    )
