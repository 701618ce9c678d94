"""Turn noun phrases and parts into the elements of a scene graph."""

from dataclasses import dataclass, field
from typing import Any, Literal

from dehall.language.lexicon import conjugate
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Clause, Part
from dehall.language.vocabulary import basic_colour
from dehall.language.words import nouns
from dehall.language.words.grammar import (
    ACTING,
    BOUNDS,
    COMPARING,
    EXACT,
    NUMBER_VALUES,
    PLACE_NOUNS,
    PREDICATES,
    SIDEWAYS,
    STAYING,
    WANTING,
)
from dehall.language.words.properties import LOOSE, MATERIALS, VISIBLE
from dehall.state import Attribute, Count, Element, Relation, Role, SceneGraph, SceneObject, Span

Bound = Literal["exactly", "at_least", "at_most"]
_NEVER_OBJECTS = nouns.ABSTRACT | nouns.PICTURES | nouns.REGIONS
_COME_IN_PAIRS = ("shoe", "boot", "sock", "glove", "sneaker", "sandal", "slipper", "mitten", "chopstick")


def is_thing(phrase: Phrase) -> bool:
    """Whether it names what a photo plainly has or lacks."""
    named = phrase.noun in nouns.THINGS or phrase.noun in nouns.SCENERY
    return named and (phrase.head.tag == "NOUN" or phrase.noun == "person")


def may_be_thing(phrase: Phrase) -> bool:
    """Whether it could be one, should the sentence treat it so."""
    return is_thing(phrase) or (phrase.head.tag == "NOUN" and phrase.noun not in _NEVER_OBJECTS)


def is_coloured(phrase: Phrase) -> bool:
    """Whether it is a setting or part that a colour makes worth checking: 'a red wall'."""
    return phrase.seeable and may_be_thing(phrase) and any(basic_colour(t.word) for t in phrase.adjectives)


def commits(part: Part | None, phrase: Phrase) -> bool:
    """Whether a part says that its noun is there, as 'like a dog' and 'a statue of a dog' do not."""
    if part is None or phrase.determiner.word in ("this", "these", "those"):
        return True
    if part.preposition == "of" and part.follows and part.follows.noun in nouns.DEPICTIONS:
        return False
    if part.preposition in COMPARING:
        return phrase.definite
    made = part.action == "make" and part.preposition in ("of", "from", "out of")
    wanted = part.action in WANTING and part.preposition in ("", "of")
    sought = part.preposition == "for" and (part.verb is not EDGE or not phrase.definite)
    return not (made or wanted or sought or part.preposition == "without")


