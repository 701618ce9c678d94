"""Read a text about a photo: what it says is there, and what it says about the world."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dehall.language.markup.markdown import layout_of
from dehall.language.meaning.coverage import DENIAL, UNREAL, Coverage, Marks, merged
from dehall.language.meaning.generics import is_aside, is_general, is_supposed, is_worldly
from dehall.language.meaning.passage import parse_passage
from dehall.language.meaning.stance import framed_denial, is_opinion, without_aside
from dehall.language.meaning.statements import TextBuilder
from dehall.language.meaning.wholes import Wholes
from dehall.language.reading import Reading
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE
from dehall.language.syntax.tree import Clause, Sentence
from dehall.language.wording import be, capitalised
from dehall.language.writing.listings import take_listings
from dehall.language.writing.texts import placed, take_writings
from dehall.state import Claim, Span, Unread, Verdict


def read_text(text: str, presence: Mapping[str, Verdict] | None = None, on_page: bool = False) -> Reading:
    """What a text states of a picture, what it claims of the world, and which of its words are unread.

    What 'a cat or a dog', 'at most two cats' and 'not holding a cat' leave to check depends on whether there
    is a cat. `depends_on` lists such labels, and `presence` takes their verdicts for a second reading.
    `on_page` says that the picture is mostly print, so that any figure is taken for writing.
    """
    layout = layout_of(text)
    writings, plain = take_writings(text, "".join(layout.plain), on_page=on_page)
    listed, plain = take_listings(plain)
    passage = parse_passage(plain, layout)
    reader = _Reader(plain, TextBuilder(presence=presence or {}), passage.meant)
    stated = {sentence: reader.read(sentence, clauses) for sentence, clauses in passage.stated.items()}
    scene = reader.builder.scene

    coverage = Coverage(plain, scene, reader.builder.moot)
    wholes = Wholes(scene, coverage, passage.meant)
    unread = passage.unread + reader.unread + listed
    for sentence, clauses in stated.items():
        unread += [*wholes.add(sentence, clauses), *coverage.stray(sentence)]
    claimed = Marks(len(text), [claim.span for claim in reader.claims])
    unread += [each for each in coverage.strange((0, len(text))) if each.span not in claimed]
    unread += coverage.lost(Marks(len(text), [block.span for block in layout.blocks]))
    scene.writings = placed(writings, scene, text, plain)
    return Reading(
        scene,
        analysed=bool(stated or writings or listed),
        claims=reader.claims,
        depends_on=list(dict.fromkeys(reader.builder.depends_on)),
        unread=merged(plain, unread),
    )


@dataclass
class _Reader:
    """Sorts a text's clauses, and has the elements and claims made."""

    text: str
    builder: TextBuilder
    meant: dict[Phrase, Phrase]
    claims: list[Claim] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    general: Phrase | None = None
    """What the last clause was about, if it was about the world."""

    def read(self, sentence: Sentence, stated: list[Clause]) -> list[Clause]:
        """The clauses to probe whole."""
        clauses: list[Clause] = []
        supposing = any(map(is_supposed, sentence.clauses))
        for at, clause in enumerate(stated):
            if clause.frame and not framed_denial(clause):
                self.unread.append(Unread(span=(clause.frame[0], clause.end), reason=DENIAL))
                continue
            general = is_general(clause, sentence) or (self.general and _carries_on(clause, self.general, at))
            if general and all(map(is_opinion, clause.predicates)):
                continue
            if general and not clause.frame:
                self.general = _claim(self.text, clause, self.general, self.meant, self.claims)
                continue
            self.general = None
            clause = _without_asides(self.text, clause, sentence, self.claims)
            if not self.builder.state(clause, sentence.between(clause.start, clause.end), self.meant):
                self.unread.append(Unread(span=(clause.start, clause.end), reason=DENIAL))
            elif not _is_unreal(clause):
                clauses.append(clause)
            elif not supposing:
                self.unread.append(Unread(span=(clause.start, clause.end), reason=UNREAL))
        return clauses


def _is_unreal(clause: Clause) -> bool:
    """'The cat will jump', 'there would be room'."""
    return clause.operator.word in ("would", "will") or any(
        part.supposed and part.auxiliaries[0].word != "might" and not is_opinion(part)
        for part in clause.predicates[:1]
    )


def _without_asides(text: str, clause: Clause, sentence: Sentence, claims: list[Claim]) -> Clause:
    """Add a general remark in passing as a claim, and return the rest of the clause."""
    for part in clause.parts:
        if not is_aside(part) or part.follows is None:
            continue
        kept = without_aside(clause, part)
        start, end = kept.asides[-1]
        said = sentence.between(start, end)
        if any(map(is_worldly, said)):
            link = "" if part.kind == "relative" else f" {be(part.follows.head.word)} "
            remark = text[said[0].end if part.kind == "relative" else start : end]
            _add_claim(claims, text[part.follows.start : part.follows.end] + link + remark, (start, end))
            return kept
    return clause


def _add_claim(claims: list[Claim], words: str, span: Span) -> None:
    claims.append(Claim(id=f"k{len(claims) + 1}", text=capitalised(" ".join(words.split()) + "."), span=span))


def _carries_on(clause: Clause, general: Phrase, at: int) -> bool:
    """Whether a clause after a general one stays general: 'Zebras live in Africa. They eat grass.'"""
    if any(part.verb.tag == "ING" for part in clause.predicates) or not clause.predicates:
        return False
    pronoun = bool(clause.subject) and clause.subject[0].noun == ("they" if general.plural else "it")
    return pronoun or (at > 0 and not clause.lead)


def _claim(
    text: str, clause: Clause, general: Phrase | None, meant: dict[Phrase, Phrase], claims: list[Claim]
) -> Phrase | None:
    """Add a clause as a claim that can stand alone, and return what it is about."""
    subject = clause.subject[0] if clause.subject else None
    start = subject.start if subject and clause.opener is not EDGE else clause.start
    words = text[start : clause.end]
    if subject and subject.pronoun and (named := general or meant.get(subject)):
        words = text[start : subject.start] + text[named.start : named.end] + text[subject.end : clause.end]
        subject = named
    _add_claim(claims, words, (start, clause.end))
    return subject
