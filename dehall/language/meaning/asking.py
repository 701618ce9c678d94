"""Find the clauses of a message that ask something, behind any politeness."""

from dataclasses import dataclass, replace
from typing import Literal

from dehall.language.meaning.generics import is_supposed
from dehall.language.syntax.tokens import EDGE
from dehall.language.syntax.tree import Clause, Sentence
from dehall.language.words import words
from dehall.language.words.grammar import COMMANDS

Mood = Literal["yes_no", "wh", "command", "statement", "frame"]
_ENQUIRING = words("""
    tell know wonder check see ask say determine verify confirm show explain find guess think count state
    indicate decide
""")
_POINTING = words("look find locate consider notice observe check")
_SPEAKERS = ("i", "you", "we")


@dataclass(frozen=True)
class Move:
    """A clause and what it does. A `frame` only wraps another clause: 'can you tell me', 'isn't it'."""

    sentence: Sentence
    clause: Clause
    mood: Mood


def moves(sentences: list[Sentence], put_to_test: bool = False) -> list[Move]:
    """Every clause with its mood. If none asks, the last sentence's first clause is taken to.

    A statement needs a question mark for that, unless it is `put_to_test` by a 'true or false'.
    """
    found = [move for sentence in sentences for move in _moves(sentence)]
    if found and found[-1].mood in ("yes_no", "wh"):
        found = [replace(move, mood="statement") if _points(move, found[-1]) else move for move in found]
    if found and not any(move.mood in ("yes_no", "wh", "command") for move in found):
        last = [at for at, move in enumerate(found) if move.sentence is found[-1].sentence]
        at = next((at for at in last if found[at].mood != "frame"), last[0])
        clause = found[at].clause
        if put_to_test or found[at].sentence.tokens[-1].word == "?" or not clause.finite:
            found[at] = Move(found[at].sentence, clause, "yes_no" if _can_be_answered(clause) else "command")
    return found


def _points(move: Move, question: Move) -> bool:
    """Whether a command only draws the eye before the question: 'Look at the cup. Is it full?'"""
    actions = [part.action for part in move.clause.parts[:1]]
    return move.mood == "command" and move.sentence is not question.sentence and set(actions) <= _POINTING


def _can_be_answered(clause: Clause) -> bool:
    """Whether words in no question's order still ask for a yes or no: 'any dogs?', but not 'car colour?'."""
    return clause.finite or all(phrase.seeable and not phrase.definite for phrase in clause.subject)


def _moves(sentence: Sentence) -> list[Move]:
    clauses = sentence.clauses
    moods: list[Mood] = []
    for at, clause in enumerate(clauses):
        mood = _mood(clause, first=all(each in ("frame", "statement") for each in moods))
        if at and _is_frame(clauses[at - 1], clause):
            asked = moods[-1] != "statement" or clause.opener.word in ("if", "whether")
            moods[-1] = "frame"
            mood = _mood(clause, first=True)
            mood = "yes_no" if mood == "statement" and asked else mood
        elif at and _is_tag(clause) and moods[-1] == "statement":
            moods[-1], mood = "yes_no", "frame"
        moods.append(mood)
    return [Move(sentence, clause, mood) for clause, mood in zip(clauses, moods, strict=True)]


def _mood(clause: Clause, first: bool) -> Mood:
    if clause.asked_with or clause.opener.tag == "WH":
        relative = not clause.inverted and clause.opener.word in ("when", "where") and bool(clause.subject)
        return "wh" if not relative or (first and clause.under in _ENQUIRING) else "statement"
    verb = clause.parts[0] if clause.parts else None
    if clause.inverted:
        polite = clause.operator.word in ("can", "could", "would", "will") and _speaks(clause)
        return (
            "command"
            if polite and verb and verb.action in COMMANDS - {"find", "spot", "detect"}
            else "yes_no"
        )
    if verb and not clause.subject and verb.kind == "finite" and not is_supposed(clause):
        return "command"
    return "statement"


def _speaks(clause: Clause) -> bool:
    return all(phrase.noun in _SPEAKERS for phrase in clause.subject)


def _is_frame(clause: Clause, following: Clause) -> bool:
    """'Do you know', 'I wonder', 'is it true', before the question itself."""
    bare = all(
        noun.noun in ("me", "us", "it") or noun.picture for part in clause.parts for noun in part.nouns
    )
    if following.opener.word == "that" and [phrase.noun for phrase in clause.subject] in (["it"], ["i"]):
        return bare
    enquires = any(part.action in _ENQUIRING or part.action == "let" for part in clause.parts)
    return _speaks(clause) and bare and enquires and clause.wh is None and clause.opener is EDGE


def _is_tag(clause: Clause) -> bool:
    bare = not (clause.parts or clause.wh or clause.opener.word)
    return clause.inverted and bare and all(phrase.pronoun for phrase in clause.subject)