@dataclass
class SceneBuilder:
    """Collects the elements of one question or text."""

    scene: SceneGraph = field(default_factory=SceneGraph)
    objects: dict[Phrase, SceneObject] = field(default_factory=dict)
    about: dict[Phrase, list[Element]] = field(default_factory=dict)
    """The attributes and relations of each phrase's object."""

    def thing(self, phrase: Phrase, role: Role, negated: bool = False) -> SceneObject:
        """The phrase's object, without its modifiers."""
        label = "person" if phrase.pronoun else phrase.label
        thing = SceneObject(
            id=f"o{len(self.scene.objects) + 1}", label=label, role=role, span=phrase.span, negated=negated
        )
        self.scene.objects.append(thing)
        self.objects[phrase] = thing
        return thing

    def modifiers(self, phrase: Phrase, role: Role) -> bool:
        """Add the attributes before the noun. True if they leave no word of the phrase unchecked."""
        words = [token for token in phrase.adjectives if token not in phrase.core]
        shown = [token for token in words if _shows(token, phrase, role) and not phrase.disjunctive]
        for token in shown:
            value = PLACE_NOUNS[token.word] if token.word in ("left", "right") else token.word
            self._attribute(phrase, value.removesuffix(" colored").removesuffix("-colored"), token.span, role)
        return len(shown) == len(words) and phrase.owner is None and set(phrase.nouns) <= set(phrase.core)

    def count(self, phrase: Phrase, role: Role, open_ended: bool = False) -> Count | None:
        """Add the number that the phrase gives, if any. Call it after the phrase's parts.

        Unless it is asked, 'two cups on the table' is checked as at least two cups, so that a doubtful relation
        cannot make a true number false. `open_ended` also allows for more.
        """
        given = _number(phrase)
        if given is None:
            return None
        value, bound, span = given
        if role == "asked":
            return self.tally(phrase, role, span=span, value=value, bound=bound)
        about = self.about.get(phrase, [])
        narrowed = any(isinstance(each, Relation) and self._is_landmark(each.object_id) for each in about)
        if (open_ended or narrowed) and bound == "exactly" and phrase.limit is EDGE and value > 1:
            bound = "at_least"
        self.about[phrase] = [
            each for each in about if each.span and phrase.start <= each.span[0] < phrase.end
        ]
        return self.tally(phrase, role, span=span, value=value, bound=bound)

    def _is_landmark(self, object_id: str) -> bool:
        return self.scene.objects[int(object_id[1:]) - 1].label in nouns.THINGS

    def tally(self, phrase: Phrase, role: Role, **fields: Any) -> Count:
        """Add a count, narrowed by all that is said of the phrase in the same role."""
        among = [each.id for each in self.about.get(phrase, []) if each.role == role and not each.negated]
        count = Count(
            id=f"n{len(self.scene.counts) + 1}",
            object_id=self.objects[phrase].id,
            role=role,
            among=among,
            **fields,
        )
        self.scene.counts.append(count)
        return count

    def part(self, part: Part, clause: Clause, role: Role, hosts: list[Phrase]) -> tuple[list[Element], bool]:
        """Add what a part says of its hosts. Also tells whether that is all it says."""
        added: list[Element] = []
        whole = bool(hosts)
        for host in hosts:
            if host not in self.objects or self.objects[host].negated:
                whole = False
                continue
            elements, covered = self._said_of(host, part, clause, role)
            for element in elements:
                element.negated = part.negated
            added += elements
            whole &= covered
        return added, whole

    def _said_of(self, host: Phrase, part: Part, clause: Clause, role: Role) -> tuple[list[Element], bool]:
        properties = _properties(part, clause)
        if properties:
            found: list[Element] = [self._attribute(host, value, span, role) for value, span in properties]
            whole = part.copular or part.action == "make"
            return found, whole and len(properties) >= len(part.adjectives)
        found = []
        links = _links(part, host)
        others = [other for other in part.nouns if other in self.objects and not self.objects[other].negated]
        for predicate, span in links:
            found += [self.relation(host, predicate, other, span, role) for other in others]
        whole = bool(found) and len(others) == len(part.nouns)
        if part.copular or any(span[0] == part.verb.start for _, span in links if found):
            return found, whole
        doing = conjugate(part.action, "ing") if part.verb.tag != "ED" or part.action == "seat" else ""
        intransitive = bool(part.prepositions) or not part.nouns
        if (
            doing in VISIBLE
            and intransitive
            and (host.animate or (role == "asked" and not part.nouns))
            and clause.wh is None
        ):
            found.append(self._attribute(host, doing, part.verb.span, role))
            return found, whole or not part.prepositions or all(noun.picture for noun in part.nouns)
        return found, whole and part.locating and not host.animate

    def _attribute(self, phrase: Phrase, value: str, span: Span, role: Role) -> Attribute:
        attribute = Attribute(
            id=f"a{len(self.scene.attributes) + 1}",
            object_id=self.objects[phrase].id,
            value=value,
            role=role,
            span=span,
        )
        self.scene.attributes.append(attribute)
        self.about.setdefault(phrase, []).append(attribute)
        return attribute

    def relation(self, host: Phrase, predicate: str, other: Phrase, span: Span, role: Role) -> Relation:
        relation = Relation(
            id=f"r{len(self.scene.relations) + 1}",
            subject_id=self.objects[host].id,
            predicate=predicate,
            object_id=self.objects[other].id,
            role=role,
            span=span,
        )
        self.scene.relations.append(relation)
        self.about.setdefault(host, []).append(relation)
        return relation


def _shows(token: Token, phrase: Phrase, role: Role) -> bool:
    """Whether an adjective before a noun claims something visible."""
    if token.word in ("left", "right"):
        return phrase.owner is None and phrase.determiner.word == "the" and phrase.noun not in nouns.PARTS
    if token.word in LOOSE and role != "asked":
        return False
    if basic_colour(token.word) and phrase.noun in nouns.PEOPLE:
        return token.word not in ("black", "white", "brown", "blond", "blonde")
    return _visible(token.word) and token.word not in ("on", "off")


def _visible(word: str) -> bool:
    return word in VISIBLE or bool(basic_colour(word.removesuffix(" colored").removesuffix("-colored")))


