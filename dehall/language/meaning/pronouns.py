"""Put nouns in the place of the pronouns by which a question points back within itself."""

from itertools import pairwise

from dehall.language.meaning.antecedents import agrees
from dehall.language.meaning.asking import Move
from dehall.language.meaning.elements import is_thing, may_be_thing
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause
from dehall.language.words.grammar import WANTING


def spell_out(found: list[Move]) -> None:
    """Edit the clauses in place."""
    _name_the_sought(found)
    for before, move in zip([None, *found], found, strict=False):
        if move.mood == "yes_no":
            _name_the_landmark(move.clause)
            if before and before.mood == "statement" and not before.clause.subject:
                _name(move.clause.subject, [phrase for phrase, _ in before.clause.phrases()])


def _name_the_sought(found: list[Move]) -> None:
    """Put the cat in the place of 'one' in "I'm looking for a cat. Is there one?"."""
    sought: list[Phrase] = []
    for move in found:
        clause = move.clause
        if move.mood == "statement":
            wanted = [
                part.nouns for part in clause.parts if part.preposition == "for" or part.action in WANTING
            ]
            sought = [noun for nouns in wanted for noun in nouns if may_be_thing(noun) and not noun.definite]
        elif move.mood == "yes_no" and len(sought) == 1:
            for group in [clause.subject, *(part.nouns for part in clause.parts if part.showing)]:
                if [(each.noun, each.pronoun) for each in group] in ([("one", True)], [("any", True)]):
                    group[:] = sought


def _name_the_landmark(clause: Clause) -> None:
    """'Is the cat left of the dog or right of it?', 'does the bed have a lamp above it?'"""
    placed = [part for part in clause.parts if part.predicate and not part.idle]
    for before, part in pairwise(placed):
        if any(token.word == "or" for token in part.lead):
            _name(part.nouns, before.nouns)
    had = clause.parts[0].nouns if clause.parts and clause.parts[0].action == "have" else []
    if len(had) == len(placed) == 1 and placed[0].follows in had and _name(placed[0].nouns, clause.subject):
        # It now reads as "is there a lamp above the bed?".
        clause.subject, clause.existential, placed[0].hosts = had, True, had
        del clause.parts[0]


def _name(group: list[Phrase], earlier: list[Phrase]) -> bool:
    """Replace a lone pronoun, if just one earlier thing can be meant."""
    things = [each for each in earlier if is_thing(each) and each.definite]
    pronouns = [each.noun for each in group if each.noun in ("it", "they", "them", "him", "her")]
    if named := len(group) == len(pronouns) == len(things) == 1 and agrees(pronouns[0], things[0]):
        group[:] = things
    return named
