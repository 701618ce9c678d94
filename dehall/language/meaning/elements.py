"""Turn noun phrases and parts into the elements of a scene graph."""

from dataclasses import dataclass, field
from typing import Any

from dehall.language.lexicon import conjugate, is_visible
from dehall.language.meaning import senses
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE
from dehall.language.syntax.tree import Clause, Part
from dehall.language.vocabulary import basic_colour
from dehall.language.words import nouns
from dehall.language.words.grammar import (
    COMPARING,
    DIRECTIONS,
    WANTING,
)
from dehall.language.words.properties import PICKING, VISIBLE
from dehall.state import Attribute, Count, Element, Relation, Role, SceneGraph, SceneObject, Span

_NEVER_OBJECTS = nouns.ABSTRACT | nouns.PICTURES | nouns.REGIONS
_BY_BOXES = set(DIRECTIONS) - {"over", "under"}
"""Those two are as often figures of speech."""


def is_thing(phrase: Phrase) -> bool:
    """Whether it names what a photo plainly has or lacks."""
    named = phrase.noun in nouns.THINGS or phrase.noun in nouns.SCENERY
    return named and (phrase.head.tag == "NOUN" or phrase.noun == "person" or phrase.like is not None)


def is_visible_thing(phrase: Phrase) -> bool:
    """Whether it is a thing, or has any other noun whose usual sense is something to see."""
    return is_thing(phrase) or (is_visible(phrase.noun) and (phrase.head.tag == "NOUN" or bool(phrase.like)))


def may_be_thing(phrase: Phrase) -> bool:
    """Whether it could be one, should the sentence treat it so."""
    return is_thing(phrase) or (phrase.head.tag == "NOUN" and phrase.noun not in _NEVER_OBJECTS)


def is_coloured(phrase: Phrase) -> bool:
    """Whether it is a setting or part that a colour makes worth checking: 'a red wall'."""
    return phrase.seeable and may_be_thing(phrase) and any(basic_colour(t.word) for t in phrase.adjectives)


def placed(part: Part, hosts: list[Phrase]) -> list[Phrase]:
    """Whatever lies left of or above something is a thing, though no list has it: 'the mound'."""
    both = [*hosts, *part.nouns] if part.predicate in _BY_BOXES and part.copular and not part.supposed else []
    return both if all(is_thing(e) or (may_be_thing(e) and e.determiner.word == "the") for e in both) else []


def is_capped(phrase: Phrase) -> bool:
    """'At most two cats' and 'fewer than three cats' allow for none."""
    given = senses.number_of(phrase)
    return given is not None and given[1] == "at_most" and not phrase.definite


def commits(part: Part | None, phrase: Phrase) -> bool:
    """Whether a part says that its noun is there, as 'like a dog' and 'a statue of a dog' do not."""
    if part is None or phrase.determiner.word in ("this", "these", "those"):
        return True
    if part.preposition == "of" and part.follows and part.follows.noun in nouns.DEPICTIONS:
        return phrase.definite and not is_thing(part.follows)
    if part.preposition in COMPARING:
        return phrase.definite
    made = part.action == "make" and part.preposition in ("of", "from", "out of") and not phrase.definite
    wanted = part.action in WANTING and part.preposition in ("", "of")
    sought = part.preposition == "for" and (part.verb is not EDGE or not phrase.definite)
    return not (made or wanted or sought or part.preposition == "without")


def _is_another(phrase: Phrase, earlier: Phrase) -> bool:
    """'The other bus', 'a second one', and the later bus in 'one bus is red and one bus is blue'."""
    said = {token.word for token in (phrase.determiner, phrase.number, *phrase.adjectives, phrase.head)}
    in_turn = all(
        "one" in (each.number.word, each.head.word) and not each.definite for each in (phrase, earlier)
    )
    return in_turn or not said.isdisjoint(("other", "another", "second", "third"))


