"""From text to clauses. It never fails: words that fit nowhere are set aside."""

from dehall.language.syntax.attachment import attach
from dehall.language.syntax.phrases import Chunk, Phrase, chunks
from dehall.language.syntax.tagger import OPERATORS, tag
from dehall.language.syntax.tokens import EDGE, Token, sentences
from dehall.language.syntax.tree import Clause, Part, PartKind, Sentence
from dehall.language.words.grammar import PARTICLES, SAYING, SEEMING
from dehall.language.words.nouns import CLOTHES, REGIONS

_VERBS = ("VERB", "ING", "ED")
_JOINERS = ("MARK", "CONJ")


def parse(text: str) -> list[Sentence]:
    """Every sentence of a text."""
    return [Sentence(tokens, _Parser(chunks(tag(tokens))).clauses()) for tokens in sentences(text)]


class _Parser:
    """Reads one sentence's chunks from left to right."""

    def __init__(self, found: list[Chunk]) -> None:
        self.chunks = found
        self.at = 0
        self.clause = Clause(0, 0)

    def clauses(self) -> list[Clause]:
        found: list[Clause] = []
        while self._peek().tag != "END":
            start = self.at
            under = found[-1].parts[-1].action if found and found[-1].parts else ""
            lead = self._take_all(*_JOINERS)
            self.clause = Clause(self._peek().start, 0, lead, under="" if lead else under)
            self._opening()
            while self._peek().tag != "END" and not self._at_boundary():
                self._part()
            self.at = max(self.at, start + 1)
            self.clause.end = self.chunks[self.at - 1].end
            if self.clause.subject or self.clause.parts or self.clause.wh or self.clause.opener is not EDGE:
                attach(self.clause)
                found.append(self.clause)
        return found

    def _peek(self, steps: int = 0) -> Chunk:
        return self.chunks[self.at + steps] if 0 <= self.at + steps < len(self.chunks) else EDGE

    def _take(self, *tags: str) -> Token:
        """The next token if it has one of these tags, and otherwise `EDGE`."""
        chunk = self._peek()
        if isinstance(chunk, Phrase) or chunk.tag not in tags:
            return EDGE
        self.at += 1
        return chunk

    def _take_all(self, *tags: str) -> list[Token]:
        taken = []
        while (token := self._take(*tags)) is not EDGE:
            taken.append(token)
        return taken

    def _past(self, steps: int, *tags: str) -> int:
        while self._peek(steps).tag in tags:
            steps += 1
        return steps

    def _skip_adverbs(self) -> None:
        self.clause.skipped += self._take_all("ADV")

    def _opening(self) -> None:
        """Everything up to the end of the subject."""
        clause = self.clause
        clause.skipped += self._take_all("ADV", *_JOINERS)
        clause.opener = self._take("SUB", "REL")
        while self._peek().tag in ("PREP", "TO", "ING", "ED") and not clause.wh:
            self._part()
            clause.skipped += self._take_all("ADV", "MARK")
            clause.wh = next((noun for part in clause.parts[-1:] for noun in part.nouns if noun.wh), None)
            if clause.wh:
                clause.parts.pop()
        if self._is_locative_inversion():
            clause.operator, clause.existential = self._take("BE", "VERB"), True
        first = self._peek()
        if first.tag == "WH":
            clause.opener = self._take("WH")
            clause.skipped += self._take_all("ADJ", "ADV")
        elif isinstance(first, Phrase) and first.wh and not clause.wh and self._is_fronted():
            clause.wh = first
            self.at += 1
        after = self._past(1, "NOT", "ADV")
        if (
            self._peek().tag in OPERATORS
            and self._peek(after).tag in ("NP", "THERE")
            and not clause.existential
        ):
            clause.operator, clause.inverted = self._take(*OPERATORS), True
            denial = self._take("NOT")
            clause.denial = denial if clause.opener.tag == "WH" or clause.wh else EDGE
            self._skip_adverbs()
        if self._take("THERE") is not EDGE:
            self._existential()
        clause.subject, clause.disjunctive = self._group(None)

    def _is_locative_inversion(self) -> bool:
        """'Next to the sink is a bottle.'"""
        last, subject = self._peek(-1), self._peek(1)
        placed = bool(self.clause.parts) and isinstance(last, Phrase) and not self.clause.wh
        new = isinstance(subject, Phrase) and not subject.pronoun and self.chunks[-1].word != "?"
        return (
            placed
            and new
            and self._peek().tag in ("BE", "VERB")
            and self.clause.parts[0].kind == "preposition"
        )

    def _is_fronted(self) -> bool:
        """Whether the wh-phrase here is followed by another subject."""
        verb = self._peek(1)
        inverts = verb.tag in ("BE", "AUX") and self._peek(self._past(2, "NOT", "ADV")).tag in ("NP", "THERE")
        return inverts or verb.tag in ("NP", "THERE")

    def _existential(self) -> None:
        clause = self.clause
        clause.existential = True
        while self._peek().tag in (*OPERATORS, "NOT", "ADV", "TO") or self._seeming():
            token = self._take(*OPERATORS, "NOT", "ADV", "TO", *_VERBS)
            if token.tag == "NOT":
                clause.denial = token
            elif token.tag == "ADV":
                clause.skipped.append(token)
            elif clause.operator is EDGE:
                clause.operator = token

    def _seeming(self) -> bool:
        verb = self._peek()
        return (
            isinstance(verb, Token)
            and verb.tag in _VERBS
            and verb.entry.verb in SEEMING
            and self._peek(1).tag in ("TO", "ADJ")
        )

    def _at_boundary(self) -> bool:
        """Whether another clause starts here, after any commas and conjunctions."""
        joiners = self._past(0, *_JOINERS)
        steps = self._past(joiners, "ADV")
        chunk, after = self._peek(steps), self._peek(steps + 1)
        if any(self._peek(step).word in (";", ":") for step in range(joiners)) or chunk.tag == "WH":
            return True
        if chunk.tag in ("SUB", "THERE"):
            return after.tag in OPERATORS if chunk.tag == "THERE" else after.tag not in ("ING", "ED")
        if chunk.tag == "REL":
            return after.tag == "NP"
        if chunk.tag in OPERATORS:
            subject = self._peek(self._past(steps + 1, "NOT"))
            asks = self.clause.inverted or self._peek(joiners - 1).tag == "MARK" or chunk.tag == "AUX"
            return joiners > 0 and asks and self.clause.finite and subject.tag in ("NP", "THERE")
        if isinstance(chunk, Phrase) and chunk.wh:
            return after.tag != "END"
        return chunk.tag == "NP" and self._starts_clause(steps) and (self.clause.finite or not joiners)

    def _starts_clause(self, steps: int) -> bool:
        """Whether the noun phrase so far ahead is the subject of a finite verb."""
        steps += 1
        while self._peek(steps).tag == "PREP" and self._peek(steps + 1).tag == "NP":
            steps += 2
        verb = self._peek(self._past(steps, "ADV"))
        past = isinstance(verb, Token) and verb.tag == "ED" and verb.entry.usual == "VBD"
        return past or verb.tag in (*OPERATORS, "VERB")

    def _group(self, part: Part | None) -> tuple[list[Phrase], bool]:
        """A list of noun phrases, and whether 'or' joins it."""
        group: list[Phrase] = []
        settled, disjunctive = (0, self.at), False
        steps = 0
        while isinstance(phrase := self._peek(steps), Phrase):
            joiners = [self._peek(step) for step in range(steps)]
            if group and not self._joins(group, phrase, steps, part):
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
            while self._peek(steps).word in (",", "and", "or", "nor", "&", "as well as") or (
                steps and self._peek(steps).tag == "ADV"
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
        if part is None or part.showing:
            return True
        if fronted and self._peek().word == "," and len(group) == 1:
            return False
        worn = group[-1].noun in CLOTHES or part.action in ("wear", "hold", "ride", "carry")
        return not (phrase.animate and not group[-1].animate and (worn or self._peek(steps + 1).tag == "ING"))

    def _part(self) -> None:
        """Read one part, or set one token aside."""
        start, before = self.at, self._peek(-1)
        lead = self._take_all(*_JOINERS)
        first = self._peek()
        self._skip_adverbs()
        lead += self._take_all("SUB")
        relative = self._take("REL") is not EDGE
        part = Part(
            "complement", first.start, 0, lead, follows=before if isinstance(before, Phrase) else None
        )
        infinitive = self._peek().tag == "TO" and self._peek(self._past(1, "ADV")).tag in (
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
            narrates = part.verb.entry.usual == "VBD" and part.follows in self.clause.subject and not lead
            if part.kind == "participle" and narrates and not self.clause.finite:
                part.kind = "finite"
            part.end = self._peek(-1).end
            self.clause.parts.append(part)
        elif self.at == start and isinstance(first, Token):
            self.clause.skipped.append(first)
            self.at += 1

    def _verbs(self, part: Part) -> None:
        while True:
            self._skip_adverbs()
            if self._peek().tag == "NOT":
                part.denial = self._take("NOT")
            elif self._seeming():
                part.auxiliaries += [self._take(*_VERBS), *self._take_all("TO")]
            elif self._peek().tag == "HAVE" and self._peek(self._past(1, "ADV", "NOT")).tag not in (
                "ED",
                "BE",
            ):
                part.verb = self._take("HAVE")
                return
            elif self._peek().tag in OPERATORS:
                part.auxiliaries.append(self._take(*OPERATORS))
            else:
                break
        part.verb = self._take(*_VERBS)
        if part.action in ("see", "show") and part.verb.tag == "ED" and self._peek().tag == "ING":
            part.auxiliaries.append(part.verb)
            part.verb = self._take("ING")
        if part.verb is not EDGE and self._peek().word in PARTICLES and self._peek(1).tag != "NP":
            part.particle = self._take("PREP")

    def _complements(self, part: Part) -> None:
        if self._peek(self._past(0, "ADV")).tag in ("PREP", "ADJ", "NP"):
            self._skip_adverbs()
        to_noun = self._peek().tag == "TO" and self._peek(1).tag in ("NP", "END")
        if self._peek().tag == "PREP" or to_noun:
            part.prepositions = self._coordinated(part, "PREP", "TO")
            self._skip_adverbs()
        if self._peek().tag == "ADJ":
            part.adjectives = self._coordinated(part, "ADJ")
            return
        noun = self._peek()
        said = (
            part.action in SAYING or part.action in ("see", "look") or (isinstance(noun, Phrase) and noun.wh)
        )
        if isinstance(noun, Phrase) and said and part.verb is not EDGE:
            if self._starts_clause(0) or (noun.wh and self._peek(1).tag == "NP"):
                return
        part.nouns, disjunctive = self._group(part)
        part.disjunctive |= disjunctive

    def _coordinated(self, part: Part, *tags: str) -> list[Token]:
        """One token, with others of its kind that 'and' or 'or' join to it."""
        found = [self._take(*tags)]
        while self._peek().word in ("and", "or", ",") and self._peek(self._past(0, *_JOINERS)).tag == tags[0]:
            part.disjunctive |= any(token.word == "or" for token in self._take_all(*_JOINERS))
            found.append(self._take(*tags))
        return found


def _kind(part: Part) -> PartKind:
    first = part.auxiliaries[0] if part.auxiliaries else part.verb
    if first is EDGE:
        return "preposition" if part.prepositions else "complement"
    return "participle" if first.tag in ("ING", "ED") or first.word == "being" else "finite"
