"""Group a tagged sentence's tokens into noun phrases."""

from dataclasses import dataclass, field

from dehall.language.lexicon import SEEABLE, is_word
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.words.grammar import BOUNDS, DEFINITE, EXACT, ROUGH
from dehall.language.words.nouns import ANIMALS, COLLECTIONS, IMITATIONS, PEOPLE, PICTURES, SAME_IN_PLURAL
from dehall.state import Span

_ASKING_WHICH = ("what", "which", "whose", "how many", "how much")
_SHARES = ("many", "several", "either", "neither", "none")
_SOMEONE = ("someone", "somebody", "anyone", "anybody")


@dataclass(eq=False)
class Phrase:
    """A noun phrase up to its head, such as 'a group of three small dogs', or a pronoun."""

    start: int
    end: int
    determiner: Token = EDGE
    limit: Token = EDGE
    """Such as 'at least' or 'only', before a number."""
    number: Token = EDGE
    measure: Token = EDGE
    """The 'group', 'kind' or 'one' before 'of'."""
    adjectives: list[Token] = field(default_factory=list)
    nouns: list[Token] = field(default_factory=list)
    owner: "Phrase | None" = None
    like: "Phrase | None" = None
    """The earlier phrase whose noun it leaves unsaid, as 'the blue one' does, or shortens."""
    definite: bool = False
    disjunctive: bool = False
    """Its adjectives or numbers are joined by 'or'."""
    tag = "NP"
    word = ""

    @property
    def head(self) -> Token:
        return self.nouns[-1] if self.nouns else EDGE

    @property
    def first_word(self) -> Token:
        """After any determiner, measure and number."""
        return (self.adjectives + self.nouns)[0]

    @property
    def noun(self) -> str:
        """The head in the singular."""
        if self.like:
            return self.like.noun
        if self.head.tag != "NOUN":
            return "person" if self.head.word in _SOMEONE else self.head.word
        return self.head.entry.noun or self.head.word

    @property
    def core(self) -> list[Token]:
        """The head with the nouns that form a compound with it."""
        core = self.nouns[-1:]
        for token in reversed(self.nouns[-3:-1]):
            if token.tag != "NOUN" or "-" in token.word or not is_word(token.word):
                break
            core.insert(0, token)
        imitation = [token for token in self.adjectives[-1:] if token.word in IMITATIONS]
        return imitation + core if core == self.nouns else core

    @property
    def label(self) -> str:
        if self.like:
            return self.like.label
        return " ".join([*(token.word for token in self.core[:-1]), self.noun])

    @property
    def span(self) -> Span:
        return self.core[0].start, self.head.end

    @property
    def plural(self) -> bool:
        several = self.number.word not in ("", "1", "one", "single") or self.measure.word in (
            "herd",
            "flock",
            "group",
        )
        if self.noun in SAME_IN_PLURAL and several:
            return True
        return self.head.word in ("they", "these", "those", "we") or self.head.entry.plural

    @property
    def tallied(self) -> bool:
        """Its number follows it, as in 'dogs: 2'."""
        return self.number.start > self.head.start

    @property
    def pronoun(self) -> bool:
        return self.head.tag == "PRON" and not self.like

    @property
    def elliptical(self) -> bool:
        """It has no noun of its own, unlike 'the bear' that stands for a teddy bear."""
        return self.like is not None and not self.head.entry.seeable

    @property
    def wh(self) -> bool:
        return self.determiner.tag == "WH"

    @property
    def picture(self) -> bool:
        return self.noun in PICTURES

    @property
    def animate(self) -> bool:
        return self.noun in PEOPLE or self.noun in ANIMALS or self.noun in ("he", "she", "they")

    @property
    def seeable(self) -> bool:
        return self.noun in SEEABLE


Chunk = Token | Phrase


def chunks(tokens: list[Token]) -> list[Chunk]:
    """The sentence with each noun phrase in place of its tokens."""
    padded = [*tokens, EDGE, EDGE, EDGE]
    found: list[Chunk] = []
    at = 0
    while at < len(tokens):
        phrase, after = _phrase(padded, at)
        found.append(phrase or tokens[at])
        at = after if phrase else at + 1
    return found