@dataclass
class SceneBuilder:
    """Collects the elements of one question or text."""

    scene: SceneGraph = field(default_factory=SceneGraph)
    objects: dict[Phrase, SceneObject] = field(default_factory=dict)
    about: dict[Phrase, list[Element]] = field(default_factory=dict)
    """The attributes and relations of each phrase's object."""
    _latest: dict[str, Phrase] = field(default_factory=dict)
    """The last single thing with each label."""

    def thing(self, phrase: Phrase, role: Role, negated: bool = False) -> SceneObject:
        """The phrase's object, without its modifiers."""
        label = "person" if phrase.pronoun else phrase.label
        thing = SceneObject(
            id=f"o{len(self.scene.objects) + 1}", label=label, role=role, span=phrase.span, negated=negated
        )
        if not phrase.plural:
            if label in self._latest and _is_another(phrase, self._latest[label]):
                thing.other_than = [self.objects[self._latest[label]].id]
            self._latest[label] = phrase
        self.scene.objects.append(thing)
        self.objects[phrase] = thing
        return thing

    def modifiers(self, phrase: Phrase, role: Role) -> bool:
        """Add the attributes before the noun. True if they leave no word of the phrase unchecked."""
        words = [token for token in phrase.adjectives if token not in phrase.core or phrase.like]
        words = [token for token in words if not (token.word == "other" and self.objects[phrase].other_than)]
        shown = [token for token in words if senses.shows(token, phrase, role) and not phrase.disjunctive]
        for token in shown:
            value = PICKING.get(token.word, token.word)
            self.attribute(phrase, value.removesuffix(" colored").removesuffix("-colored"), token.span, role)
        return len(shown) == len(words) and phrase.owner is None and set(phrase.nouns) <= set(phrase.core)

    def count(self, phrase: Phrase, role: Role, open_ended: bool = False) -> Count | None:
        """Add the number that the phrase gives, if any. Call it after the phrase's parts.

        Unless it is asked, 'two cups on the table' is checked as at least two cups, so that a doubtful
        relation cannot make a true number false. `open_ended` also allows for more.
        """
        given = senses.number_of(phrase)
        if given is None:
            return None if role == "asked" else self._count_up_to(phrase, role)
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

    def _count_up_to(self, phrase: Phrase, role: Role) -> Count | None:
        """'The second cat' needs two cats. If the words name the first, that one is checked instead."""
        thing, ordinal = self.objects[phrase], senses.ordinal_of(phrase)
        if ordinal is None or any(
            each.label == thing.label and each is not thing for each in self.scene.objects
        ):
            return None
        count = self.tally(phrase, role, value=ordinal[0], bound="at_least", span=ordinal[1])
        count.among = []
        return count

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
        properties = senses.properties(part, clause)
        if properties:
            found: list[Element] = [self.attribute(host, value, span, role) for value, span in properties]
            whole = part.copular or part.action == "make" or properties[0][1] == part.verb.span
            return found, whole and len(properties) >= len(part.adjectives)
        found = []
        links = senses.links(part, host, role)
        others = [other for other in part.nouns if other in self.objects and not self.objects[other].negated]
        for predicate, span in links:
            found += [self.relation(host, predicate, other, span, role) for other in others]
        whole = bool(found) and len(others) == len(part.nouns)
        placing = part.action == "appear" or (
            role == "asked" and part.verb.tag == "VERB" and part.action in ("sit", "lie", "stand")
        )
        if (
            part.copular
            or (placing and found)
            or any(span[0] == part.verb.start for _, span in links if found)
        ):
            return found, whole
        doing = conjugate(part.action, "ing") if part.verb.tag != "ED" or part.action == "seat" else ""
        intransitive = bool(part.prepositions) or not part.nouns
        if (
            doing in VISIBLE
            and intransitive
            and (host.animate or (role == "asked" and not part.nouns))
            and clause.wh is None
        ):
            found.append(self.attribute(host, doing, part.verb.span, role))
            return found, whole or not part.prepositions or all(noun.picture for noun in part.nouns)
        return found, whole and part.locating and not host.animate

    def attribute(self, phrase: Phrase, value: str, span: Span, role: Role) -> Attribute:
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
