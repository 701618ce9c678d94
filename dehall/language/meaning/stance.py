"""Tell what a text asserts of the picture from its advice, its opinions and its talk about itself."""

from dataclasses import replace
from itertools import takewhile

from dehall.language.meaning.elements import is_visible_thing
from dehall.language.meaning.generics import is_supposed
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Clause, Part, Sentence
from dehall.language.words import words
from dehall.language.words.discourse import (
    ADVISING,
    DENIALS,
    FALSITY,
    JUDGED,
    MOODS,
    OPINIONS,
    POINTING,
    REMARKING,
    SEEING,
    TRUTH,
)
from dehall.language.words.grammar import SAYING, SEEMING
from dehall.language.words.properties import VISIBLE

_SPEAKERS = ("i", "you", "we")
_DEPENDENT = words("that if when whenever so so_that before after until unless")
_AIMS = words("ensure hope want")
_PURPOSES = words("ensure allow contribute")
_PRUDENT = words(
    "important best better wise advisable essential crucial necessary good recommend advise idea"
)


def asserted(sentence: Sentence) -> list[Clause]:
    """The clauses that say something of the picture or the world, without the comments that trail them.

    A clause under 'it is not true that' gets that denial as its own.
    """
    if sentence.tokens[-1].word.startswith("?"):
        return []
    found: list[Clause] = []
    silent = False
    clauses = sentence.clauses
    for before, clause, after in zip([None, *clauses], clauses, [*clauses[1:], None], strict=False):
        if silent and _depends(clause):
            continue
        if after and _is_frame(clause, after, sentence):
            silent = not _pass_on(clause, after, sentence)
        elif is_supposed(clause) or clause.under in _AIMS or _is_advice(clause, sentence, before):
            silent = True
        else:
            if clause.lead and clause.lead[-1].word == "nor":
                _deny(clause, clause.lead[-1], clause.lead[-1].start, sentence)
            kept = _without_comment(clause, sentence)
            silent = any(end == clause.end for _, end in kept.asides)
            found.append(kept)
    return found


def is_opinion(part: Part) -> bool:
    """'Is adorable', 'looks delicious', 'has a cozy atmosphere'."""
    judged = [token.word in OPINIONS for token in part.adjectives] + [
        (noun.noun in MOODS and not any(token.word in VISIBLE for token in noun.adjectives))
        or ((noun.picture or noun.noun in JUDGED) and _is_praised(noun))
        for noun in part.nouns
    ]
    return bool(judged) and all(judged)


def _is_praised(phrase: Phrase) -> bool:
    return bool(phrase.adjectives) and all(token.word in OPINIONS for token in phrase.adjectives)


def _depends(clause: Clause) -> bool:
    """Whether a clause only completes the one before it."""
    opener = clause.opener
    if opener is EDGE:
        return not clause.lead or not (clause.subject or clause.existential)
    if opener.word in ("while", "as"):
        return all(each.pronoun for each in clause.subject) and not clause.existential
    return opener.word in _DEPENDENT or opener.tag in ("WH", "REL")


def _is_frame(clause: Clause, after: Clause, sentence: Sentence) -> bool:
    """'I think', 'it seems that', 'it would be wrong to say', before the statement itself."""
    embeds = after.opener.word == "that" or (after.opener is EDGE and not after.lead and after.finite)
    impersonal = all(each.noun in (*_SPEAKERS, "it", "this", "that") for each in clause.subject)
    said = _lemmas(sentence.between(clause.start, clause.end))
    about_truth = not said.isdisjoint(TRUTH | FALSITY | SEEMING) or "not" in said
    saying = about_truth or not said.isdisjoint(SAYING - ADVISING - {"ensure", "imagine", "pretend"})
    things = any(is_visible_thing(phrase) for phrase, _ in clause.phrases())
    return embeds and impersonal and bool(clause.subject) and saying and not things


