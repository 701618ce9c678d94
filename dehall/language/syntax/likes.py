"""Find the noun that 'the right one', 'the other' or 'the nearer' leaves unsaid, or 'the bear' shortens."""

from collections import deque

from dehall.language.lexicon import is_visible
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE
from dehall.language.syntax.tree import Clause, Part, Sentence, with_owners
from dehall.language.words.grammar import POSSESSIVE
from dehall.language.words.nouns import MASS, SCENERY
from dehall.language.words.properties import PICKING, RANKS

_REMEMBERED = 8


def link_likes(sentences: list[Sentence]) -> None:
    """Set `like` on each such phrase, where an earlier thing can be meant."""
    recent: deque[tuple[Phrase, Part | None]] = deque(maxlen=_REMEMBERED)
    for phrase, part, clause in (each for sentence in sentences for each in sentence.phrases()):
        if recent and _lacks_its_noun(phrase, part, clause):
            meant = max(recent, key=lambda earlier: _fit(earlier[0], earlier[1], phrase, part))[0]
            phrase.like = meant.like or meant
        for each in with_owners(phrase):
            each.like = each.like or _in_full(each, [one for one, _ in recent if one.end <= clause.start])
        if is_visible(phrase.noun) and phrase.noun not in MASS and phrase.noun not in SCENERY:
            recent.appendleft((phrase, part))


def _in_full(phrase: Phrase, earlier: list[Phrase]) -> Phrase | None:
    """The teddy bear that 'the bear' means, if no plain bear was named as well."""
    if not phrase.definite or phrase.owner or phrase.determiner.word in POSSESSIVE or phrase.nouns[1:]:
        return None
    alike = [each for each in earlier if f" {each.label}".endswith(f" {phrase.label}")]
    if not alike or not phrase.seeable or any(each.label == phrase.label for each in alike):
        return None
    return alike[0].like or alike[0]


def _lacks_its_noun(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    word = phrase.head.word
    if phrase.wh or phrase.nouns[1:] or phrase.determiner.word in ("no", "each") or clause.after_of(phrase):
        return False
    if phrase.determiner is not EDGE:
        ranked = not clause.wh and phrase.head.tag == "ADJ" and PICKING.get(word) in RANKS
        return word in ("one", "ones", "other") or (ranked and (part is None or bool(part.prepositions)))
    shares_out = part is None or (part.kind == "complement" and bool(part.lead))
    return word in ("one", "another") and shares_out and not (clause.inverted or clause.existential)


def _fit(earlier: Phrase, its_part: Part | None, phrase: Phrase, part: Part | None) -> tuple[bool, ...]:
    """One of the same list is likeliest, then one of several, then one that is described likewise."""
    return (
        part is not None and its_part is part,
        earlier.like is not None or (earlier.plural and earlier.number is not EDGE),
        earlier.plural and phrase.determiner.word not in ("a", "an"),
        bool(earlier.adjectives and phrase.adjectives) and not phrase.definite,
        its_part is None,
    )
