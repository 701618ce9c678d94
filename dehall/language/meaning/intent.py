"""Tell the questions that no picture could settle."""

from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause, Sentence
from dehall.language.words import table, words
from dehall.language.words.nouns import ANIMALS

_NAME, _AGE, _MIND, _PRIVATE = (
    "someone's name",
    "someone's exact age",
    "what is in someone's mind",
    "someone's private details",
)
_HIDDEN_NOUNS = table(f"""
    {_NAME}: name surname nickname; {_AGE}: age birthday birthdate;
    {_MIND}: thought dream opinion favorite favourite plan belief intention;
    {_PRIVATE}: salary income address email nationality iq phone_number password religion hobby
""")
_HIDDEN_VERBS = table(f"""
    {_NAME}: name call; {_AGE}: bear; {_PRIVATE}: earn marry vote;
    {_MIND}: think dream believe remember plan intend wish hope prefer;
    what is said or heard: say hear sing whisper
""")
_WRITING = words("""
    sign label tag badge nametag text caption banner screen menu receipt poster jersey card plate shirt cake
    write print read display according
""")
_GUESSING = words("guess estimate likely probably roughly might approximately look seem appear")
_OTHER_TIME = words("yesterday tomorrow earlier later afterwards afterward ago previously beforehand")
_PETS = words("dog puppy cat kitten horse pet")


def why_unanswerable(clause: Clause, sentence: Sentence) -> str | None:
    """Why no picture could settle the question. None if one might, or if a guess is all that is wanted."""
    said = _lemmas(sentence)
    if said & (_WRITING | _GUESSING):
        return None
    hidden = _about_someone(clause, said) or _about_dealings(clause) or _about_another_time(sentence, said)
    return f"a picture does not show {hidden}" if hidden else None


def _lemmas(sentence: Sentence) -> set[str | None]:
    return {word for token in sentence.tokens for word in (token.word, token.entry.noun, token.entry.verb)}


def _about_someone(clause: Clause, said: set[str | None]) -> str | None:
    """A name, age, thought or private fact of a person or pet."""
    for phrase, _ in clause.phrases():
        hidden = next((_HIDDEN_NOUNS[w] for w in _words_of(phrase) if w in _HIDDEN_NOUNS), None)
        if hidden and (
            any(map(_is_individual, [phrase.owner] if phrase.owner else clause.after_of(phrase)))
            or phrase.determiner.word in ("his", "her", "their")
        ):
            return hidden
    if not any(map(_is_individual, clause.subject)):
        return None
    if clause.opener.word == "how" and "old" in said:
        return _AGE
    for part in clause.parts:
        if part.action == "live" and clause.subject[0].noun not in ANIMALS:
            return _PRIVATE
        open_ended = not part.nouns and (clause.wh is not None or part.action not in ("say", "sing", "call"))
        if part.action in _HIDDEN_VERBS and open_ended:
            return _HIDDEN_VERBS[part.action]
    return _PRIVATE if "married" in said else None


def _words_of(phrase: Phrase) -> list[str]:
    return [] if phrase.noun == "group" else [phrase.label, phrase.noun, *(t.word for t in phrase.adjectives)]


def _is_individual(phrase: Phrase) -> bool:
    """A person or a pet. The name of 'this bird' is its species, which a picture does show."""
    return (
        phrase.animate
        and (phrase.definite or phrase.pronoun)
        and (phrase.noun not in ANIMALS or phrase.noun in _PETS)
    )


def _about_dealings(clause: Clause) -> str | None:
    """Who took the photo, or who owns or paid for what is in it."""
    phrases = [phrase for phrase, _ in clause.phrases()]
    actions = {part.action for part in clause.parts}
    who = clause.asked_with is not None and clause.asked_with.noun == "who"
    if not any(phrase.definite or (phrase.pronoun and not phrase.wh) for phrase in phrases):
        return None
    past = any(part.verb.tag == "ED" for part in clause.parts)
    if who and past and actions & {"take", "shoot"} and all(p.picture or p.pronoun or p.wh for p in phrases):
        return "who took it"
    if who and actions & {"own", "buy"}:
        return "who owns something"
    priced = bool(actions & {"cost", "pay"}) or any(phrase.noun in ("price", "cost") for phrase in phrases)
    return "what something cost" if priced and clause.asked_with else None


def _about_another_time(sentence: Sentence, said: set[str | None]) -> str | None:
    if said & {"invent", "build", "built", "founded", "discover", "extinct"}:
        return None
    last = [token.word for token in sentence.tokens if token.tag != "END"][-1]
    shifted = bool(said & {"did", "will", "was", "were", "happened"})
    relative = bool(said & {"before", "after"}) or last == "next"
    return (
        "what happened before or after it was taken" if said & _OTHER_TIME or (shifted and relative) else None
    )
