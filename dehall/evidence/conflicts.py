"""Name the premises that the photo contradicts."""

from dehall import language
from dehall.language import be
from dehall.language.writing.wording import what_is_written
from dehall.state import Attribute, Conflict, Count, Element, Relation, SceneGraph, SceneObject, Writing
from dehall.state.scene import owners


def find_conflicts(scene: SceneGraph, question: str) -> list[Conflict]:
    worded = language.in_its_words(scene, question)
    false = [each for each in scene.elements if each.role == "presumed" and each.verdict == "contradicted"]
    wrong = {mistake(worded, each): each for each in false}
    return [
        Conflict(
            kind=each.kind, said=_said(scene, each), found=each.found, element_id=each.id, message=message
        )
        for message, each in wrong.items()
    ]


def meant(thing: SceneObject) -> str:
    """The label, or that of what is there instead."""
    return thing.found if thing.verdict == "contradicted" and thing.found else thing.label


def truth(scene: SceneGraph, element: Element) -> str:
    """The element without any denial, stated of what is really there."""
    return language.sentence(scene, element)


def mistake(scene: SceneGraph, element: Element) -> str:
    """A sentence that says what is wrong with a contradicted element."""
    if isinstance(element, Writing):
        return what_is_written(element)
    if element.negated:
        text = truth(scene, element)
        return f"Actually, {text[0].lower()}{text[1:]}"
    if isinstance(element, Relation):
        element = language.turned(element)
    label, *other = map(language.spelled, _names(scene, element) or [scene.object(element.id).label])
    verb = be(meant(scene.object([*owners(element), element.id][0])))
    match element:
        case Attribute():
            instead = f"{element.found}, " if element.found else ""
            return f"The {label} {verb} {instead}not {element.value}."
        case Relation():
            if element.found:
                said = element.predicate.removesuffix(" of")
                if not said.endswith(("left", "right", "above", "below", "front", "behind")):
                    said = f"{element.predicate} {'them' if language.is_plural(other[0]) else 'it'}"
                return f"The {label} {verb} {element.found} the {other[0]}, not {said}."
            return f"The {label} {verb} not {element.predicate} the {other[0]}."
        case Count(value=int(value)):
            number = int(element.found) if element.found and element.found.isdecimal() else value
            # The likeliest number may fit the words and still be unlikely.
            if element.allows(number) or element.among:
                said = language.spelled(language.caption_for(scene, element))
                if element.bound == "at_least" and value > 1 and not element.found:
                    return f"There are fewer than {said.removeprefix('at least ')}."
                return f"There {'is' if value == 1 else 'are'} not {said}."
            there = f"There {'is' if number == 1 else 'are'} {'only ' if 0 < number < value else ''}"
            instead = f", not {language.number_word(value)}" if element.bound == "exactly" else ""
            return f"{there}{language.counted(number, label)}{instead}."
    return f"There {verb} no {label} in the picture."


def _names(scene: SceneGraph, element: Element) -> list[str]:
    """What to call the things that an element is about: by their substitutes, and apart from their like."""
    if isinstance(element, Count):
        return [meant(scene.object(element.object_id))]
    return [language.called(scene, owner, element) for owner in owners(element)]


def _said(scene: SceneGraph, element: Element) -> str:
    if isinstance(element, Count) and not element.negated:
        return language.caption_for(scene, element)
    return scene.describe(element)
