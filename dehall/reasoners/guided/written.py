"""Open questions: the model writes the answer, and what it says of the photo is checked in turn."""

import re
from functools import reduce

from dehall import language
from dehall.evidence.geometry import close_up, union
from dehall.language import Reading
from dehall.language.wording import be
from dehall.models.vlm import BRIEFLY, Vlm
from dehall.reasoners.guided.asking import say
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Box, SceneObject

# The answer to such a question names things that need not be in the picture.
_SUPPOSING = re.compile(
    r"\b(would|could|might|should|will|if|why|missing|lack\w*|need\w*|next|not|for\W*$)\b", re.I
)


def colour_of(vlm: Vlm, turn: Turn, thing: SceneObject, several: bool) -> Answer:
    label = language.plural(thing.label) if several else thing.label
    verb = "are" if several else be(label)
    reply = say(vlm, turn, f"What color {verb} the {label}?{BRIEFLY}", box=_view(turn, thing, several))
    if not any(language.basic_colour(word) for word in reply.rstrip(".").split()[:2]):
        return Answer(reply)
    return Answer(f"The {label} {verb} {reply.lower()}")


def written(vlm: Vlm, turn: Turn, reading: Reading, thing: SceneObject | None) -> Answer:
    describing = reading.form == "describe"
    view = _view(turn, thing, several=True) if thing and describing else None
    question = f"Describe the {thing.label}." if thing and view else reading.stem
    text = say(vlm, turn, question, box=view, sentences=2 if describing and thing is None else 1)
    if not text:
        return Answer("I cannot tell from the picture.")
    if reading.needs_knowledge or _SUPPOSING.search(reading.stem.replace("next to", "")):
        return Answer(text)

    said = turn.verify(language.read_text(text).scene)
    if any(each.verdict == "contradicted" for each in said.elements):
        gone = [each for each in said.objects if each.verdict == "contradicted" and not each.found]
        if gone and len(gone) == len(said.objects):
            guess = language.with_article(gone[0].label)
            return Answer(f"I cannot tell. The model guessed {guess}, but the checks found none.", scene=said)
        text = language.correct_text(text, said, [])
    return Answer(text, scene=said)


def _view(turn: Turn, thing: SceneObject, several: bool) -> Box | None:
    if not thing.boxes:
        return None
    return close_up(
        reduce(union, thing.boxes) if several else thing.boxes[0], (turn.photo.width, turn.photo.height)
    )
