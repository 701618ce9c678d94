"""Put labels, numbers and scene elements into words."""

import re
from collections.abc import Callable, Sequence

from dehall.language.lexicon import look_up, noun_plural
from dehall.language.words.grammar import NUMBERS
from dehall.language.words.nouns import ALWAYS_PLURAL, MASS
from dehall.language.words.properties import PLACES, RANKS
from dehall.state import Attribute, Count, Element, Relation, SceneGraph, SceneObject
from dehall.state.scene import owners

_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|ute|uri|uk|eu|ewe|one\b)[aeiou]|hour|honest|suv\b|8|1[18]\b", re.I)
_INITIALS = re.compile(r"\b(?:tv|suv|atm|atv|dvd|rv|pc)(?=s?\b)")
_ALL_OF_THEM = re.compile(r"(?<!\b(?:one|any) of )\b(?:the|these|those) (?:\w+ ){0,2}$", re.I)


def singular(word: str) -> str:
    """'dogs' → 'dog', 'wine glasses' → 'wine glass'. 'scissors' stays."""
    return look_up(word.lower()).noun or word


def is_plural(label: str) -> bool:
    """Whether a label takes 'are', as 'scissors' and 'skis' do."""
    return look_up(label.lower()).plural or label.rpartition(" ")[2] in ALWAYS_PLURAL


def plural(label: str) -> str:
    """'person' → 'people', 'stop sign' → 'stop signs'. 'broccoli' stays."""
    start, space, last = label.rpartition(" ")
    return label if is_plural(label) or is_mass(label) else start + space + noun_plural(last)


def is_doing(value: str) -> bool:
    """Whether a value opens with a verb, as 'running' and 'playing chess' do."""
    return look_up(value.partition(" ")[0]).form == "ing"


def is_mass(label: str) -> bool:
    """Whether a label goes without 'a', as 'grass' does."""
    return label in MASS or label.rpartition(" ")[2] in MASS


def article(words: str) -> str:
    """'a' or 'an', by the sound that follows."""
    return "an" if _VOWEL_SOUND.match(words) else "a"


def with_article(label: str) -> str:
    """'a dog', 'an apple', 'skis', 'grass'."""
    return label if is_plural(label) or is_mass(label) else f"{article(label)} {label}"


def number_word(n: int) -> str:
    """In letters up to twenty, and in digits beyond."""
    return NUMBERS[n] if 0 <= n < len(NUMBERS) else str(n)


def counted(n: int, label: str) -> str:
    """'no dogs', 'one person', 'two pairs of scissors'."""
    if n and is_plural(label):
        return f"{counted(n, 'pair')} of {label}"
    if n and is_mass(label):
        return f"{counted(n, 'piece')} of {label}"
    return f"{number_word(n) if n else 'no'} {label if n == 1 else plural(label)}"


def join_words(words: Sequence[str], conjunction: str = "and") -> str:
    """'a, b and c'."""
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    """With the first letter in upper case, and the rest untouched."""
    return text[:1].upper() + text[1:]


def be(label: str) -> str:
    """'is' or 'are'."""
    return "are" if is_plural(label) else "is"


def spelled(label: str) -> str:
    """Labels are in lower case, but one writes 'TV'."""
    return _INITIALS.sub(lambda found: found[0].upper(), label)


def as_said(thing: SceneObject, question: str) -> str:
    """The label, in the plural if the question has it so."""
    many = plural(thing.label)
    return many if thing.span and question[slice(*thing.span)].lower() == many else thing.label


def in_its_words(scene: SceneGraph, question: str) -> SceneGraph:
    """A copy to word a reply from, in which 'the cups' stay plural. 'One of the cups' is a cup."""
    counted = {count.object_id for count in scene.counts}

    def worded(thing: SceneObject) -> SceneObject:
        known = thing.role == "presumed" and thing.verdict != "contradicted" and thing.id not in counted
        if known and thing.span and _ALL_OF_THEM.search(question[: thing.span[0]]):
            return thing.model_copy(update={"label": as_said(thing, question)})
        return thing

    return scene.model_copy(update={"objects": list(map(worded, scene.objects))})


