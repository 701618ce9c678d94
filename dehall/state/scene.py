"""The scene graph: what a question or text says about a photo, and what the evidence made of it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, PrivateAttr, model_validator

Verdict = Literal["supported", "contradicted", "unknown"]
Role = Literal["presumed", "asked", "stated", "seen"]
Kind = Literal["object", "attribute", "count", "relation", "writing", "clause"]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in the upright original's pixels."""
Span = tuple[int, int]
"""Start and end, in characters."""
_LINKS = ("among", "parts", "other_than", "on")
"""The fields that list other elements' ids."""


class Evidence(BaseModel):
    """One thing that one tool found."""

    tool: str = Field(description="detector, finder, matcher, reader, geometry, pixels, model or edit.")
    score: float | None = Field(None, description="The tool's own score, from 0 to 1, before weighing.")
    boxes: list[Box] = Field([], description="Where it looked or what it found, in the original's pixels.")
    note: str = Field("", description="What was done, in a few words.")


class Element(BaseModel):
    """One thing about the photo that can be true or false."""

    id: str = Field(description="Unique in its scene graph.")
    kind: Kind
    role: Role = Field(
        "presumed",
        description="presumed or asked by the question, stated by a checked text, or seen by the model.",
    )
    negated: bool = Field(False, description="The words deny it, as in 'there is no dog'.")
    span: Span | None = Field(None, description="Its characters in the question or text.")
    belief: float | None = Field(
        None, ge=0, le=1, description="The chat model's own probability that it is so, ignoring `negated`."
    )
    by_tools: float | None = Field(
        None, description="The tools' own probability that it is so, ignoring `negated` and `belief`."
    )
    verdict: Verdict = Field("unknown", description="Whether the words, with any denial, fit the photo.")
    probability: float | None = Field(
        None, description="The calibrated probability that the words fit; null if nothing could check them."
    )
    confidence: float | None = Field(None, description="The probability of the likelier side.")
    found: str | None = Field(
        None, description="What is there instead: another object, value, number or relation."
    )
    evidence: list[Evidence] = []


class SceneObject(Element):
    """There is at least one such thing."""

    kind: Literal["object"] = "object"
    label: str = Field(description="A singular noun or compound, such as 'stop sign'.")
    boxes: list[Box] = Field([], description="Each distinct one that was found, the surest first.")
    other_than: list[str] = Field([], description="Ids of objects that it is not, as in 'the other one'.")


class Attribute(Element):
    """At least one such object has this property."""

    kind: Literal["attribute"] = "attribute"
    object_id: str
    value: str = Field(description="Such as 'red', 'wooden', 'open' or 'sitting'.")


class Count(Element):
    """There are this many of an object, with the attributes and relations in `among`."""

    kind: Literal["count"] = "count"
    object_id: str
    value: int | None = Field(None, description="Null when the question asks how many; see `found`.")
    bound: Literal["exactly", "at_least", "at_most"] = "exactly"
    among: list[str] = Field([], description="Ids of attributes and relations that narrow what is counted.")

    def allows(self, number: int) -> bool:
        """Whether so many would fit the words."""
        if self.value is None:
            return True
        return number == self.value or self.bound == ("at_least" if number > self.value else "at_most")


class Relation(Element):
    """The subject stands in this relation to the object."""

    kind: Literal["relation"] = "relation"
    subject_id: str
    predicate: str = Field(description="Reads after 'is', such as 'to the left of', 'on' or 'holding'.")
    object_id: str


class Written(BaseModel):
    """One line that the reader read."""

    text: str
    score: float = Field(description="How sure the reader is of it, from 0 to 1.")
    box: Box


class Writing(Element):
    """These words or numbers are written in the picture."""

    kind: Literal["writing"] = "writing"
    text: str = Field(description="What is said to be written. Empty when the question asks; see `found`.")
    label: str = Field("", description="What it is said to be the value of, such as 'total'.")
    boxes: list[Box] = Field([], description="Where it, or what was found instead, is written.")
    on: list[str] = Field([], description="The id of the object that it is said to be on, if any.")
    literal: bool = Field(
        True, description="False for a name or figure that may be true unprinted, such as a brand or an age."
    )
    excerpt: bool = Field(False, description="It is said only to be among the words: 'the text includes'.")
    read: list[Written] = Field([], description="The lines that the verdict or `found` rests on, in order.")


class Clause(Element):
    """A sentence or clause holds as a whole, with the words that no other element covers."""

    kind: Literal["clause"] = "clause"
    text: str = Field(description="Its plain words, standing alone: 'It is raining heavily.'")
    parts: list[str] = Field([], description="Ids of the other elements that it states.")
    rest: list[str] = Field([], description="Its words that none of those covers, phrase by phrase.")


