"""What a text's pronouns stand for."""

from collections import deque

from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause, Sentence, with_owners
from dehall.language.words import words
from dehall.language.words.nouns import PEOPLE

PRONOUNS = words("it he she they him her them")
POSSESSIVES = {"its": "it", "his": "he", "her": "she", "their": "they"}
PERSONAL = ("he", "him", "she", "her")
_SOME_OF_THEM = words("some others several many")
_MALE = words("man boy guy gentleman father dad groom policeman businessman waiter fisherman cowboy")
_FEMALE = words("woman girl lady mother mom bride policewoman businesswoman waitress")
_AMBIENT = words("""
    rain snow sunny cloudy rainy foggy windy cold hot warm dark day night daytime nighttime morning evening
    afternoon noon winter summer spring autumn fall time season weather possible likely true clear unclear
    important hard difficult impossible worth late early setting scene
""")


def antecedents(sentences: list[Sentence]) -> dict[Phrase, Phrase]:
    """For each 'it', 'she' or 'its door', the nearest earlier phrase that agrees, subjects first.

    'They' after 'a man and a dog' stands for no one phrase, and is left out.
    """
    found: dict[Phrase, Phrase] = {}
    recent: deque[list[Phrase]] = deque(maxlen=4)
    paired: set[Phrase] = set()
    for clause in (clause for sentence in sentences for clause in sentence.clauses):
        recent.appendleft([])
        for phrase, part in clause.phrases():
            partitive = phrase.head.word in _SOME_OF_THEM and phrase in clause.subject
            pronoun = "they" if partitive else pronoun_of(phrase, clause)
            taken = {found.get(each, each) for each in part.hosts} if part and phrase.pronoun else set()
            earlier = [
                each
                for group in recent
                for each in group
                if pronoun and (agrees(pronoun, each) or (pronoun == "they" and each in paired))
            ]
            earlier.sort(key=lambda each: pronoun in PERSONAL and each.noun not in PEOPLE)
            meant = next((each for each in earlier if each not in taken), None)
            if meant and agrees(pronoun, meant):
                found[phrase] = meant
                recent[0].append(meant)
            recent[0] += [
                each for each in with_owners(phrase) if each.seeable and not is_denied(each, clause)
            ]
            group = part.nouns if part else clause.subject
            if len(group) > 1 and all(each.animate for each in group):
                paired.add(phrase)
    return found


def pronoun_of(phrase: Phrase, clause: Clause) -> str:
    """The pronoun by which a phrase points back: 'it' for both 'it' and 'its door'. Empty if it does not."""
    if phrase.noun in PRONOUNS:
        return "" if is_dummy(phrase, clause) else phrase.noun
    return POSSESSIVES.get(phrase.determiner.word, "")


def agrees(pronoun: str, phrase: Phrase) -> bool:
    """Whether a pronoun can stand for a phrase."""
    if pronoun in ("they", "them"):
        return phrase.plural
    if pronoun == "it":
        return not phrase.plural and phrase.noun not in PEOPLE
    other = _FEMALE if pronoun in ("he", "him") else _MALE
    return not phrase.plural and phrase.animate and phrase.noun not in other


def possessive_for(label: str) -> str:
    """'His', 'her', 'their' or 'its'."""
    return "his" if label in _MALE else "her" if label in _FEMALE else "their" if label in PEOPLE else "its"


def is_denied(phrase: Phrase, clause: Clause) -> bool:
    """'No dog', 'there is not a dog'."""
    return phrase.determiner.word in ("no", "neither") or (
        clause.existential and bool(clause.denial.word) and phrase in clause.subject
    )


def is_dummy(phrase: Phrase, clause: Clause) -> bool:
    """Whether this is the empty 'it' of 'is it raining' or 'it seems that'."""
    if phrase.noun != "it" or phrase not in clause.subject:
        return False
    said = [clause.wh.noun] if clause.wh else []
    for part in clause.parts[:1]:
        said += [part.action, *(token.word for token in part.adjectives), *(noun.noun for noun in part.nouns)]
        if part.action in ("seem", "appear", "look") and not (part.nouns or part.adjectives or clause.wh):
            return True
    said += [part.action for part in clause.parts[1:2] if part.kind == "infinitive"]
    extraposed = any(part.kind == "infinitive" for part in clause.parts[1:2]) and bool(
        clause.parts[0].adjectives
    )
    return bool(_AMBIENT.intersection(said)) or (extraposed and bool(clause.parts[1].nouns))
