"""Nouns that name a thing without putting it in the photo."""

from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause, Part
from dehall.language.words.nouns import ANIMALS, PARTS, THINGS

_KIN = ("baby", "mother", "father", "adult", "mom", "youngster")
_PETS = ("dog", "cat", "puppy", "kitten", "pet")
_PRINTS = ("picture", "photo", "photograph", "image")


def is_offstage(phrase: Phrase, outer: Phrase, part: Part | None, clause: Clause) -> bool:
    """`outer` is the phrase itself, or that of which it is the owner."""
    return (
        _only_classifies(phrase, outer)
        or _has_another_sense(phrase, part, clause)
        or _is_depicted(part, clause)
        or _is_anonymous(phrase, outer, clause)
        or _holds_the_camera(phrase, clause)
    )


def _only_classifies(phrase: Phrase, outer: Phrase) -> bool:
    """A catcher's mitt needs no catcher, though a zebra's face needs a zebra."""
    return phrase is not outer and phrase.determiner.word in ("a", "an") and outer.noun not in PARTS


def _has_another_sense(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    """The mother of a zebra is no person, and a train's cars are no cars."""
    if phrase.label in _KIN:
        return any(other.noun in ANIMALS and other.noun not in _PETS for other, _ in clause.phrases())
    if part is None or phrase.label != "car":
        return False
    wholes = [part.follows] if part.preposition in ("with", "of") else part.hosts if part.showing else []
    return any(whole and whole.noun == "train" for whole in wholes)


def _is_depicted(part: Part | None, clause: Clause) -> bool:
    """'A mug with a picture of a cow', but not 'this is a picture of a cow'."""
    if part is None or part.preposition != "of" or part.follows is None or part.follows.definite:
        return False
    taken = any(each.action == "take" for each in clause.parts)
    return part.follows.noun in _PRINTS and not taken and any(each.noun in THINGS for each in clause.subject)


def _is_anonymous(phrase: Phrase, outer: Phrase, clause: Clause) -> bool:
    """'Someone's shoes', 'someone left a bag'."""
    past = any(part.verb.tag == "ED" and not part.auxiliaries for part in clause.parts[:1])
    someone = phrase.pronoun and phrase.noun == "person"
    return someone and (phrase is not outer or (past and phrase in clause.subject))


def _holds_the_camera(phrase: Phrase, clause: Clause) -> bool:
    """'The person behind the camera', 'the man who took this photo'."""
    own = (part for part in clause.parts if part.follows is phrase and part.kind != "finite")
    return any(
        (part.preposition == "behind" and noun.noun == "camera")
        or (part.action == "take" and noun.picture and noun.definite)
        for part in own
        for noun in part.nouns
    )
