"""From text to clauses. It never fails: words that fit nowhere are set aside."""

from dehall.language.sentences import sentences
from dehall.language.syntax.attachment import attach
from dehall.language.syntax.cursor import Cursor
from dehall.language.syntax.likes import link_likes
from dehall.language.syntax.phrases import Chunk, Phrase, chunks
from dehall.language.syntax.records import with_values
from dehall.language.syntax.tagger import OPERATORS, tag
from dehall.language.syntax.tokens import EDGE, Token, tokens_of
from dehall.language.syntax.tree import Clause, Part, PartKind, Sentence
from dehall.language.words.grammar import PARTICLES, PREDICATES, SAYING, SEEMING
from dehall.language.words.nouns import CLOTHES, DEPICTIONS, REGIONS
from dehall.state import Span

_VERBS = ("VERB", "ING", "ED")
_JOINERS = ("MARK", "CONJ")


def parse(text: str) -> list[Sentence]:
    """Every sentence of a text."""
    found = [sentence for span in sentences(text) if (sentence := parse_sentence(text, span))]
    link_likes(found)
    return found


def parse_sentence(text: str, span: Span) -> Sentence | None:
    """None if it has no word."""
    tokens = tokens_of(text, span)
    return Sentence(tokens, _Parser(with_values(chunks(tag(tokens)))).clauses(), span) if tokens else None