def turned(relation: Relation) -> Relation:
    """'The bowl contains an orange' is said and checked as 'an orange is in the bowl'. Others stay."""
    if relation.predicate != "containing":
        return relation
    ends = {"subject_id": relation.object_id, "object_id": relation.subject_id}
    return relation.model_copy(update={"predicate": "in", **ends})


def called(scene: SceneGraph, object_id: str, besides: Element | None = None) -> str:
    """What to call an object after 'the', so that it is told from its like: 'bus on the right', 'blue bus'.

    `besides` is the element that is being spoken of, which must not also be the name.
    """
    thing = scene.object(object_id)
    label = thing.found if thing.verdict == "contradicted" and thing.found else thing.label
    own = [
        each.value
        for each in scene.attributes
        if each.object_id == object_id
        and each.role != "asked"
        and not (each.negated or each.verdict == "contradicted" or (besides and each.id == besides.id))
    ]
    picking = [value for value in own if value in PLACES or value in RANKS]
    alike = any(each.label == thing.label and each.id != object_id for each in scene.objects)
    if value := next(iter(picking or (own if alike else [])), None):
        return f"{label} {value}" if _follows_noun(value) else f"{value} {label}"
    second = isinstance(besides, Relation) and besides.object_id == object_id
    twin = second and all(scene.object(each).label == thing.label for each in owners(besides or thing))
    return f"other {label}" if thing.other_than or twin else label


def sentence(scene: SceneGraph, element: Element) -> str:
    """The element without any denial, stated: 'The car is red.'"""
    subject, verb, rest = _clause(scene, element, lambda owner: called(scene, owner, element))
    return capitalised(f"{spelled(subject)} {verb} {spelled(rest)}.")


def question_for(scene: SceneGraph, element: Element) -> str:
    """The element without any denial, asked: 'Is the car red?'"""
    if isinstance(element, Count) and element.value is None:
        return f"How many {_narrowed(scene, element, many=True)} are there in the image?"
    subject, verb, rest = _clause(scene, element, lambda owner: scene.object(owner).label)
    return capitalised(f"{verb} {subject} {rest}{' in the image' if subject == 'there' else ''}?")


def caption_for(scene: SceneGraph, element: Element) -> str:
    """The element without any denial, as a noun phrase: 'a red car'."""
    match element:
        case Attribute():
            label = scene.object(element.object_id).label
            if _follows_noun(element.value):
                return f"{with_article(label)} {element.value}"
            return with_article(f"{element.value} {label}")
        case Relation():
            subject, other = scene.object(element.subject_id), scene.object(element.object_id)
            return f"{with_article(subject.label)} {element.predicate} {with_article(other.label)}"
        case Count(value=int(value)):
            bound = "" if element.bound == "exactly" else element.bound.replace("_", " ") + " "
            return f"{bound}{number_word(value)} {_narrowed(scene, element, many=value != 1)}"
        case Count():
            return _narrowed(scene, element, many=True)
    return with_article(scene.object(element.id).label)


def _clause(scene: SceneGraph, element: Element, name: Callable[[str], str]) -> tuple[str, str, str]:
    match element:
        case Attribute():
            value = f"the {element.value}" if element.value in RANKS else element.value
            return f"the {name(element.object_id)}", be(scene.object(element.object_id).label), value
        case Relation():
            element = turned(element)
            rest = f"{element.predicate} the {name(element.object_id)}"
            return f"the {name(element.subject_id)}", be(scene.object(element.subject_id).label), rest
        case Count():
            return "there", "is" if element.value == 1 else "are", caption_for(scene, element)
    return "there", be(scene.object(element.id).label), caption_for(scene, element)


def _narrowed(scene: SceneGraph, count: Count, many: bool) -> str:
    """What is counted: 'red cups on the table'."""
    label = scene.object(count.object_id).label
    words = [plural(label) if many else label]
    for element in reversed([element for element in scene.elements if element.id in count.among]):
        if isinstance(element, Relation):
            words.append(f"{element.predicate} the {scene.object(element.object_id).label}")
        elif isinstance(element, Attribute):
            words.insert(len(words) if _follows_noun(element.value) else 0, element.value)
    return " ".join(words)


def _follows_noun(value: str) -> bool:
    return value in PLACES or is_doing(value) or value.split(" ")[0] in ("asleep", "awake", "on", "off")
