"""Tell the questions that need more than the picture: outside knowledge, or what nobody could know."""

from dehall.language.syntax import Clause, Sentence
from dehall.language.words import table, words
from dehall.language.words.grammar import GENERAL
from dehall.language.words.nouns import PEOPLE

_HIDDEN = table("""
    someone's name: name surname nickname; someone's exact age: age birthday birthdate;
    what is in someone's mind: thought dream opinion favorite favourite hobby plan belief religion password;
    someone's private details: salary income address email nationality iq married single_parent
""")
_MENTAL = words("think dream believe remember plan intend wish hope prefer vote")
_WRITTEN = words("""
    sign label tag badge nametag text caption banner screen menu receipt poster jersey card plate shirt cake
    write written print say read show display according
""")
_OTHER_TIME = words("""
    yesterday tomorrow earlier later afterwards afterward ago previously beforehand tonight eventually
""")
_KNOWING = GENERAL | words("""
    why purpose function safe dangerous healthy unhealthy edible legal illegal harmful allergic nutritious
    nutrient nutrition origin history habitat diet inventor meaning symbolize represent indicate cause recipe
    country continent related invent discover require need benefit suitable
""")
_HABITS = words("eat live come grow weigh hunt sleep work mean last taste cost produce migrate serve drink")


def why_unanswerable(clause: Clause, sentence: Sentence) -> str | None:
    """Why no picture could settle the question, as a clause. None if one might."""
    said = {word for token in sentence.tokens for word in (token.word, token.entry.noun, token.entry.verb)}
    if said & _WRITTEN or said & {
        "guess",
        "estimate",
        "likely",
        "probably",
        "roughly",
        "might",
        "approximately",
    }:
        return None
    hidden = _hidden(clause, sentence, said)
    return f"a picture does not show {hidden}" if hidden else None


def _hidden(clause: Clause, sentence: Sentence, said: set[str | None]) -> str | None:
    phrases = [phrase for phrase, _ in clause.phrases()]
    actions = {part.action for part in clause.parts}
    personal = bool(said & (PEOPLE | {"he", "she", "his", "her", "their", "they", "him"}))
    pet = bool(said & {"dog", "cat", "puppy", "kitten", "horse", "pet"}) and not said & {"breed", "species"}
    asked = clause.asked_with
    for word in [p.noun for p in phrases] + [t.word for p in phrases for t in p.adjectives] + ["married"]:
        if (
            word in _HIDDEN
            and word in said
            and (personal or pet)
            and "group" not in said
            and _is_own(word, clause)
        ):
            return _HIDDEN[word]
    if personal and (actions & {"name", "call"}) and any(p.animate for p in clause.subject):
        return _HIDDEN["name"]
    if personal and (
        "born" in said or ({"how", "old"} <= said and "look" not in said and _about_someone(clause))
    ):
        return _HIDDEN["age"]
    if actions & _MENTAL and _about_someone(clause):
        return _HIDDEN["thought"]
    if _about_someone(clause) and personal and actions & {"earn", "live"}:
        return _HIDDEN["salary"]
    if any(p.picture for p in phrases) and actions & {"take", "shoot"} and asked and asked.noun == "who":
        return "who took it"
    particular = any(p.definite or p.pronoun for p in phrases if not p.wh)
    priced = actions & {"cost", "pay"} or any(p.noun == "price" for p in phrases)
    if particular and priced and (asked or clause.opener.word == "how"):
        return "what something cost"
    if particular and asked and asked.noun == "who" and actions & {"own", "buy"}:
        return "who owns something"
    return "what happened before or after it was taken" if _is_elsewhen(clause, sentence, said) else None


def _is_own(noun: str, clause: Clause) -> bool:
    """Whether the name or age asked for is a person's or pet's, and not that of a thing near them."""
    for part in clause.parts:
        if part.preposition == "of" and part.follows and part.follows.noun == noun:
            return any(phrase.animate for phrase in part.nouns)
    return all(p.owner.animate for p, _ in clause.phrases() if p.noun == noun and p.owner)


def _about_someone(clause: Clause) -> bool:
    return any(phrase.animate and (phrase.definite or phrase.pronoun) for phrase in clause.subject)


def _is_elsewhen(clause: Clause, sentence: Sentence, said: set[str | None]) -> bool:
    if said & {"invent", "build", "found", "discover", "extinct"}:
        return False
    shifted = clause.operator.word in ("did", "will", "was", "were") or bool(said & {"will", "happened"})
    relative = (
        bool(said & {"before", "after", "last"})
        or sentence.tokens[-1 - (sentence.tokens[-1].tag == "END")].word == "next"
    )
    return bool(said & _OTHER_TIME) or (shifted and relative)


def needs_knowledge(clause: Clause, sentence: Sentence) -> bool:
    """Whether the answer rests on facts about the world as well as on the picture."""
    said = {word for token in sentence.tokens for word in (token.word, token.entry.noun, token.entry.verb)}
    if said & _KNOWING or clause.operator.word == "should":
        return True
    simple = clause.operator.word in ("do", "does", "did")
    for part in clause.parts:
        if (part.action == "use" and part.verb.tag == "ED") or (
            simple and part.action in _HABITS and not part.idle
        ):
            return (
                clause.asked_with is not None or clause.opener.tag == "WH" or not clause.subject[0].definite
            )
        if part.preposition in ("for", "from") and not part.nouns and part.verb.tag != "ING":
            return True
    subject = clause.subject[0] if clause.subject else None
    if subject is None or subject.noun in ("you", "i", "we") or clause.existential:
        return False
    bare = not (subject.definite or subject.pronoun or subject.wh) and subject.determiner.word != "any"
    ability = clause.operator.word == "can" and not any(part.idle for part in clause.parts)
    return (
        ability or subject.head.tag == "NAME" or (simple and bare and not any(p.idle for p in clause.parts))
    )