def _phrase(tokens: list[Token], at: int) -> tuple[Phrase | None, int]:
    """The longest noun phrase from here, through possessives and measures."""
    phrase, at = _simple(tokens, at)
    while phrase:
        link = tokens[at]
        measures = link.word == "of" and _is_measure(phrase)
        if link.tag != "POSS" and not measures:
            break
        inner, after = _simple(tokens, at + 1)
        if inner is None or (measures and inner.pronoun):
            break
        if measures:
            _measure(inner, phrase)
        else:
            inner.owner, inner.definite = phrase, phrase.definite or phrase.head.tag != "NOUN"
        inner.start = phrase.start
        phrase, at = inner, after
    return phrase, at


def _is_measure(phrase: Phrase) -> bool:
    if phrase.noun == "number" and phrase.definite:
        return False
    if phrase.noun in ("sign", "trace", "evidence"):
        return phrase.determiner.word in ("any", "no")
    partitive = phrase.head.tag in ("NUM", "WH") or phrase.head.word in ("some", "any", "all", "each", "both")
    return partitive or phrase.noun in COLLECTIONS or phrase.head.word in _SHARES


def _measure(inner: Phrase, outer: Phrase) -> None:
    """Fold 'a herd of' or 'one of' into the phrase that follows."""
    inner.measure = outer.head
    if inner.determiner is EDGE or (outer.wh and outer.head.tag == "WH"):
        inner.determiner = outer.determiner
    inner.definite |= outer.definite


def _simple(tokens: list[Token], at: int) -> tuple[Phrase | None, int]:
    first = tokens[at]
    phrase = Phrase(first.start, first.end)
    if first.tag in ("PRON", "QUOTE") or (first.word in ("what", "which", "who") and _alone(tokens, at)):
        phrase.nouns, phrase.determiner = [first], first if first.tag == "WH" else EDGE
        return phrase, at + 1
    while tokens[at].tag == "DET" or (tokens[at].tag == "WH" and tokens[at].word in _ASKING_WHICH):
        phrase.definite |= tokens[at].word in DEFINITE
        phrase.determiner = phrase.determiner if phrase.wh or phrase.determiner.word == "both" else tokens[at]
        at += 1
    phrase.definite |= phrase.determiner.word == "all" and tokens[at].tag == "NUM"
    if tokens[at + 1].tag == "NUM" and any(tokens[at].word in kind for kind in (BOUNDS, EXACT, ROUGH)):
        phrase.limit = tokens[at]
        at += 1
    at = _modifiers(tokens, at, phrase)
    while tokens[at].tag in ("NOUN", "NAME"):
        phrase.nouns.append(tokens[at])
        at += 1
        if tokens[at - 1].tag == "NOUN" and tokens[at - 1].entry.plural and tokens[at - 1].word != "sports":
            break
    if not phrase.nouns:
        last = tokens[at - 1] if at else EDGE
        if last.start < first.start or (last.tag not in ("NUM", "WH") and phrase.determiner is EDGE):
            return None, at
        phrase.nouns = [last]
    phrase.end = phrase.head.end
    return phrase, at


def _alone(tokens: list[Token], at: int) -> bool:
    """Whether a question word stands for a whole noun phrase."""
    token = tokens[at]
    return token.tag == "WH" and (
        token.word == "who" or tokens[at + 1].tag not in ("NOUN", "ADJ", "NAME", "NUM")
    )


def _modifiers(tokens: list[Token], at: int, phrase: Phrase) -> int:
    """Read the number and adjectives, with the adverbs, commas and conjunctions between them."""
    start = at
    while True:
        token, after = tokens[at], tokens[at + 1]
        if token.tag == "NUM":
            phrase.limit = token if phrase.number is not EDGE else phrase.limit
            phrase.number = token
        elif token.tag == "ADJ":
            phrase.adjectives.append(token)
        elif (
            token.tag == "NAME"
            and after.tag == "ADJ"
            and (phrase.determiner is not EDGE and not phrase.definite)
        ) or (
            token.tag == "ADV"
            and after.tag in ("ADJ", "ADV")
            and (at > start or phrase.determiner is not EDGE)
        ):
            pass
        elif not (at > start and token.word in (",", "and", "or", "&", "-") and _goes_on(tokens, at)):
            return at
        phrase.disjunctive |= token.word == "or"
        at += 1


def _goes_on(tokens: list[Token], at: int) -> bool:
    after = tokens[at + 2] if tokens[at + 1].word == "and" else tokens[at + 1]
    return after.tag == tokens[at - 1].tag or (after.tag == "ADJ" and tokens[at - 1].word == ",")
