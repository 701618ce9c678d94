"""Name the premises that the photo contradicts."""

from dehall import language
from dehall.language import be
from dehall.state import Attribute, Conflict, Count, Element, Relation, SceneGraph, SceneObject


def find_conflicts(scene: SceneGraph) -> list[Conflict]:
    wrong = {
        mistake(scene, e): e for e in scene.elements if e.role == "presumed" and e.verdict == "contradicted"
    }
    return [
        Conflict(
            kind=each.kind, said=_said(scene, each), found=each.found, element_id=each.id, message=message
        )
        for message, each in wrong.items()
    ]


def meant(thing: SceneObject) -> str:
    """The label, or that of what is there instead."""
    return thing.found if thing.verdict == "contradicted" and thing.found else thing.label


def mistake(scene: SceneGraph, element: Element) -> str:
    """A sentence that says what is wrong with a contradicted element."""
    if element.negated:
        truth = language.sentence(scene, element)
        return f"Actually, {truth[0].lower()}{truth[1:]}"
    match element:
        case Attribute():
            label = meant(scene.object(element.object_id))
            instead = f"{element.found}, " if element.found else ""
            return f"The {label} {be(label)} {instead}not {element.value}."
        case Relation():
            label, other = meant(scene.object(element.subject_id)), meant(scene.object(element.object_id))
            if element.found:
                return f"The {label} {be(label)} {element.found} the {other}, not {element.predicate.removesuffix(' of')}."
            return f"The {label} {be(label)} not {element.predicate} the {other}."
        case Count(value=int(value)):
            label = meant(scene.object(element.object_id))
            bound = "" if element.bound == "exactly" else element.bound.replace("_", " ") + " "
            if not (element.found or "").isdecimal() or element.among:
                return f"There {'is' if value == 1 else 'are'} not {language.caption_for(scene, element)}."
            number = int(element.found or 0)
            there = f"There {'is' if number == 1 else 'are'} {'only ' if number < value else ''}"
            return f"{there}{language.counted(number, label)}, not {bound}{language.number_word(value)}."
    label = scene.object(element.id).label
    return f"There {be(label)} no {label} in the picture."


def _said(scene: SceneGraph, element: Element) -> str:
    if isinstance(element, Count) and not element.negated:
        return language.caption_for(scene, element)
    return scene.describe(element)
