"""What one clause of a text says is in the photo, or is not."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product

from dehall.language.lexicon import is_word
from dehall.language.meaning.actions import add_action
from dehall.language.meaning.antecedents import is_denied
from dehall.language.meaning.denials import denied_parts, denies_itself
from dehall.language.meaning.elements import (
    SceneBuilder,
    commits,
    is_capped,
    is_coloured,
    is_thing,
    is_visible_thing,
    placed,
)
from dehall.language.meaning.offstage import is_offstage
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Clause, Part, with_owners
from dehall.language.words.discourse import DENIALS, HEDGES
from dehall.language.words.nouns import CLOTHES, PEOPLE
from dehall.state import Span, Verdict

_SUBJECTS = ("he", "she", "it", "they")


@dataclass
class TextBuilder(SceneBuilder):
    """Collects the elements of a text, clause by clause."""

    presence: Mapping[str, Verdict] = field(kw_only=True)
    depends_on: list[str] = field(default_factory=list)
    """The labels that were looked up in `presence`."""
    moot: list[Span] = field(default_factory=list)
    """Words that need no element: a denial that an element carries, or 'on the sofa' if there is no cat."""

    def state(self, clause: Clause, said: list[Token], meant: dict[Phrase, Phrase]) -> bool:
        """Add all that a clause says. `said` is its tokens. False if it denies or limits a thing, unread."""
        hedged = any(token.word in HEDGES for token in said)
        mentioned: list[Phrase] = []
        read = True
        if any(each.measure.word in ("none", "neither") for each in clause.subject):
            clause = replace(clause, parts=[])  # What "none of the men" do is not said to be there.
        denied = denied_parts(clause)
        for outer, part in clause.phrases():
            if outer.noun in _SUBJECTS and part is None and meant.get(outer) in self.objects:
                self.objects[outer] = self.objects[meant[outer]]
            options = [] if hedged else _options(part, clause)
            for phrase in with_owners(outer):
                if not _is_spoken_of(phrase, outer, part, clause):
                    continue
                if _denies(phrase, part, clause) or is_capped(phrase):
                    read &= not _is_checked(phrase) or self._without_presuming(phrase, part, clause)
                elif part in denied and not phrase.definite:
                    continue
                elif _is_shown(phrase, clause) and _asserts(phrase, part, clause):
                    left = self._likeliest(options) if phrase in options else [phrase]
                    if phrase not in left:
                        self.moot.append((phrase.start, phrase.end))
                        continue
                    self.thing(phrase, "stated")
                    if left == [phrase]:
                        self.modifiers(phrase, "stated")
                        mentioned.append(phrase)
        for part in clause.parts:
            if part not in denied or denies_itself(part, clause):
                self._state_part(part, clause, said)
        for phrase in mentioned:
            whole = clause.existential or phrase.definite or phrase.tallied or phrase.measure.word == "total"
            more = (phrase.noun in PEOPLE and not whole) or _has_fellows(phrase, clause)
            if not self.count(phrase, "stated", open_ended=more) and _is_just_one(phrase, clause):
                self.tally(phrase, "stated", value=1, span=phrase.number.span)
        return read

    def _is_there(self, phrase: Phrase) -> Verdict:
        self.depends_on.append(phrase.label)
        return self.presence.get(phrase.label, "unknown")

    def _likeliest(self, options: list[Phrase]) -> list[Phrase]:
        """The sides of an 'or' that it stands or falls by: it is false only if all are."""
        verdicts = {each: self._is_there(each) if _is_checked(each) else "unknown" for each in options}
        best = min(verdicts.values(), key=("supported", "unknown", "contradicted").index)
        return [each for each in options if verdicts[each] == best]

    def _without_presuming(self, phrase: Phrase, part: Part | None, clause: Clause) -> bool:
        """Read 'not holding a cat' or 'at most two cats', which hold if there is no cat. False if unread."""
        denied = _denies(phrase, part, clause)
        if (denied and _denies_outright(phrase, part, clause)) or self._is_there(phrase) == "contradicted":
            self.thing(phrase, "stated", negated=True)
            own = [each for each in clause.parts if each is part or phrase in each.hosts]
            self.moot += [(phrase.start, phrase.end), phrase.determiner.span, clause.denial.span]
            self.moot += [(each.start, each.end) for each in own if each is not part or not each.nouns[1:]]
            self.moot += [span for each in own for span in (*_denying(each), each.denial.span)]
            self.moot += [token.span for token in clause.skipped if token.word in DENIALS]
            return True
        if self._is_there(phrase) != "supported":
            return False
        if not denied and _is_unqualified(phrase, part, clause):
            self.thing(phrase, "stated")
            return self.count(phrase, "stated") is not None
        if part and _is_plain(phrase) and (part.negated or _goes_without(part)):
            self.thing(phrase, "stated")
            return True
        return False

    def _state_part(self, part: Part, clause: Clause, said: list[Token]) -> None:
        """Add what a part says, unless it is one side of an 'or' or denies several things at once."""
        things = [self.objects[noun] for noun in part.nouns if noun in self.objects]
        hosts = [host for host in part.hosts if host in self.objects and not self.objects[host].negated]
        if part.supposed or (things and all(thing.negated for thing in things)):
            return
        if _goes_without(part):
            worn = [noun for noun in part.nouns if noun in self.objects and not self.objects[noun].negated]
            for host, noun in product(hosts, worn):
                self.relation(host, "wearing", noun, part.prepositions[0].span, "stated").negated = True
            return
        guessed = clause.is_option(part) or (clause.disjunctive and bool(set(hosts) & set(clause.subject)))
        if not guessed and (not part.negated or self._says_one_thing(part, clause, hosts)):
            added, _ = self.part(part, clause, "stated", part.hosts)
            self.moot += [part.denial.span] if added else []
            if not any(each.span and each.span[0] == part.verb.start for each in added):
                add_action(self, part, hosts, clause, said)

    def _says_one_thing(self, part: Part, clause: Clause, hosts: list[Phrase]) -> bool:
        """'Not standing near the car' denies neither the standing nor the nearness alone."""
        elements, whole = SceneBuilder(objects=self.objects).part(part, clause, "stated", hosts)
        return whole and len(elements) == len(hosts)


def _denying(part: Part) -> list[Span]:
    """The words of a part before its nouns: 'is not holding', 'without'."""
    return [(part.start, part.nouns[0].start)] if part.nouns else []


def _is_just_one(phrase: Phrase, clause: Clause) -> bool:
    """'There is one dog' gives a number, though 'one dog is asleep' allows for others."""
    alone = clause.existential and phrase in clause.subject and all(part.idle for part in clause.parts)
    return alone and phrase.number.word == "one" and phrase.limit is EDGE and not _has_fellows(phrase, clause)


def _has_fellows(phrase: Phrase, clause: Clause) -> bool:
    """'Two dogs on the grass and a third one on the porch'."""
    alike = (other for other, _ in clause.phrases() if other.noun in (phrase.noun, "one"))
    return any(
        other is not phrase and {other.determiner.word, other.head.word} & {"a", "an", "another"}
        for other in alike
    )


def _is_checked(phrase: Phrase) -> bool:
    counted = phrase.seeable and phrase.plural and phrase.number is not EDGE
    return is_visible_thing(phrase) or is_coloured(phrase) or counted


def _is_shown(phrase: Phrase, clause: Clause) -> bool:
    """Whether it is checked wherever it stands, or because of where it stands."""
    pairs = (placed(each, each.hosts) for each in clause.predicates)
    by_a_thing = any(phrase in pair and any(map(is_thing, pair)) for pair in pairs)
    return _is_checked(phrase) or by_a_thing or _is_new(phrase, clause)


def _is_new(phrase: Phrase, clause: Clause) -> bool:
    """Whether 'there is' presents a thing that no dictionary has. It is looked for, yet stays unread."""
    unknown = phrase.head.tag == "NOUN" and phrase.noun.isalpha() and not is_word(phrase.head.word)
    return unknown and clause.existential and phrase in clause.subject and phrase.start < phrase.head.start


def _is_absent(phrase: Phrase, clause: Clause) -> bool:
    """'The owner is not visible.'"""
    return phrase in clause.subject and any(each.negated and each.idle for each in clause.predicates)


def _is_plain(phrase: Phrase) -> bool:
    return not phrase.adjectives and phrase.number is EDGE


def _is_spoken_of(phrase: Phrase, outer: Phrase, part: Part | None, clause: Clause) -> bool:
    """Whether the words bear on its being there, as 'like a dog' and 'the dog's owner is unseen' do not."""
    if (
        phrase.wh
        or is_offstage(phrase, outer, part, clause)
        or (phrase is not outer and _is_absent(outer, clause))
    ):
        return False
    preposition = part.preposition if part else ""
    return preposition == "without" or (preposition == "for" and phrase.definite) or commits(part, phrase)


