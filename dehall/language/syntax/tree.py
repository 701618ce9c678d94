"""A parsed sentence: clauses, each a subject and a run of parts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.words.discourse import SEEING
from dehall.language.words.grammar import PLACING, PREDICATES, PRESENT, SHOWING, STAYING
from dehall.state import Span

PartKind = Literal["finite", "relative", "participle", "infinitive", "preposition", "complement"]
_RELATIVE = ("relative to", "in relation to", "compared to", "compared with", "with respect to")
_SUPPOSED = ("would", "could", "should", "will", "shall", "might", "can")


@dataclass(eq=False)
class Part:
    """One thing said of a noun: 'is sitting on a bench', 'with a hat', 'that is red'."""

    kind: PartKind
    start: int
    end: int
    lead: list[Token] = field(default_factory=list)
    """The commas and conjunctions before it."""
    auxiliaries: list[Token] = field(default_factory=list)
    denial: Token = EDGE
    verb: Token = EDGE
    particle: Token = EDGE
    prepositions: list[Token] = field(default_factory=list)
    """More than one in 'above or below the shelf'."""
    adjectives: list[Token] = field(default_factory=list)
    nouns: list[Phrase] = field(default_factory=list)
    disjunctive: bool = False
    """Its prepositions, adjectives or nouns are joined by 'or'."""
    follows: Phrase | None = None
    """The noun phrase just before it."""
    hosts: list[Phrase] = field(default_factory=list)
    """What it is said of. Empty where that is unclear."""

    @property
    def action(self) -> str:
        """The verb's infinitive."""
        if self.verb.tag == "HAVE":
            return "have"
        return "lie" if self.verb.word in ("laying", "lays", "lay") else self.verb.entry.verb or ""

    @property
    def preposition(self) -> str:
        return self.prepositions[0].word if self.prepositions else ""

    @property
    def predicate(self) -> str | None:
        return PREDICATES.get(self.preposition)

    @property
    def negated(self) -> bool:
        return self.denial is not EDGE

    @property
    def copular(self) -> bool:
        """It has no verb, or one that says only that something is there."""
        return self.verb is EDGE or (self.verb.tag == "ED" and self.action in PLACING)

    @property
    def locating(self) -> bool:
        """A place after it is the place of its hosts."""
        return self.copular or self.action in STAYING

    @property
    def showing(self) -> bool:
        return self.action in SHOWING and self.verb.tag != "ED" and not self.prepositions

    @property
    def supposed(self) -> bool:
        """It has a modal verb, other than in 'can be seen' or the hedge 'could be'."""
        modal = any(token.word in _SUPPOSED for token in self.auxiliaries)
        words = [token.word for token in self.auxiliaries]
        hedge = (
            "be" in words
            and words[0] in ("could", "might", "can")
            and (self.copular or self.verb.tag == "ING")
        )
        sighted = self.action in SEEING and words[:1] in (["can"], ["could"], ["will"])
        return modal and not (hedge or sighted)

    @property
    def idle(self) -> bool:
        """It adds nothing to 'is there': 'is visible', 'in this photo', 'can be seen'."""
        return (
            self.copular
            and all(token.word in PRESENT for token in self.adjectives)
            and all(phrase.picture or phrase.noun in ("it", "this") for phrase in self.nouns)
            and self.preposition in ("", "in", "on", "within", "inside", "from")
            and bool(self.prepositions) == bool(self.nouns)
        )


@dataclass(eq=False)
class Clause:
    """A subject with what is said of it. A caption has no finite part, and a command no subject."""

    start: int
    end: int
    lead: list[Token] = field(default_factory=list)
    opener: Token = EDGE
    """A subordinator, or an adverb such as 'where'."""
    wh: Phrase | None = None
    """A fronted phrase that is not the subject: 'what colour' in 'what colour is the car'."""
    operator: Token = EDGE
    """A verb before the subject, in a question or after 'there'."""
    inverted: bool = False
    existential: bool = False
    denial: Token = EDGE
    subject: list[Phrase] = field(default_factory=list)
    disjunctive: bool = False
    parts: list[Part] = field(default_factory=list)
    under: str = ""
    """The verb that this clause is the object of: 'think' in 'I think it is red'."""
    asides: list[Span] = field(default_factory=list)
    """Comments and general remarks that were taken out of its parts."""
    topic: Phrase | None = None
    """What it is said of, when another cell or line names that."""
    frame: Span | None = None
    """The words before it that deny it: 'it is not true that', 'nor'."""
    skipped: list[Token] = field(default_factory=list)
    """Adverbs, and whatever else found no place."""

    @property
    def predicates(self) -> list[Part]:
        return [part for part in self.parts if part.kind == "finite"]

    @property
    def finite(self) -> bool:
        return self.operator is not EDGE or bool(self.predicates)

    @property
    def asked_with(self) -> Phrase | None:
        """Its wh-phrase, wherever that stands."""
        return next((phrase for phrase, _ in self.phrases() if phrase.wh), None)

    @property
    def landmarks(self) -> list[Phrase]:
        """What it places its subject 'relative to', in place of the frame."""
        return [noun for part in self.parts if part.preposition in _RELATIVE for noun in part.nouns]

    def after_of(self, phrase: Phrase) -> list[Phrase]:
        """The stairs, given the top in 'the top of the stairs'."""
        following = (part for part in self.parts if part.follows is phrase and part.preposition == "of")
        return [noun for part in following for noun in part.nouns]

    def is_option(self, part: Part) -> bool:
        """Whether the part is one side of an 'or', or holds both."""
        at = self.parts.index(part)
        return part.disjunctive or any(t.word == "or" for each in self.parts[at : at + 2] for t in each.lead)

    def phrases(self) -> list[tuple[Phrase, Part | None]]:
        """Each noun phrase in the order written, with the part that holds it."""
        found: list[tuple[Phrase, Part | None]] = [(phrase, None) for phrase in self.subject]
        found += [(self.wh, None)] if self.wh else []
        found += [(phrase, part) for part in self.parts for phrase in part.nouns]
        return sorted(found, key=lambda pair: pair[0].start)


@dataclass(eq=False)
class Sentence:
    tokens: list[Token]
    clauses: list[Clause]
    outer: Span
    """With any quotation marks or brackets around it."""

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    def between(self, start: int, end: int) -> list[Token]:
        return [token for token in self.tokens if start <= token.start < end]

    def phrases(self) -> Iterator[tuple[Phrase, Part | None, Clause]]:
        for clause in self.clauses:
            for phrase, part in clause.phrases():
                yield phrase, part, clause


def with_owners(phrase: Phrase) -> list[Phrase]:
    """For "the man's hat", the man and then the hat."""
    chain = [phrase]
    while chain[0].owner:
        chain.insert(0, chain[0].owner)
    return chain
