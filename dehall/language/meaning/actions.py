"""What a person or animal is said to be doing, in whatever words."""

from dehall.language.lexicon import conjugate
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import Token
from dehall.language.syntax.tree import Clause, Part
from dehall.language.words import words
from dehall.language.words.grammar import COMPARING, PLACING, SAYING, SEEMING, SHOWING, STAYING, WANTING
from dehall.language.words.nouns import THINGS

_UNSEEN = words("""
    be get go come enjoy like love try begin start continue finish prepare plan spend engage participate
    create add give provide offer occupy remain become feel focus concentrate belong live visit wait vary make
    cross
""").union(PLACING, SAYING, SEEMING, SHOWING, WANTING)
"""Verbs of state, intent or mere presence, which a photo cannot belie."""
_LONGEST = 8


def is_action(part: Part, host: Phrase, clause: Clause) -> bool:
    """Whether the part has its host do something that would show."""
    # Late in a clause, what looks like a plain verb is often a noun: "a dog by the window shades".
    prompt = part.start == clause.parts[0].start or any(noun.determiner.word for noun in part.nouns[:1])
    ongoing = part.verb.tag == "ING" or (part.verb.tag == "VERB" and part.kind != "infinitive" and prompt)
    placing = part.action in STAYING and bool(part.prepositions)
    plain = not (part.negated or part.adjectives or any(noun.pronoun for noun in part.nouns))
    whole = (bool(part.nouns) or not part.prepositions) and part.preposition not in COMPARING
    whole &= bool(part.prepositions) or all(n.noun in THINGS or not clause.after_of(n) for n in part.nouns)
    return host.animate and ongoing and plain and whole and not placing and part.action not in ("", *_UNSEEN)


def action_words(part: Part, said: list[Token], end: int) -> str:
    """From the verb to `end`, to follow 'is': 'plays a board game' gives 'playing a board game'."""
    rest = [token.word for token in said if part.verb.end <= token.start < end]
    joined = " ".join([conjugate(part.action, "ing"), *rest]).replace(" '", "'").replace(" ,", ",")
    return joined if len(rest) <= _LONGEST else ""
