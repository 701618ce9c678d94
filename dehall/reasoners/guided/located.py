"""Answers that the boxes give: where a thing is, what is next to it, and what is there."""

from dehall import language
from dehall.evidence.geometry import DIRECTIONS, area, gap, lead, overlap, place, union
from dehall.language import be
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Box, SceneGraph, SceneObject

_NEAR = 0.35
_LISTED = 5


def where(turn: Turn, thing: SceneObject) -> Answer:
    size = turn.photo.width, turn.photo.height
    places = list(dict.fromkeys(place(box, size) for box in sorted(thing.boxes)))
    label = thing.label if len(thing.boxes) == 1 else language.plural(thing.label)
    verb = be(label) if len(thing.boxes) == 1 else "are"
    text = f"The {language.spelled(label)} {verb} {language.join_words(places)} of the picture"
    landmarks = _neighbours(turn, thing)[:1] if len(thing.boxes) == 1 else []
    for other in landmarks:
        direction = max(DIRECTIONS, key=lambda each: lead(thing.boxes[0], other.boxes[0], each))
        clear = lead(thing.boxes[0], other.boxes[0], direction) > 0.7
        text += f", {direction if clear else 'by'} {_named(other, thing)}"
    return Answer(text + ".", _weakest([thing, *landmarks]), SceneGraph(objects=landmarks))


def next_to(turn: Turn, thing: SceneObject) -> Answer | None:
    if not (near := _neighbours(turn, thing)[:3]):
        return None
    listed = language.join_words([_named(other, thing) for other in near])
    verb = be(near[0].label) if len(near) == 1 else "are"
    text = f"Next to the {language.spelled(thing.label)} {verb} {listed}."
    return Answer(text, _weakest([thing, *near]), SceneGraph(objects=near))


def what_is_there(turn: Turn) -> Answer | None:
    if not (things := (turn.survey or [])[:_LISTED]):
        return None
    names = [
        language.with_article(each.label) if len(each.boxes) <= 1 else language.plural(each.label)
        for each in things
    ]
    listed = language.join_words(list(map(language.spelled, names)))
    return Answer(f"It shows {listed}.", _weakest(things), SceneGraph(objects=things))


def _weakest(things: list[SceneObject]) -> float | None:
    return min((each.probability for each in things if each.probability is not None), default=None)


def _neighbours(turn: Turn, thing: SceneObject) -> list[SceneObject]:
    """The other things near the first box, each with its nearest box only. Nearest and largest first."""
    own, near = thing.boxes[0], []
    for other in turn.survey or ():
        boxes = [box for box in other.boxes if _beside(box, own)]
        if boxes:
            near.append(other.model_copy(update={"boxes": [min(boxes, key=lambda box: gap(box, own))]}))
    return sorted(near, key=lambda other: (round(gap(other.boxes[0], own), 1), -area(other.boxes[0])))


def _beside(box: Box, own: Box) -> bool:
    """Near it, without being the thing itself or something far larger that it is in or on."""
    around = area(box) > 4 * area(own) and area(union(box, own)) < 1.02 * area(box)
    return gap(box, own) <= _NEAR and overlap(box, own) < 0.7 and not around


def _named(other: SceneObject, thing: SceneObject) -> str:
    label = language.spelled(other.label)
    return f"another {label}" if other.label == thing.label else language.with_article(label)
