"""What a person or animal is said to be doing, in whatever words."""

from dehall.language.lexicon import conjugate
from dehall.language.meaning.elements import SceneBuilder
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
"""Verbs of state, intent or mere presence, which a photo can hardly belie."""
_LONGEST = 8


def add_action(
    builder: SceneBuilder, part: Part, hosts: list[Phrase], clause: Clause, said: list[Token]
) -> None:
    """Add it as a relation to the things that it is done to, or else whole, as an attribute."""
    doers = [host for host in hosts if host.animate]
    if not (doers and _shows(part, clause)):
        return
    things = [noun for noun in part.nouns if noun in builder.objects and not builder.objects[noun].negated]
    last = (part.prepositions or [part.particle if part.particle.word else part.verb])[-1]
    span = part.verb.start, last.end if things else part.end
    rest = [token.word for token in said if part.verb.end <= token.start < span[1]]
    if len(rest) > _LONGEST:
        return
    doing = " ".join([conjugate(part.action, "ing"), *rest]).replace(" '", "'").replace(" ,", ",")
    for doer in doers:
        for thing in things:
            builder.relation(doer, doing, thing, span, "stated")
        if not things:
            builder.attribute(doer, doing, span, "stated")


def _shows(part: Part, clause: Clause) -> bool:
    """Whether the part names an action that a photo would show."""
    ongoing = part.verb.tag in ("ING", "VERB") and part.kind != "infinitive"
    placing = part.action in STAYING and bool(part.prepositions)
    plain = not (part.negated or part.adjectives or any(noun.pronoun for noun in part.nouns))
    seen = ongoing and plain and not placing and bool(part.action) and part.action not in _UNSEEN
    return seen and _comes_first(part, clause) and _is_whole(part, clause)


def _comes_first(part: Part, clause: Clause) -> bool:
    """A later verb is often a flourish ('…, adding charm') or a noun ('by the window shades')."""
    earlier = clause.parts[: clause.parts.index(part)]
    if clause.under or any(each.verb.word and not each.showing for each in earlier):
        return False
    return part.verb.tag == "ING" or not earlier or any(noun.determiner.word for noun in part.nouns[:1])


def _is_whole(part: Part, clause: Clause) -> bool:
    """Whether its words stand alone, as 'playing tug' in 'playing tug of war' does not."""
    if part.prepositions:
        return bool(part.nouns) and part.preposition not in (*COMPARING, "of")
    vague = [noun for noun in part.nouns if noun.noun not in THINGS]
    following = (each for each in clause.parts if each.follows in vague)
    return not any(each.preposition in ("of", "out", "out of", "up", "down") for each in following)
