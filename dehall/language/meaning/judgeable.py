"""What is left of a clause without the words that a small model cannot judge by looking."""

from dataclasses import dataclass

from dehall.language.markup.rewriting import Change
from dehall.language.meaning.coverage import DENIAL, NUMBER, Coverage, is_denial
from dehall.language.meaning.elements import may_be_thing
from dehall.language.meaning.stance import framed_denial
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Clause, Sentence
from dehall.state import Span, Unread


@dataclass(frozen=True)
class Judgeable:
    changes: list[Change]
    """They take out the unread words, the asides and any denial."""
    open: list[Token]
    """The words that stay, and that no element covers."""
    unread: list[Unread]
    negated: bool
    """The clause denies what the changes leave."""
    nothing: bool
    """No part of it can be probed."""


def judgeable(clause: Clause, sentence: Sentence, coverage: Coverage, has_elements: bool) -> Judgeable:
    """A denial that no element carries is turned round if it denies the whole clause, or else is unread."""
    whole = clause.start, clause.end
    unread = [*coverage.strange(whole), *coverage.unjudgeable(clause, sentence)]
    unread = [each for each in unread if not _within_any(each.span, clause.asides)]
    tokens = coverage.open_tokens(clause, sentence)
    said = [token for token in tokens if not is_denial(token)]
    denials = [token for token in tokens if is_denial(token)]
    if (framed := framed_denial(clause)) and coverage.is_open(framed):
        denials.append(framed)
    # "That is not true" has nothing of its own to probe.
    turned = _affirmed(clause, denials[0]) if len(denials) == 1 and (said or has_elements) else None
    if not turned:
        unread += [Unread(span=_holder(clause, token.span), reason=DENIAL) for token in denials]
    gaps = [_gap(clause, each) for each in unread]
    changes = [(*_with_commas(sentence, span), "") for span in gaps + clause.asides]
    return Judgeable(
        [*changes, turned] if turned else changes,
        [token for token in said if not _within_any(token.span, gaps)],
        [Unread(span=gap, reason=each.reason) for each, gap in zip(unread, gaps, strict=True)],
        negated=bool(turned),
        nothing=whole in gaps,
    )


def _affirmed(clause: Clause, denial: Token) -> Change | None:
    """The change that leaves what the clause denies, if this word denies the whole of it."""
    subject = clause.subject
    if clause.existential and len(subject) == 1 and denial is subject[0].determiner:
        return *denial.span, "" if subject[0].plural else "some"
    alone = len(clause.predicates) == 1 and denial is clause.predicates[0].denial
    return (*denial.span, "") if alone or denial is clause.denial else None


def _gap(clause: Clause, unread: Unread) -> Span:
    """What to leave out of a probe, so that it lacks these words and is still English."""
    skipped = any(token.span == unread.span for token in clause.skipped)
    needless = any(_can_lose(phrase, unread) for phrase, _ in clause.phrases())
    return unread.span if skipped or needless else _holder(clause, unread.span)


def _can_lose(phrase: Phrase, unread: Unread) -> bool:
    """'Two friends' are still friends, but 'forty years' and 'between two and four' need their numbers."""
    before_noun = phrase.start <= unread.span[0] and unread.span[1] <= phrase.head.start
    return before_noun and (unread.reason != NUMBER or (phrase.limit is EDGE and may_be_thing(phrase)))


def _holder(clause: Clause, span: Span) -> Span:
    """The part that holds the words, if the clause can do without it, and otherwise the clause."""
    for part in clause.parts:
        if part.start <= span[0] and span[1] <= part.end and part.kind != "finite" and clause.subject:
            return part.start, part.end
    return clause.start, clause.end


def _with_commas(sentence: Sentence, span: Span) -> Span:
    """The stretch with the commas on both its sides, if it has both."""
    before, after = sentence.between(0, span[0])[-1:], sentence.between(span[1], sentence.end)[:1]
    return (before[0].start, after[0].end) if [each.word for each in before + after] == [",", ","] else span


def _within_any(span: Span, others: list[Span]) -> bool:
    return any(start <= span[0] < end for start, end in others)
