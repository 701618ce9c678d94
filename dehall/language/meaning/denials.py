"""How far a denial reaches in its clause."""

from dehall.language.meaning.antecedents import is_denied
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE
from dehall.language.syntax.tree import Clause, Part
from dehall.language.words import words

_NO_ONE = words("none neither nobody nothing")
_EXCEPTING = words("but except besides apart_from aside_from")


def denied_parts(clause: Clause) -> list[Part]:
    """The parts that a denial covers: all after 'no one', and both in 'is not sitting | near a tree'."""
    found: list[Part] = []
    opening = clause.parts[0] if clause.parts and not clause.subject else None
    not_one = opening is not None and opening.negated and opening.kind == "complement"
    of_subject = covered = not_one or any(_is_none(each, clause) for each in clause.subject)
    for part in clause.parts:
        joiners = {token.word for token in part.lead}
        if not _EXCEPTING.isdisjoint([*joiners, part.preposition]):
            of_subject = covered = False
        elif part.kind == "finite" or (joiners and joiners.isdisjoint(("or", "nor"))):
            covered = of_subject and bool(clause.predicates)
        elif part.kind == "participle" and found and part.hosts == found[-1].hosts and not found[-1].negated:
            covered &= of_subject  # "A man wearing no shirt | riding a horse" rides one.
        covered |= denies_itself(part, clause) and (part.negated or part.preposition != "with")
        if covered:
            found.append(part)
    return found


def denies_itself(part: Part, clause: Clause) -> bool:
    """'Is not red', 'wears no hat'."""
    return part.negated or any(_is_none(each, clause) for each in part.nouns)


def _is_none(phrase: Phrase, clause: Clause) -> bool:
    return (
        is_denied(phrase, clause)
        or phrase.measure.word in _NO_ONE
        or (phrase.head.word in _NO_ONE and phrase.determiner is EDGE)
    )