def _properties(part: Part, clause: Clause) -> list[tuple[str, Span]]:
    """The values that a part gives its host: 'is red', 'on the left', 'made of wood'."""
    if part.action == "make" and part.preposition in ("of", "from", "out of"):
        words = part.adjectives or [noun.head for noun in part.nouns]
        return [(token.word, token.span) for token in words if token.word in MATERIALS]
    if part.verb.tag == "ED" and not (part.nouns or part.prepositions or part.adjectives):
        return [(part.verb.word, part.verb.span)] if part.verb.word in VISIBLE else []
    if (
        part.preposition in ("on", "off")
        and not part.nouns
        and (part.copular or part.action in ("turn", "switch"))
    ):
        return [(token.word, token.span) for token in part.prepositions if clause.wh is None]
    if not part.locating and part.action not in ("paint", "color"):
        return []
    if not part.prepositions:
        bare = [noun.head for noun in part.nouns if noun.start == noun.head.start and noun.noun in MATERIALS]
        return [
            (PLACE_NOUNS.get(token.word, token.word), token.span)
            for token in part.adjectives + bare
            if _visible(token.word) or token.word in ("left", "right")
        ]
    if part.preposition in SIDEWAYS and part.nouns and part.nouns[0].picture:
        sides = [(token, "left" if "left" in token.word else "right") for token in part.prepositions]
        return [(PLACE_NOUNS[side], token.span) for token, side in sides]
    return _places(part, clause) if part.preposition in ("on", "at", "in", "to", "towards", "toward") else []


def _places(part: Part, clause: Clause) -> list[tuple[str, Span]]:
    """'At the top', 'in the lower left corner of the image', but not 'at the top of the stairs'."""
    found = []
    for noun in part.nouns:
        wholes = [
            other
            for each in clause.parts
            if each.follows is noun
            for other in each.nouns
            if each.preposition == "of"
        ]
        if (
            noun.noun in nouns.REGIONS
            and noun.determiner.word in ("the", "")
            and all(w.picture for w in wholes)
        ):
            span = (part.prepositions[0].start if noun is part.nouns[0] else noun.start), noun.end
            words = [word for token in noun.adjectives + noun.nouns for word in token.word.split("-")]
            found += [(PLACE_NOUNS[word], span) for word in words if word in PLACE_NOUNS]
    return found


def _links(part: Part, host: Phrase) -> list[tuple[str, Span]]:
    """The predicates by which a part ties its host to its nouns."""
    if not part.nouns or (part.verb.tag == "ED" and part.preposition == "by"):
        return []
    worn = host.noun in nouns.PEOPLE and all(noun.noun in nouns.CLOTHES for noun in part.nouns)
    if worn and (part.preposition == "in" or (part.action == "have" and not part.prepositions)):
        return [("wearing", (part.prepositions or [part.verb])[0].span)]
    doing = conjugate(part.action, "ing") if part.verb.tag != "ED" or part.verb.entry.usual == "VBD" else ""
    if not part.prepositions:
        return [(doing, part.verb.span)] if doing and part.action in ACTING else []
    if part.action == "look" and part.preposition == "at":
        return [("looking at", (part.verb.start, part.prepositions[0].end))]
    on_surface = part.preposition.startswith("on") and "side" in part.preposition
    if not part.locating or (on_surface and part.nouns[0].noun in nouns.SURFACES | nouns.SCENERY):
        return []
    if part.predicate in ("on", "in") and part.nouns[0].measure is not EDGE:
        return []
    if part.predicate in ("on", "in") and host.animate and doing and part.action in STAYING - {"do", "play"}:
        return [(f"{doing} {part.predicate}", (part.verb.start, part.prepositions[0].end))]
    return [(PREDICATES[token.word], token.span) for token in part.prepositions if token.word in PREDICATES]


def _number(phrase: Phrase) -> tuple[int, Bound, Span] | None:
    number, limit = phrase.number, phrase.limit.word
    if number is EDGE:
        if phrase.determiner.word == "both" and phrase.plural:
            return 2, "at_least", phrase.determiner.span
        pairs = phrase.noun in nouns.ALWAYS_PLURAL or phrase.noun in _COME_IN_PAIRS
        if phrase.measure.word in ("pair", "couple") and phrase.plural and not pairs:
            return 2, "at_least" if phrase.measure.word == "couple" else "exactly", phrase.measure.span
        return None
    value = (
        int(number.word)
        if number.word.isdecimal() and len(number.word) < 4
        else NUMBER_VALUES.get(number.word)
    )
    singular = not phrase.plural and phrase.noun not in nouns.SAME_IN_PLURAL
    all_of_them = phrase.measure.word in ("", "total", "group", "herd") or phrase.definite
    if not value or not all_of_them or (singular and value > 1 and limit not in BOUNDS):
        return None
    if limit in BOUNDS:
        bound, step = BOUNDS[limit]
        return value + step, "at_least" if bound == "at_least" else "at_most", number.span
    if (limit and limit not in EXACT) or (number.word == "one" and not limit):
        return None
    return value, "exactly", number.span
