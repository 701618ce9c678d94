"""Nouns that name a thing without putting it in the photo."""

from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause, Part
from dehall.language.words.grammar import PRESENT
from dehall.language.words.nouns import ANIMALS, PARTS, THINGS
from dehall.language.words.objects import TRANSPORT
from dehall.language.words.properties import VISIBLE

_KIN = ("baby", "mother", "father", "adult", "mom", "youngster")
_PETS = ("dog", "cat", "puppy", "kitten", "pet")
_AT_HOME_PLATE = ("batter", "catcher", "umpire", "player", "bat")
_TRAINS = ("train", "train engine", "locomotive")
_PRINTS = ("picture", "photo", "photograph", "image")


def is_offstage(phrase: Phrase, outer: Phrase, part: Part | None, clause: Clause) -> bool:
    """`outer` is the phrase itself, or that of which it is the owner."""
    return (
        _only_classifies(phrase, outer)
        or _has_another_sense(phrase, part, clause)
        or _is_depicted(part, clause)
        or _is_anonymous(phrase, outer, clause)
        or _holds_the_camera(phrase, clause)
        or _is_yet_to_come(phrase, part, clause)
        or _is_a_kind(phrase, part, clause)
    )


def _is_a_kind(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    """'Allergic to dogs' and 'good with children', but not 'full of apples'."""
    if part is None or part.preposition not in ("to", "of", "with", "around") or part.lead or part.follows:
        return False
    before = clause.parts[: clause.parts.index(part)][-1:]
    unseen = any(
        token.word not in VISIBLE and token.word not in PRESENT
        for each in before
        for token in each.adjectives
    )
    return unseen and phrase.plural and phrase.start == phrase.first_word.start


def _only_classifies(phrase: Phrase, outer: Phrase) -> bool:
    """A catcher's mitt needs no catcher, though a zebra's face needs a zebra."""
    return phrase is not outer and phrase.determiner.word in ("a", "an") and outer.noun not in PARTS


def _has_another_sense(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    """The mother of a zebra is no person, a dog's coat is its fur, and a train's cars are no cars."""
    if phrase.label in _KIN:
        return any(other.noun in ANIMALS and other.noun not in _PETS for other, _ in clause.phrases())
    if phrase.label == "plate":
        return any(other.noun in _AT_HOME_PLATE for other, _ in clause.phrases())
    if phrase.label == "coat":
        return any(owner.noun in ANIMALS for owner in _owners(phrase, part))
    if part is None or phrase.label != "car":
        return False
    drawn = part.showing or part.action in ("pull", "haul")
    wholes = [part.follows] if part.preposition in ("with", "of") else part.hosts if drawn else []
    return any(whole and whole.noun in _TRAINS for whole in wholes)


def _owners(phrase: Phrase, part: Part | None) -> list[Phrase]:
    """The dog in "the dog's coat", 'the dog has a coat' and 'a dog with a coat'."""
    if phrase.owner:
        return [phrase.owner]
    return part.hosts if part and (part.action == "have" or part.preposition == "with") else []


def _is_yet_to_come(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    """'Waits for the train', 'used for carrying horses'."""
    if part is None:
        return False
    before = clause.parts[: clause.parts.index(part)]
    if part.preposition == "for":
        return phrase.noun in TRANSPORT and any(each.action == "wait" for each in [*before, part])
    purpose = any(each.preposition == "for" and not each.nouns for each in before[-1:])
    return purpose and part.verb.tag == "ING" and not phrase.definite


def _is_depicted(part: Part | None, clause: Clause) -> bool:
    """'A mug with a picture of a cow', but not 'this is a picture of a cow'."""
    if part is None or part.preposition != "of" or part.follows is None or part.follows.definite:
        return False
    taken = any(each.action == "take" for each in clause.parts)
    hung = any(each.action == "hang" for each in clause.predicates) and part.follows in clause.subject
    shown = hung or any(each.noun in THINGS for each in clause.subject)
    return part.follows.noun in _PRINTS and shown and not taken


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
