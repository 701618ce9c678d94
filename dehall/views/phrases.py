"""What an element says, what came of it and why, in plain words."""

import re
from collections.abc import Mapping

from dehall.images.captions import percent
from dehall.language.wording import be, called, counted, plural, spelled, with_article
from dehall.reasoners.statements import DECISIVE, dissent
from dehall.state import (
    Attribute,
    Clause,
    Count,
    Element,
    Evidence,
    Relation,
    SceneGraph,
    SceneObject,
    Writing,
)
from dehall.state.scene import owners

_SCORE = re.compile(r"(?<= )[01]\.\d\d(?=[ )]|$)")
_ABOUT_ANOTHER = re.compile(r"about the (.+?): (.*)")
_LOOKS = {
    "quick pass for (.+)": r", at a first look for “\1”",
    "closer pass for (.+)": r", at a closer look for “\1”",
    "around its best box": ", zoomed in on the likeliest spot",
    "whole picture": "",
    "whole picture, closer": ", at a closer look",
    "crop": ", in a close-up",
}
"""The tools' notes on where they looked, as the end of a sentence."""
_TOOLS = {
    "detector": ("The object detector marked it", "The object detector is {} sure that it is there"),
    "finder": ("A search of the picture by name marked it", "A search of the picture by name scored {}"),
    "matcher": ("The words were compared with the picture", "The words match the picture at {}"),
    "reader": ("The writing in the picture was read", "The writing was read with {} certainty"),
    "geometry": ("Positions and sizes were measured", "Positions and sizes fit at {}"),
    "pixels": ("The pixels were measured", "The pixels fit at {}"),
    "model": ("The model looked", "The model is {} sure that it is so"),
    "edit": ("Someone set this by hand", "Someone set this by hand to {}"),
}


def title(scene: SceneGraph, element: Element, details: Mapping[str, list[Attribute]]) -> str:
    """Such as 'dog', 'the car on the left is red' or 'two dogs'. `details` has each object's attributes."""
    labels = [spelled(scene.object(owner).label) for owner in owners(element)]
    names = [spelled(_called(scene, owner, element, details)) for owner in owners(element)]
    no = "not " if element.negated else ""
    match element:
        case Attribute():
            return f"the {names[0]} {be(labels[0])} {no}{element.value}"
        case Relation():
            return f"the {names[0]} {be(labels[0])} {no}{element.predicate} the {names[1]}"
        case Count(value=None):
            return f"how many {plural(labels[0])}"
        case Count(value=int(number)):
            bound = "" if element.bound == "exactly" else element.bound.replace("_", " ") + " "
            return no + bound + counted(number, labels[0])
        case Writing(text=""):
            return f"what is written for “{element.label}”" if element.label else "what is written"
        case Writing(label=""):
            return f"“{element.text}” is {no}written"
        case Writing():
            return f"“{element.label}” is {no}given as “{element.text}”"
    return spelled(scene.describe(element))


def _called(scene: SceneGraph, owner: str, element: Element, details: Mapping[str, list[Attribute]]) -> str:
    """Its name as it was said, not what was found instead. Only its own part of the scene is gone through."""
    things = [
        scene.object(each).model_copy(update={"found": None}) for each in dict.fromkeys(owners(element))
    ]
    return called(SceneGraph(objects=things, attributes=details.get(owner, [])), owner, element)


def outcome(element: Element) -> str:
    """What the verdict alone does not say, such as 'not in the picture'."""
    found = element.found
    absent = element.verdict == ("supported" if element.negated else "contradicted")
    match element:
        case SceneObject() if absent:
            return "not in the picture" + (f"; found {with_article(found)} instead" if found else "")
        case SceneObject(verdict="contradicted"):
            return "it is in the picture"
        case Writing() if found and found != element.text:
            return f"it {'may read' if element.verdict == 'unknown' else 'reads'} “{found}”"
        case Writing() if absent:
            return "no such writing was found"
        case Count() if found and found != str(element.value):
            return f"counted {found}"
        case Attribute() | Relation() | SceneObject() | Clause() if found:
            return f"found instead: {found}"
    if element.verdict != "unknown":
        return ""
    return "could not be checked" if element.probability is None else "the picture does not settle it"


def reason(evidence: Evidence) -> str:
    """One tool's finding, as a sentence."""
    plain, scored = _TOOLS.get(evidence.tool, ("", ""))
    score = percent(evidence.score)
    if not plain:
        said = f"The tool “{evidence.tool}” " + (f"scored {score}" if score else "looked")
    elif evidence.tool in ("detector", "finder") and score == "0%":
        said = plain.replace("marked it", "found none")
    else:
        said = scored.format(score) if score else plain
    note = evidence.note
    if other := _ABOUT_ANOTHER.fullmatch(note):
        said, note = f"As for the {other[1]}, {said[0].lower()}{said[1:]}", other[2]
    for shorthand, words in _LOOKS.items():
        if look := re.fullmatch(shorthand, note):
            return f"{said}{look.expand(words)}."
    if evidence.tool == "model" and note:
        note = f"it {note}"
    elif evidence.tool == "matcher":
        note = _SCORE.sub(lambda found: percent(float(found[0])), note)
    return f"{said}: {note}." if note else f"{said}."


def disagreement(element: Element) -> str:
    """Says so if the tools are sure that the model is wrong, as an answer's caveat does."""
    model, tools = element.belief, element.by_tools
    if model is None or tools is None or dissent(element) < DECISIVE:
        return ""
    if element.negated:
        model, tools = 1 - model, 1 - tools
    return (
        f"The model and the tools disagree: {percent(model)} likely to the model, {percent(tools)} to them."
    )
