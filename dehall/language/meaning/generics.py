"""Tell what is said of the world at large, or only supposed, from what is said of the photo."""

from dehall.language.meaning.elements import is_thing
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Clause, Part, Sentence, with_owners
from dehall.language.wording import is_mass
from dehall.language.words.grammar import GENERAL, STAYING, SUPPOSING
from dehall.language.words.nouns import EXPANSES, KINDS, PEOPLE, REGIONS, SCENERY

_MEANWHILE = ("as", "while", "when", "where")
_ALL_AROUND = SCENERY | EXPANSES | {"rain", "fog", "mist", "sunlight"}
_HERE = ("background", "foreground", "left", "right")
_DEICTIC = ("i", "you", "we", "this", "that")


def is_supposed(clause: Clause) -> bool:
    """'If a dog came in', 'imagine a dog'."""
    command = clause.parts[0].action if clause.parts and not clause.subject else ""
    return (
        bool(SUPPOSING.intersection((clause.opener.word, clause.under, command)))
        or clause.opener.word == "whether"
    )


def is_general(clause: Clause, sentence: Sentence) -> bool:
    """Whether a clause is about a kind of thing or a named thing, and not about this photo."""
    if not clause.subject or not clause.predicates or clause.existential or clause.opener.word in _MEANWHILE:
        return False
    subject, verb = clause.subject[0], clause.predicates[0]
    phrases = [phrase for phrase, _ in clause.phrases()]
    here = any(phrase.picture or phrase.noun in _HERE for phrase in phrases)
    if here or is_supposed(clause) or verb.verb.tag == "ING" or verb.idle or subject.noun in _DEICTIC:
        return False
    placed = any(
        part.locating and part.prepositions and any(map(is_thing, part.nouns)) for part in clause.parts
    )
    end = next(
        (part.start for part in clause.parts if is_aside(part) and part.start > verb.start), clause.end
    )
    if any(map(is_worldly, sentence.between(verb.start, end))):
        depicted = subject.seeable and subject.determiner is not EDGE and (placed or verb.action in STAYING)
        return not depicted and (subject.seeable or subject.head.tag == "NAME" or not subject.definite)
    named = any(phrase.head.tag == "NAME" for phrase in with_owners(subject))
    if named and subject.determiner.word not in ("a", "an"):
        return not placed
    if subject.determiner.word in ("all", "most") or _is_bare(subject):
        pointed = any(p.determiner is not EDGE and (p.seeable or p.noun in REGIONS) for p in phrases[1:])
        measured = any(token.is_figure for token in sentence.between(clause.start, clause.end))
        pointed |= subject.noun in _ALL_AROUND and not measured  # "Snow covers everything."
        return not (pointed or placed or subject.definite or (verb.copular and verb.verb is not EDGE))
    if subject.determiner.word in ("a", "an") and verb.supposed:
        return verb.auxiliaries[0].word == "can"
    being = verb.verb is EDGE and any(token.tag == "BE" for token in verb.auxiliaries)
    defines = being and not verb.prepositions and bool(verb.nouns) and not subject.pronoun
    return defines and (verb.nouns[0].measure.entry.noun in KINDS or subject.determiner.word in ("a", "an"))


def is_worldly(token: Token) -> bool:
    """Whether a word, such as 'native' or '1920', marks a general fact."""
    year = token.word.isdecimal() and len(token.word) == 4
    return year or token.word in GENERAL or token.entry.noun in GENERAL


def _is_bare(subject: Phrase) -> bool:
    """'Zebras' or 'water', but not the 'dog' or 'children' of a terse caption."""
    pointing = any(token.word in ("other", "different") for token in subject.adjectives)
    terse = subject.noun in PEOPLE or (is_thing(subject) and not (subject.plural or is_mass(subject.noun)))
    return _is_unspecific(subject) and not (pointing or terse)


def is_aside(part: Part) -> bool:
    """', which lives in Africa', ', a breed from Canada'."""
    return (
        part.kind in ("relative", "complement")
        and bool(part.lead)
        and part.lead[-1].word == ","
        and part.follows is not None
    )


def is_habit(clause: Clause) -> bool:
    """'Does the giraffe eat carrots?' asks what it does in general."""
    verbs = [
        part for part in clause.predicates if part.action not in ("wear", "have", "hold") and not part.showing
    ]
    kinds = [noun for part in verbs if not part.prepositions for noun in part.nouns]
    return clause.operator.word in ("do", "does") and any(map(_is_unspecific, kinds))


def _is_unspecific(phrase: Phrase) -> bool:
    return phrase.head.tag == "NOUN" and phrase.start == phrase.first_word.start and not phrase.owner