class _Index(dict[str, int]):
    """Where each object is in its list. It is only a cache, so it never makes two scene graphs differ."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Index)


class SceneGraph(BaseModel):
    """The part of the scene that the question or text needs."""

    objects: list[SceneObject] = []
    attributes: list[Attribute] = []
    counts: list[Count] = []
    relations: list[Relation] = []
    writings: list[Writing] = []
    clauses: list[Clause] = []
    _index: _Index = PrivateAttr(default_factory=_Index)

    @model_validator(mode="after")
    def _ids_resolve(self) -> Self:
        if len({element.id for element in self.elements}) < len(self.elements):
            raise ValueError("two elements of the scene graph have the same id")
        known = {thing.id for thing in self.objects}
        for element in self.elements:
            for owner in owners(element):
                if owner not in known:
                    raise ValueError(f"{element.kind} {element.id!r} names no object: {owner!r}")
        return self

    @property
    def elements(self) -> list[Element]:
        return [*self.objects, *self.attributes, *self.counts, *self.relations, *self.writings, *self.clauses]

    def object(self, object_id: str) -> SceneObject:
        """The object with this id. The index is rebuilt whenever the list has changed under it."""
        index = self._index.get(object_id, len(self.objects))
        if index >= len(self.objects) or self.objects[index].id != object_id:
            self._index = _Index((thing.id, place) for place, thing in enumerate(self.objects))
        return self.objects[self._index[object_id]]

    @classmethod
    def of(cls, elements: Iterable[Element]) -> Self:
        lists: dict[str, Any] = defaultdict(list)
        for element in elements:
            lists[f"{element.kind}s"].append(element)
        return cls(**lists)

    def with_seen(self, other: "SceneGraph") -> "SceneGraph":
        """A copy that also holds what `other` adds, such as the things that an answer names, as `seen`."""
        ids = {key: element_id for element_id, key in self._keys().items()}
        taken = {element.id for element in self.elements}
        fresh = (name for number in count(1) if (name := f"s{number}") not in taken)
        renamed: dict[str, str] = {}
        added: list[Element] = []
        keys = other._keys()
        for element in other.elements:
            if keys[element.id] not in ids:
                ids[keys[element.id]] = next(fresh)
                added.append(element.model_copy(update={"role": "seen", "span": None}, deep=True))
            renamed[element.id] = ids[keys[element.id]]
        for element in added:
            for name, value in list(element):
                if name == "id" or name.endswith("_id"):
                    setattr(element, name, renamed[value])
                elif name in _LINKS:
                    setattr(element, name, [renamed[each] for each in value if each in renamed])
        return SceneGraph.of([*self.model_copy(deep=True).elements, *added])

    def around(self, ids: set[str]) -> "SceneGraph":
        """These elements, with all that they refer to and all else that is said of the same objects."""
        linked: dict[str, set[str]] = defaultdict(set)
        for element in self.elements:
            linked[element.id].update(links(element))
            for owner in owners(element):
                linked[owner].add(element.id)
        wanted, waiting = set(ids), list(ids)
        while waiting:
            waiting += (new := linked[waiting.pop()] - wanted)
            wanted |= new
        return SceneGraph.of(element for element in self.elements if element.id in wanted)

    def updated(self, elements: Iterable[Element]) -> "SceneGraph":
        """The scene graph with these elements in place of those with the same ids."""
        newer = {element.id: element for element in elements}
        return SceneGraph.of(newer.get(element.id, element) for element in self.elements)

    def _keys(self) -> dict[str, Hashable]:
        """By id, what makes an element the same as another scene graph's."""
        keys: dict[str, Hashable] = {}
        for thing in self.objects:
            others = frozenset(keys[each] for each in thing.other_than if each in keys)
            keys[thing.id] = thing.kind, self.describe(thing), others
        for element in [*self.attributes, *self.relations, *self.counts, *self.writings, *self.clauses]:
            among = frozenset(keys.get(each) for each in getattr(element, "among", ()))
            keys[element.id] = element.kind, self.describe(element), among, *map(keys.get, owners(element))
        return keys

    def describe(self, element: Element) -> str:
        """A short label for lists and drawings, such as 'red car' or 'cup on table'."""
        no = "not " if element.negated else ""
        names = [self.object(owner).label for owner in owners(element)]
        match element:
            case Attribute() if " " in element.value and element.value.split()[0].endswith("ing"):
                return f"{names[0]} {no}{element.value}"
            case Attribute():
                return f"{no}{element.value} {names[0]}"
            case Count(value=None):
                return f"number of {names[0]}"
            case Count():
                bound = "" if element.bound == "exactly" else element.bound.replace("_", " ") + " "
                return f"{no}{bound}{element.value} × {names[0]}"
            case Relation():
                return f"{names[0]} {no}{element.predicate} {names[1]}"
            case Writing(text=""):
                return element.label or "the writing"
            case Writing():
                return f"{no}{element.label or 'writing'} “{element.text}”"
            case Clause():
                return f"{no}“{element.text}”"
        return ("no " if element.negated else "") + self.object(element.id).label


def owners(element: Element) -> list[str]:
    """The ids of the objects that an attribute, count or relation is about."""
    if isinstance(element, Relation):
        return [element.subject_id, element.object_id]
    return [element.object_id] if isinstance(element, Attribute | Count) else []


def links(element: Element) -> list[str]:
    """The ids of all the elements that it refers to."""
    return [*owners(element), *(each for name in _LINKS for each in getattr(element, name, ()))]