def _pass_on(frame: Clause, clause: Clause, sentence: Sentence) -> bool:
    """Give a frame's denial to its clause. False if the frame leaves open whether the clause holds."""
    tokens = sentence.between(frame.start, frame.end)
    nots = [token for token in tokens if token.tag == "NOT"]
    falsity = [token for token in tokens if _lemmas([token]) & FALSITY]
    if nots and not falsity:
        unsure = any(token.tag == "AUX" and token.word in ("can", "could") for token in tokens)
        if unsure or _lemmas(tokens).isdisjoint(TRUTH):
            return False
    if len(nots + falsity) % 2:
        _deny(clause, (nots + falsity)[0], frame.start, sentence)
    return True


def _deny(clause: Clause, denial: Token, start: int, sentence: Sentence) -> None:
    """Move the denial into the clause, unless that has one already or an indefinite subject."""
    clause.frame = start, clause.opener.end or clause.start
    if any(token.word in DENIALS for token in sentence.between(clause.start, clause.end)):
        return
    if clause.existential:
        clause.denial = denial
    elif len(clause.predicates) == 1 and all(each.definite or each.pronoun for each in clause.subject):
        clause.predicates[0].denial = denial


def framed_denial(clause: Clause) -> Token | None:
    """The denial that the words before a clause gave it."""
    given = [clause.denial, *(part.denial for part in clause.predicates)]
    return next((token for token in given if token is not EDGE and token.start < clause.start), None)


def _lemmas(tokens: list[Token]) -> set[str]:
    return {word for token in tokens for word in (token.word, token.entry.verb) if word}


def _is_advice(clause: Clause, sentence: Sentence, before: Clause | None) -> bool:
    """A command, a recommendation, or what the writer says of themselves or the reader."""
    first = clause.predicates[0] if clause.predicates else None
    modals = {token.word for token in [clause.operator, *(first.auxiliaries if first else [])]}
    if "should" in modals or (before is not None and is_supposed(before) and not clause.subject):
        return True
    if first is None:
        return False
    subjects = {each.noun for each in clause.subject}
    if not subjects and not clause.existential:
        opening = (first.auxiliaries or [first.verb])[0]
        commands = opening.word in ("be", "do") or (opening.tag == "VERB" and opening.entry.form == "base")
        return commands and first is clause.parts[0] and first.action not in POINTING
    if subjects and subjects <= set(_SPEAKERS):
        if any(part.action in SEEING for part in clause.parts[:2]):
            return False
        modal = any(token.tag == "AUX" for token in first.auxiliaries)
        return modal or first.action in ADVISING or (first.copular and bool(first.adjectives))
    to_do = any(part.kind == "infinitive" for part in clause.parts[1:3])
    said = _lemmas(sentence.between(first.start, first.end))
    return (subjects == {"it"} and to_do and not said.isdisjoint(_PRUDENT)) or first.action == "need"


def without_aside(clause: Clause, opening: Part) -> Clause:
    """A copy without this part and those that follow it, up to the next main verb."""
    later = clause.parts[clause.parts.index(opening) + 1 :]
    aside = [opening, *takewhile(lambda part: part.kind != "finite", later)]
    span = opening.start, clause.end if aside[-1] is clause.parts[-1] else aside[-1].end
    parts = [part for part in clause.parts if part not in aside]
    return replace(clause, parts=parts, asides=[*clause.asides, span])


def _without_comment(clause: Clause, sentence: Sentence) -> Clause:
    """', adding to its charm' is a comment, and ', making a splash' is not."""
    for part in clause.parts:
        loose = (part.kind, part.verb.tag) == ("participle", "ING") or part.kind == "relative"
        if loose and part.action in REMARKING and [token.word for token in part.lead] == [","]:
            kept = without_aside(clause, part)
            said = _lemmas(sentence.between(*kept.asides[-1]))
            if not said.isdisjoint(OPINIONS | MOODS | _PURPOSES):
                return kept
    return clause