class _Parser(Cursor):
    """Reads one sentence's chunks from left to right."""

    def __init__(self, found: list[Chunk]) -> None:
        super().__init__(found)
        self.clause = Clause(0, 0)

    def clauses(self) -> list[Clause]:
        found: list[Clause] = []
        while self.peek().tag != "END":
            start = self.at
            under = found[-1].parts[-1].action if found and found[-1].parts else ""
            lead = self.take_all(*_JOINERS)
            self.clause = Clause(self.peek().start, 0, lead, under="" if lead else under)
            self._opening()
            while self.peek().tag != "END" and not self._at_boundary():
                self._part()
            self.at = max(self.at, start + 1)
            self.clause.end = self.chunks[self.at - 1].end
            if self.clause.subject or self.clause.parts or self.clause.wh or self.clause.opener is not EDGE:
                attach(self.clause)
                found.append(self.clause)
        return found

    def _skip_adverbs(self) -> None:
        self.clause.skipped += self.take_all("ADV")

    def _opening(self) -> None:
        """Everything up to the end of the subject."""
        clause = self.clause
        clause.skipped += self.take_all("ADV", *_JOINERS)
        clause.opener = self.take("SUB", "REL")
        while self.peek().tag in ("PREP", "TO", "ING", "ED") and not clause.wh:
            self._part()
            clause.skipped += self.take_all("ADV", "MARK")
            clause.wh = next((noun for part in clause.parts[-1:] for noun in part.nouns if noun.wh), None)
            if clause.wh:
                clause.parts.pop()
        if self._is_locative_inversion():
            clause.operator, clause.existential = self.take("BE", "VERB"), True
        first = self.peek()
        if first.tag == "WH":
            clause.opener = self.take("WH")
            clause.skipped += self.take_all("ADJ", "ADV")
        elif isinstance(first, Phrase) and first.wh and not clause.wh and self._is_fronted():
            clause.wh = first
            self.at += 1
        after = self.past(1, "NOT", "ADV")
        if (
            self.peek().tag in OPERATORS
            and self.peek(after).tag in ("NP", "THERE")
            and not clause.existential
        ):
            clause.operator, clause.inverted = self.take(*OPERATORS), True
            denial = self.take("NOT")
            clause.denial = denial if clause.opener.tag == "WH" or clause.wh else EDGE
            self._skip_adverbs()
        if self.take("THERE") is not EDGE:
            self._existential()
        clause.subject, clause.disjunctive = self._group(None)

    def _is_locative_inversion(self) -> bool:
        """'Next to the sink is a bottle.'"""
        last, subject = self.peek(-1), self.peek(1)
        placed = bool(self.clause.parts) and isinstance(last, Phrase) and not self.clause.wh
        new = isinstance(subject, Phrase) and not subject.pronoun and self.chunks[-1].word != "?"
        return (
            placed
            and new
            and self.peek().tag in ("BE", "VERB")
            and self.clause.parts[0].kind == "preposition"
        )

    def _is_fronted(self) -> bool:
        """Whether the wh-phrase here is followed by another subject."""
        verb = self.peek(1)
        inverts = verb.tag in ("BE", "AUX") and self.peek(self.past(2, "NOT", "ADV")).tag in ("NP", "THERE")
        return inverts or verb.tag in ("NP", "THERE")

    def _existential(self) -> None:
        clause = self.clause
        clause.existential = True
        while self.peek().tag in (*OPERATORS, "NOT", "ADV", "TO") or self._seeming():
            token = self.take(*OPERATORS, "NOT", "ADV", "TO", *_VERBS)
            if token.tag == "NOT":
                clause.denial = token
            elif token.tag == "ADV":
                clause.skipped.append(token)
            elif clause.operator is EDGE:
                clause.operator = token

    def _seeming(self) -> bool:
        verb = self.peek()
        return (
            isinstance(verb, Token)
            and verb.tag in _VERBS
            and verb.entry.verb in SEEMING
            and self.peek(1).tag in ("TO", "ADJ")
        )

    def _at_boundary(self) -> bool:
        """Whether another clause starts here, after any commas and conjunctions."""
        joiners = self.past(0, *_JOINERS)
        steps = self.past(joiners, "ADV")
        chunk, after = self.peek(steps), self.peek(steps + 1)
        if any(self.peek(step).word in (";", ":") for step in range(joiners)) or chunk.tag == "WH":
            return True
        if chunk.tag in ("SUB", "THERE"):
            return after.tag in OPERATORS if chunk.tag == "THERE" else after.tag not in ("ING", "ED")
        if chunk.tag == "REL":
            return after.tag == "NP"
        if chunk.tag in OPERATORS:
            subject = self.peek(self.past(steps + 1, "NOT"))
            asks = self.clause.inverted or self.peek(joiners - 1).tag == "MARK" or chunk.tag == "AUX"
            asks |= self.peek(joiners - 1).word == "nor"
            return joiners > 0 and asks and self.clause.finite and subject.tag in ("NP", "THERE")
        if isinstance(chunk, Phrase) and chunk.wh:
            return after.tag != "END"
        return chunk.tag == "NP" and self._starts_clause(steps) and (self.clause.finite or not joiners)

    def _starts_clause(self, steps: int) -> bool:
        """Whether the noun phrase so far ahead is the subject of a finite verb."""
        steps += 1
        while self.peek(steps).tag == "PREP" and self.peek(steps + 1).tag == "NP":
            steps += 2
        verb = self.peek(self.past(steps, "ADV"))
        past = isinstance(verb, Token) and verb.tag == "ED" and verb.entry.usual == "VBD"
        return past or verb.tag in (*OPERATORS, "VERB")

    def _group(self, part: Part | None) -> tuple[list[Phrase], bool]:
        """A list of noun phrases, and whether 'or' joins it."""
        group: list[Phrase] = []
        settled, disjunctive = (0, self.at), False
        steps = 0
        while isinstance(phrase := self.peek(steps), Phrase):
            joiners = [self.peek(step) for step in range(steps)]
            gloss = {joiner.tag for joiner in joiners} == {"MARK", "ADV"}
            if group and (gloss or not self._joins(group, phrase, steps, part)):
                break
            phrase.definite |= (
                bool(group)
                and group[-1].definite
                and phrase.start == phrase.nouns[0].start
                and not phrase.pronoun
            )
            group.append(phrase)
            self.at += steps + 1
            if len(group) == 1 or any(joiner.tag == "CONJ" for joiner in joiners):
                settled = len(group), self.at
                disjunctive |= any(joiner.word in ("or", "nor") for joiner in joiners)
            steps = 0
            while self.peek(steps).word in (",", "and", "or", "nor", "&", "as well as") or (
                steps and self.peek(steps).tag == "ADV"
            ):
                steps += 1
            if not steps:
                break
        self.at = settled[1]
        return group[: settled[0]], disjunctive

    def _joins(self, group: list[Phrase], phrase: Phrase, steps: int, part: Part | None) -> bool:
        if (
            phrase.wh
            or group[0].picture
            or (group[0].noun in REGIONS and group[0].definite and phrase.seeable)
        ):
            return False
        fronted = part is not None and not self.clause.subject
        if self._starts_clause(steps) and (
            self.clause.finite or fronted or (part and _kind(part) == "finite")
        ):
            return part is None and self.clause.inverted
        if part is None or part.showing or part.preposition == "between":
            return True
        holds = part.preposition == "of" and part.follows is not None and part.follows.noun not in DEPICTIONS
        another = holds and group[0].determiner is EDGE and phrase.determiner.word in ("a", "an")
        # The dog in "a cat on a couch and a dog on the floor" is not what the cat is on.
        afresh = part.predicate is not None and self.peek(steps + 1).word in PREDICATES
        if another or afresh or self._is_second_subject(steps):
            return False
        if fronted and self.peek().word == "," and len(group) == 1:
            return False
        worn = group[-1].noun in CLOTHES or part.action in ("wear", "hold", "ride", "carry")
        return not (phrase.animate and not group[-1].animate and (worn or self.peek(steps + 1).tag == "ING"))

    def _is_second_subject(self, steps: int) -> bool:
        """'A man on a bike and | a dog are racing.'"""
        subject = self.clause.subject
        single = len(subject) == 1 and not subject[0].plural and subject[0].measure is EDGE
        return single and not self.clause.finite and self.peek(steps + 1).word in ("are", "were", "have")

    def _part(self) -> None:
        """Read one part, or set one token aside."""
        start, before = self.at, self.peek(-1)
        lead = self.take_all(*_JOINERS)
        first = self.peek()
        self._skip_adverbs()
        if subordinators := self.take_all("SUB"):
            lead, first = lead + subordinators, self.peek()
        relative = self.take("REL") is not EDGE
        part = Part(
            "complement", first.start, 0, lead, follows=before if isinstance(before, Phrase) else None
        )
        infinitive = self.peek().tag == "TO" and self.peek(self.past(1, "ADV")).tag in (
            "VERB",
            "BE",
            "HAVE",
        )
        if infinitive:
            self.at += 1
        self._verbs(part)
        self._complements(part)
        if part.verb is not EDGE and self.clause.inverted and not part.negated:
            part.denial = self.clause.denial
        if part.auxiliaries or part.verb is not EDGE or part.prepositions or part.adjectives or part.nouns:
            part.kind = "relative" if relative else "infinitive" if infinitive else _kind(part)
            after_subject = part.follows in self.clause.subject or [each.word for each in lead] == [","]
            narrates = part.verb.entry.usual == "VBD" and after_subject and bool(self.clause.subject)
            if part.kind == "participle" and narrates and not self.clause.finite:
                part.kind = "finite"
            part.end = self.peek(-1).end
            self.clause.parts.append(part)
        elif self.at == start and isinstance(first, Token):
            self.clause.skipped.append(first)
            self.at += 1

    def _verbs(self, part: Part) -> None:
        while True:
            self._skip_adverbs()
            if self.peek().tag == "NOT":
                part.denial = self.take("NOT")
            elif self._seeming():
                part.auxiliaries += [self.take(*_VERBS), *self.take_all("TO")]
            elif self.peek().tag == "HAVE" and self.peek(self.past(1, "ADV", "NOT")).tag not in (
                "ED",
                "BE",
            ):
                part.verb = self.take("HAVE")
                return
            elif self.peek().tag in OPERATORS:
                part.auxiliaries.append(self.take(*OPERATORS))
            else:
                break
        part.verb = self.take(*_VERBS)
        if part.action in ("see", "show") and part.verb.tag == "ED" and self.peek().tag == "ING":
            part.auxiliaries.append(part.verb)
            part.verb = self.take("ING")
        if part.verb is not EDGE and self.peek().word in PARTICLES and self.peek(1).tag != "NP":
            part.particle = self.take("PREP")

    def _complements(self, part: Part) -> None:
        if self.peek(self.past(0, "ADV")).tag in ("PREP", "ADJ", "NP"):
            self._skip_adverbs()
        to_noun = self.peek().tag == "TO" and self.peek(1).tag in ("NP", "END")
        if self.peek().tag == "PREP" or to_noun:
            part.prepositions = self._coordinated(part, "PREP", "TO")
            self._skip_adverbs()
        if self.peek().tag == "ADJ":
            part.adjectives = self._coordinated(part, "ADJ")
            return
        noun = self.peek()
        said = (
            part.action in SAYING or part.action in ("see", "look") or (isinstance(noun, Phrase) and noun.wh)
        )
        embedded = isinstance(noun, Phrase) and (
            self._starts_clause(0) or (noun.wh and self.peek(1).tag == "NP")
        )
        if said and embedded and part.verb is not EDGE:
            return
        part.nouns, disjunctive = self._group(part)
        part.disjunctive |= disjunctive

    def _coordinated(self, part: Part, *tags: str) -> list[Token]:
        """One token, with others of its kind that 'and' or 'or' join to it."""
        found = [self.take(*tags)]
        while self.peek().word in ("and", "or", ",") and self.peek(self.past(0, *_JOINERS)).tag == tags[0]:
            part.disjunctive |= any(token.word == "or" for token in self.take_all(*_JOINERS))
            found.append(self.take(*tags))
        return found


def _kind(part: Part) -> PartKind:
    first = part.auxiliaries[0] if part.auxiliaries else part.verb
    if first is EDGE:
        return "preposition" if part.prepositions else "complement"
    return "participle" if first.tag in ("ING", "ED") or first.word == "being" else "finite"
