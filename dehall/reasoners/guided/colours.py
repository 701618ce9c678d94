"""Questions about colour. A picture that has none gets none named."""

import re

from PIL import Image

from dehall import language
from dehall.evidence.geometry import place
from dehall.images import Photo, has_colour, plain_colour
from dehall.language import Reading, be
from dehall.language.words.nouns import PEOPLE, PICTURES
from dehall.models.vlm import BRIEFLY, Vlm
from dehall.reasoners.guided.asking import on_its_word, say, view_of
from dehall.reasoners.guided.declining import cannot_tell
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Attribute, SceneGraph, SceneObject, Unread

NO_COLOUR = "the picture shows no colours, only light and dark"

_WORD = re.compile(r"[a-z]+")
_ASKS_WHICH = re.compile(
    r"\b(?:what|which)(?:['’]?s| is| are)?(?: the| its| their)?(?: \w+)? (?:colou?r|hue)", re.I
)
_HUES = (
    (14, "red"),
    (42, "orange"),
    (68, "yellow"),
    (165, "green"),
    (190, "blue-green"),
    (255, "blue"),
    (305, "purple"),
    (342, "pink"),
    (360, "red"),
)
"""Where each name ends on the colour wheel, in degrees."""


def asks_which(reading: Reading) -> bool:
    return reading.form == "colour" or bool(_ASKS_WHICH.search(reading.stem))


def without_colour(photo: Photo, reading: Reading) -> Answer | None:
    """The reply to a question about colour, if the picture is one plain colour or has none."""
    which = asks_which(reading)
    if (plain := plain_colour(photo)) and (which or reading.form == "describe"):
        return Answer(f"The picture is plain {_name(plain)} all over.", 1.0)
    asked = any(
        each.role == "asked" and language.basic_colour(each.value) for each in reading.scene.attributes
    )
    # "Is this a black and white photo?" is about the picture itself.
    unparsed = not reading.complete and reading.form in ("yes_no", "either") and language.hues(reading.stem)
    pointed = reading.scene.objects or not PICTURES & set(_WORD.findall(reading.stem.lower()))
    if (which or asked or unparsed) and pointed and not reading.needs_knowledge and not has_colour(photo):
        return cannot_tell(NO_COLOUR)
    return None


def colour_of(vlm: Vlm, turn: Turn, scene: SceneGraph, thing: SceneObject) -> Answer:
    """The model names the colour on a crop, and the checks weigh it against the others."""
    if turn.rejected:
        return on_its_word(turn, turn.rejected.text, "The checks dispute this colour.")
    label = language.as_said(thing, turn.text)
    several = label != thing.label
    verb, wearing = be(label), " wearing" if thing.label in PEOPLE else ""
    view = view_of(turn, thing, several=several)
    reply = say(vlm, turn, f"What color {verb} the {label}{wearing}?{BRIEFLY}", box=view).lower()
    named = list(dict.fromkeys(word for word in _WORD.findall(reply) if language.basic_colour(word)))
    if not named or not set(named) & set(_WORD.findall(reply)[:2]):
        return on_its_word(turn, reply.capitalize(), "The colour was not checked.")
    text = f"The {language.spelled(label if several else _which(turn, scene, thing))} {verb}{wearing} {reply}"
    if wearing or (several and len(thing.boxes) > 1):
        part = "clothes" if wearing else f"each of the {language.spelled(label)}"
        return on_its_word(turn, text, f"The colour of {part} was not checked.")

    # The question's own words say which one is meant.
    given = [each.model_copy(update={"span": None}) for each in scene.around({thing.id}).elements]
    main, *others = ((at := text.rindex(word), at + len(word)) for word in named)
    stated = Attribute(id="colour", role="seen", object_id=thing.id, value=named[0], span=main)
    unread = [Unread(span=span, reason="only a thing's main colour is checked") for span in others]
    return Answer(text, 1.0, said=SceneGraph.of([*given, stated]), unread=unread)


def _which(turn: Turn, scene: SceneGraph, thing: SceneObject) -> str:
    """What to call the thing. If the question does not tell it from its like, its place does."""
    name = language.called(scene, thing.id)
    places = [place(box, (turn.photo.width, turn.photo.height)) for box in thing.boxes]
    return f"{name} {places[0]}" if name == thing.label and len(set(places)) > 1 else name


def _name(colour: tuple[int, int, int]) -> str:
    """The everyday name for a colour, by its hue and how dark and strong it is."""
    hue, strength, light = Image.new("RGB", (1, 1), colour).convert("HSV").tobytes()
    if light < 40 or strength < 20:
        return "black" if light < 60 else "white" if light > 225 else "grey"
    name = next(name for end, name in _HUES if hue * 360 / 255 <= end)
    if name in ("orange", "red") and light < 170 and hue * 360 / 255 > 10 and hue < 128:
        return "brown"
    return "pink" if name == "red" and strength < 128 and light > 200 else name
