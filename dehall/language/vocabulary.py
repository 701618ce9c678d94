"""How words stand to one another, and to a detector's classes."""

import re
from dataclasses import dataclass
from typing import Literal

from dehall.language.wording import is_doing, singular
from dehall.language.words import classes as coco
from dehall.language.words.grammar import OPPOSITES
from dehall.language.words.nouns import EXPANSES, IMITATIONS, PEOPLE, SCENERY, SETTINGS, SUPPORTS, THINGS
from dehall.language.words.properties import (
    BORDERING,
    COLOURS,
    EXCLUSIVE,
    MATERIALS,
    PLACES,
    POSTURES,
    RANKS,
    SAME_VALUE,
    SHADES,
    TONES,
    VISIBLE,
)

Fit = Literal["same", "narrower", "related"]
Family = Literal["colour", "material", "place", "rank", "posture", "size", "action", "other"]


@dataclass(frozen=True)
class ClassMatch:
    """The detector's classes that bear on a label."""

    classes: tuple[str, ...]
    fit: Fit
    """`same`: the label means these classes. `narrower`: it is a kind of them, so their absence rules it out
    but their presence does not prove it. `related`: their boxes may show it, and absence proves little."""
    wider: bool = False
    """The label also covers things outside the classes, as 'animal' does."""


def detector_classes(label: str, classes: frozenset[str]) -> ClassMatch | None:
    """Which of a closed-set detector's classes can speak for a label, if any."""
    label = label.lower().strip()
    if match := _match(label, classes) or _match(singular(label), classes):
        return match
    words = singular(label).split()
    if " ".join(words[-2:]) in coco.OTHER_THINGS or IMITATIONS.intersection(words[:-1]):
        return None
    for start in range(max(1, len(words) - 3), len(words)):
        if (match := _match(" ".join(words[start:]), classes)) and not match.wider:
            return ClassMatch(match.classes, "related" if match.fit == "related" else "narrower")
    return None


def _match(label: str, classes: frozenset[str]) -> ClassMatch | None:
    if label in classes:
        return ClassMatch((label,), "same")
    tables: list[tuple[str | None, Fit]] = [
        (coco.SAME.get(label) or coco.GROUPS.get(label), "same"),
        (coco.RELATED.get(label), "related"),
        ("person" if label in PEOPLE else coco.NARROWER.get(label), "narrower"),
    ]
    for listed, fit in tables:
        wanted = listed.split("+") if listed else []
        if known := tuple(name for name in wanted if name in classes):
            return ClassMatch(known, fit, wider=label in coco.GROUPS or len(known) < len(wanted))
    return None


def alternatives(label: str) -> tuple[str, ...]:
    """What someone who said this may have meant, the closest first."""
    for name in (singular(label), singular(label).rpartition(" ")[2]):
        own = (coco.SAME.get(name) or coco.NARROWER.get(name) or coco.RELATED.get(name) or name).split("+")
        rows = sorted((row for row in coco.CONFUSED if own[0] in row), key=lambda row: row.index(own[0]))
        if rows:
            leading = [row for row in rows if row[0] == own[0]] or rows[:1]
            return tuple(other for other in leading[0] if other not in (*own, name))
    return ()


def is_scenery(label: str) -> bool:
    """Whether a label names surroundings, such as 'beach', or is as vague as 'gear'."""
    return bool({label, label.rpartition(" ")[2]} & (SCENERY | SETTINGS))


def is_support(label: str) -> bool:
    """Whether a label names something to put things on, such as 'coffee table'."""
    return label.rpartition(" ")[2] in SUPPORTS


def is_expanse(label: str) -> bool:
    """Whether a label names something that no box bounds, such as 'beach' or 'sky'."""
    head = label.rpartition(" ")[2]
    return label not in THINGS and bool({label, head} & (SCENERY | EXPANSES))


def basic_colour(value: str) -> str | None:
    """'navy' and 'dark blue' → 'blue'. None for what is no colour."""
    return SHADES.get(value.lower().replace("-", " ").rpartition(" ")[2])


def hues(text: str) -> list[str]:
    """The text's colour words, apart from black, white and grey."""
    return [word for word in re.findall("[a-z]+", text.lower()) if basic_colour(word) not in (None, *TONES)]


def family(value: str) -> Family:
    """What sort of property a value is."""
    value = SAME_VALUE.get(value, value)
    if value not in VISIBLE and is_doing(value):
        return "action"
    if basic_colour(value):
        return "colour"
    if value in MATERIALS:
        return "material"
    if value in PLACES:
        return "place"
    if value in RANKS:
        return "rank"
    if value in POSTURES:
        return "posture"
    return "size" if value in ("large", "small", "tall", "short", "long") else "other"


def rivals(value: str) -> tuple[str, ...]:
    """The values that exclude this one. Empty if none is known."""
    value = SAME_VALUE.get(value, value)
    if family(value) == "action":
        return ()
    if colour := basic_colour(value):
        return tuple(other for other in COLOURS if other not in (colour, BORDERING.get(value)))
    if value in MATERIALS:
        return tuple(other for other in dict.fromkeys(MATERIALS.values()) if other != MATERIALS[value])
    row = next((row for row in (PLACES[:2], PLACES[2:4], PLACES, *EXCLUSIVE) if value in row), ())
    return tuple(other for other in row if other != value)


def opposite(predicate: str) -> str | None:
    """'above' → 'below'. None if the predicate has no opposite."""
    return next((pair[pair[0] == predicate] for pair in OPPOSITES if predicate in pair), None)
