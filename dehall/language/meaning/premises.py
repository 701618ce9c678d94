"""What a question takes for granted."""

from dataclasses import dataclass, field

from dehall.language.meaning.antecedents import is_denied
from dehall.language.meaning.asking import Move
from dehall.language.meaning.elements import (
    SceneBuilder,
    commits,
    is_capped,
    is_coloured,
    is_thing,
    may_be_thing,
)
from dehall.language.meaning.generics import is_general, is_supposed
from dehall.language.meaning.offstage import is_offstage
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause, Part, with_owners
from dehall.language.words.classes import GROUPS
from dehall.language.words.nouns import KINDS, OFTEN_UNSEEN


@dataclass
class QuestionBuilder(SceneBuilder):
    """Collects the elements of a question, clause by clause."""

    unreal: set[str] = field(default_factory=set)
    """Nouns that were only supposed or asked about, so that a later 'the dog' presumes nothing."""

    def presume_things(self, move: Move, focus: list[Phrase]) -> None:
        """Add the objects that a clause presumes. Those in `focus` count as visible, whatever they are."""
        for outer, part in move.clause.phrases():
            for phrase in with_owners(outer):
                visible = (
                    is_thing(phrase) or is_coloured(phrase) or (phrase in focus and may_be_thing(phrase))
                )
                someone = phrase.noun in ("he", "she") and phrase in focus
                if phrase in self.objects or not (visible or someone) or phrase.noun in self.unreal:
                    continue
                if is_offstage(phrase, outer, part, move.clause):
                    continue
                if someone or _is_presumed(phrase, part, move):
                    self.thing(phrase, "presumed")
                    self.modifiers(phrase, "presumed")
                elif not phrase.wh and (is_supposed(move.clause) or move.mood == "yes_no"):
                    self.unreal.add(phrase.noun)

    def presume_parts(self, move: Move, parts: list[Part]) -> None:
        """Add what these parts say of presumed objects, and then the numbers of those objects."""
        clause = move.clause
        verbs = [part.start for part in clause.parts if part.kind == "finite" or part.verb.tag == "ED"]
        unreal_from = verbs[0] if verbs and (is_supposed(clause) or is_modal(clause)) else clause.end
        for part in parts:
            if not (clause.is_option(part) or part.supposed or part.start >= unreal_from):
                self.part(part, clause, "presumed", list(filter(self._presumes, part.hosts)))
        for phrase, _ in clause.phrases():
            if self._presumes(phrase):
                self.count(phrase, "presumed", open_ended=not phrase.definite and not clause.existential)

    def _presumes(self, phrase: Phrase) -> bool:
        return phrase in self.objects and self.objects[phrase].role == "presumed"


def is_modal(clause: Clause) -> bool:
    """'Could a bus fit', 'the dog would bark'."""
    modal = clause.operator.tag == "AUX" and clause.operator.word not in ("do", "does", "did")
    return modal or any(part.supposed for part in clause.predicates)


def _is_presumed(phrase: Phrase, part: Part | None, move: Move) -> bool:
    clause = move.clause
    if is_denied(phrase, clause) or is_capped(phrase) or not commits(part, phrase):
        return False
    if phrase.definite:
        return not _is_elsewhere(phrase, move)
    if is_supposed(clause) or is_modal(clause):
        return False
    if phrase.wh:
        return _is_identified(phrase, clause)
    if part is None:
        return not clause.disjunctive and _introduces_subject(move)
    if part.negated or part.disjunctive or part.kind == "infinitive":
        return False
    if move.mood == "statement" and _points_out(part, clause):
        return True
    describes = part.verb.tag == "ING" or (
        part.copular and bool(part.predicate or part.preposition == "with")
    )
    return describes and any(host.definite or host.noun in ("who", "he", "she") for host in part.hosts)


def _points_out(part: Part, clause: Clause) -> bool:
    """'The photo shows a dog', 'I noticed a dog', 'that is a dog'."""
    subject = [phrase.noun for phrase in clause.subject]
    if part.kind == "finite" and not (part.prepositions or clause.under or clause.opener.word):
        pointing = part.copular and subject in (["this"], ["that"])
        if pointing or (subject == ["i"] and part.action in ("notice", "spot")):
            return True
    return part.showing and part.action != "have"


def _is_identified(phrase: Phrase, clause: Clause) -> bool:
    """'What breed of dog is this?' presumes a dog, but 'what kind of animal is this?' leaves all open."""
    specific = phrase.measure.entry.noun in KINDS and phrase.noun not in GROUPS and not phrase.adjectives
    specific |= phrase.determiner.word == "whose"
    pointed = all(each is phrase or each.pronoun for each in clause.subject)
    placed = clause.subject == [phrase] and any(_is_here_and_now(part) for part in clause.predicates[:1])
    return specific and pointed and clause.finite and (placed or all(part.idle for part in clause.parts))


def _is_here_and_now(part: Part) -> bool:
    """'Is parked behind the horse' and 'is sitting on the sofa', but not 'lives in the sea'."""
    by_a_thing = any(noun.definite and is_thing(noun) for noun in part.nouns)
    return by_a_thing and part.locating and bool(part.predicate and part.auxiliaries) and not part.negated


def _is_elsewhere(phrase: Phrase, move: Move) -> bool:
    """Whether 'the' points outside the photo: 'the tallest animal in the world', 'the hat is missing'."""
    clause = move.clause
    own = [part for part in clause.parts if phrase in part.hosts]
    absent = any((part.action == "miss" and not part.nouns) or (part.negated and part.idle) for part in own)
    ranked = any(token.entry.usual == "JJS" for token in phrase.adjectives)
    worldly = ranked and any(other.noun in ("world", "earth") for other, _ in clause.phrases())
    private = phrase.determiner.word in ("my", "our", "your") and (
        move.mood == "statement" or is_modal(clause)
    )
    offstage = phrase.noun in OFTEN_UNSEEN and move.mood == "wh" and clause.operator.tag == "AUX"
    around = phrase.noun in ("house", "building") and any(
        phrase in clause.after_of(other) for other, _ in clause.phrases() if other.noun in ("room", "area")
    )
    unseen = phrase.determiner.word == "the" and (offstage or around)
    return absent or worldly or private or unseen


def _introduces_subject(move: Move) -> bool:
    """Whether an indefinite subject is said to be there: 'A dog is barking.', 'Why is there a dog?'"""
    clause = move.clause
    if move.mood == "statement":
        embedded = bool(clause.under) or clause.opener.word in ("that", "where", "when")
        said = clause.finite or move.sentence.tokens[-1].word == "!"
        return said and not embedded and not is_general(clause, move.sentence)
    happening = clause.existential or any(
        part.verb.tag == "ING" or part.predicate for part in clause.parts[:1]
    )
    return clause.opener.word == "why" and clause.operator.tag == "BE" and happening
