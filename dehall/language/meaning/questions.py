"""Read a question: what it presumes, what it asks, and what kind of answer it wants."""

from dataclasses import replace

from dehall.language.meaning import intent
from dehall.language.meaning.asking import Move, moves
from dehall.language.meaning.closed import HARMLESS, Asked, ask_closed, ask_count, counted_phrase
from dehall.language.meaning.coverage import Coverage, is_denial
from dehall.language.meaning.either import ask_relative, ask_where, ask_which, named_options
from dehall.language.meaning.elements import is_thing
from dehall.language.meaning.english import is_english
from dehall.language.meaning.generics import is_supposed
from dehall.language.meaning.layout import is_put_to_test, split_layout
from dehall.language.meaning.premises import QuestionBuilder
from dehall.language.meaning.pronouns import spell_out
from dehall.language.reading import Form, Reading
from dehall.language.syntax.parser import parse
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause, Part
from dehall.state import SceneGraph

_COLOUR = ("color", "colour", "shade", "hue")
_SPEAKERS = ("i", "me", "you", "us")


def read_question(text: str) -> Reading:
    """The elements that a question presumes or asks about, with their spans in `text`."""
    bare, options = split_layout(text)
    sentences = parse(bare)
    stem = " ".join(bare.split()).strip(",() ")
    reading = Reading(stem=stem, options=options, form="choice" if options else "open")
    if not is_english(sentences):
        return replace(reading, analysed=False)

    builder = QuestionBuilder()
    found = moves(sentences, put_to_test=is_put_to_test(text))
    spell_out(found)
    read = [(move, *_read(builder, move)) for move in found if move.mood != "frame"]
    asking = [each for each in read if each[0].mood != "statement"]
    if [(form, bool(asked.target)) for _, form, asked in asking] == [("count", True), ("count", False)]:
        asking.pop()  # 'Count the dogs. How many are there?'
    first = builder.scene.objects[0].id if builder.scene.objects else None
    reading = replace(reading, scene=builder.scene, target=first)
    if not asking:
        return reading

    move, form, asked = asking[-1]
    unanswerable = None if options else intent.why_unanswerable(move.clause, move.sentence)
    reading = replace(
        reading,
        target=builder.objects[asked.target].id if asked.target in builder.objects else first,
        unanswerable=unanswerable,
    )
    if options or len(asking) > 1:
        return reading
    either = {} if asked.any_of or form == "count" else named_options(bare, move.clause, asked, builder.scene)
    covered = not any(key.startswith("#") for key in either) and _stands_alone(move, found)
    complete = asked.complete and covered and not unanswerable
    return replace(
        reading,
        form="either" if either else form,
        options=either,
        complete=complete,
        any_of=asked.any_of,
        rest=_rest(bare, move, builder.scene, complete) if form in ("yes_no", "count") else [],
    )


def _rest(text: str, move: Move, scene: SceneGraph, complete: bool) -> list[str]:
    """If the elements cover what is asked, that leaves the 'angry' of 'is the angry dog black?'."""
    clause, coverage = move.clause, Coverage(text, scene)
    opened = coverage.open_tokens(clause, move.sentence)
    opened = [token for token in opened if not (is_denial(token) or token.word in HARMLESS)]
    if complete:
        described = [
            token for phrase, _ in clause.phrases() for token in phrase.adjectives + phrase.nouns[:-1]
        ]
        opened = [token for token in opened if token in described]
    return coverage.phrases(move.sentence.between(clause.start, clause.end), opened, [clause])


def _stands_alone(move: Move, found: list[Move]) -> bool:
    """Whether no other clause qualifies or supposes something for this one."""
    others = [other for other in found if other is not move and other.mood == "statement"]
    return not any(other.sentence is move.sentence or is_supposed(other.clause) for other in others)


def _read(builder: QuestionBuilder, move: Move) -> tuple[Form, Asked]:
    if move.mood != "statement" and (counted := counted_phrase(move.clause)):
        return "count", ask_count(builder, move, counted)
    if move.mood == "yes_no":
        return "yes_no", ask_relative(builder, move) or ask_closed(builder, move)
    if compared := ask_which(builder, move) or ask_where(builder, move):
        return "either", compared
    form, target = _open_form(move.clause)
    looked_at = form == "colour" or (form != "open" and target is not None and not target.head.entry.known)
    builder.presume_things(move, [target] if target and looked_at and not target.pronoun else [])
    builder.presume_parts(move, move.clause.parts)
    aimed = form in ("colour", "where", "neighbour")
    return "open" if aimed and target not in builder.objects else form, Asked(target)


def _open_form(clause: Clause) -> tuple[Form, Phrase | None]:
    """The kind of an open question, and the phrase that it is about."""
    phrases = [phrase for phrase, _ in clause.phrases()]
    named = (each for each in phrases if not (each.wh or each.picture or each.noun in (*_COLOUR, *_SPEAKERS)))
    begins = clause.subject[0].start if clause.subject else 0
    target = min(named, key=lambda phrase: phrase.start < begins, default=None)
    wh = clause.asked_with
    parts = [part for part in clause.parts if not part.idle]
    colour = next((phrase for phrase in phrases if phrase.noun in _COLOUR), None)
    if colour and clause.opener.word != "why" and _asks_colour(colour, clause):
        return "colour", colour.owner or target
    if _asks_place(clause, parts):
        return "where", target
    if wh and wh in clause.subject and wh.noun in ("what", "object", "thing", "item") and parts:
        beside = parts[0].predicate == "next to" and parts[0].locating and bool(parts[0].nouns)
        return "neighbour" if beside else "describe" if _asks_everything(parts) else "open", target
    actions = {part.action for part in parts}
    resembles = any(part.action == "look" and part.preposition == "like" and not part.nouns for part in parts)
    about = "tell" in actions and any(part.preposition == "about" for part in parts)
    everything = (
        wh is not None and wh.noun == "what" and clause.finite and target is None and _asks_everything(parts)
    )
    describes = (
        bool(actions & {"describe", "caption", "summarize", "summarise"}) or resembles or about or everything
    )
    return "describe" if describes else "open", target


def _asks_everything(parts: list[Part]) -> bool:
    """'What do you see', 'what is going on'."""
    return all(part.action in ("see", "show", "contain", "happen", "go") and not part.nouns for part in parts)


def _asks_colour(colour: Phrase, clause: Clause) -> bool:
    """Whether the colour of the subject itself is asked, and not, say, that of what it wears."""
    verbs = [part for part in clause.parts if part.verb.word and not part.copular and not part.nouns]
    gap = any(part.action not in ("paint", "have") for part in verbs) and colour is clause.wh
    return (colour.wh or colour in clause.subject or not clause.subject) and not gap


def _asks_place(clause: Clause, parts: list[Part]) -> bool:
    """'Where is the cat', 'find the cat', but not 'where is the bus going' or 'where is it from'."""
    if clause.opener.word != "where":
        commanded = bool(parts) and parts[0].action in ("find", "locate") and not clause.subject
        return commanded and any(map(is_thing, parts[0].nouns))
    if clause.landmarks:
        return False
    loose = [part for part in parts if not part.nouns and not part.adjectives]
    placed = all(part.action not in ("go", "move", "travel") and part.locating for part in loose)
    return placed and clause.operator.tag != "AUX" and all(part.preposition in ("", "at") for part in loose)