def _goes_without(part: Part) -> bool:
    """'A man without a hat'."""
    worn = all(noun.noun in CLOTHES for noun in part.nouns) and all(host.animate for host in part.hosts)
    return part.preposition == "without" and not part.negated and bool(part.nouns) and worn


def _options(part: Part | None, clause: Clause) -> list[Phrase]:
    """The phrases that an 'or' joins in this place."""
    if part is None:
        return clause.subject if clause.disjunctive else []
    return part.nouns if part.disjunctive else []


def _denies(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    group = part.nouns if part else clause.subject
    if any(is_denied(each, clause) for each in [phrase, *group[:1]]):
        return True
    if part is None:
        return _is_absent(phrase, clause)
    return part.preposition == "without" or (part.negated and not phrase.definite)


def _denies_outright(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    return phrase.number is EDGE and _is_unqualified(phrase, part, clause)


def _is_unqualified(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    """Whether it speaks of all there are, and not just those that are red or on the sofa."""
    seen = part is not None and part.showing and not any(map(is_thing, clause.subject))
    rest = [each for each in clause.parts if each is not part and not each.lead]
    return (part is None or seen) and not phrase.adjectives and all(each.idle for each in rest)


def _asserts(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    """Whether it is said or guessed to be there, and is not what would or will be."""
    last = (part.nouns if part else clause.subject or [phrase])[-1]
    either = part.disjunctive if part else clause.disjunctive
    if either and last is not phrase and last.core[1:] and last.start == last.span[0] and not is_thing(last):
        return False  # 'A train or bus station'.
    unreal = clause.operator.word in ("would", "will") or (part is not None and part.kind == "infinitive")
    verbs = [each for each in clause.predicates if part is None or each.start <= part.start]
    unreal |= any(each.supposed for each in [*verbs, *filter(None, [part])])
    return phrase.definite or not unreal
