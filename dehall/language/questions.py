"""Read a question: what it presumes, what it asks, and what kind of answer it wants."""

from dataclasses import replace

from dehall.language import intent
from dehall.language.asking import Move, moves
from dehall.language.closed import Asked, ask_closed, ask_count, counted_phrase
from dehall.language.elements import SceneBuilder
from dehall.language.english import is_english
from dehall.language.layout import split_layout
from dehall.language.parser import parse
from dehall.language.phrases import Phrase
from dehall.language.premises import presume_parts, presume_things
from dehall.language.reading import Form, Reading
from dehall.language.syntax import Clause
from dehall.language.texts import is_supposed
from dehall.language.words.nouns import REGIONS
from dehall.state import Element, Relation, SceneGraph

_COLOUR = ("color", "colour", "shade", "hue")


def read_question(text: str) -> Reading:
    """The elements that a question presumes or asks about, with their spans in `text`."""
    bare, options = split_layout(text)
    sentences = parse(bare)
    reading = Reading(
        stem=" ".join(bare.split()).rstrip(",("), options=options, form="choice" if options else "open"
    )
    if not is_english(sentences):
        return replace(reading, analysed=False)

    builder = SceneBuilder()
    found = moves(sentences)
    unreal: set[str] = set()
    answers = [(move, *_read(builder, move, unreal)) for move in found if move.mood != "frame"]
    asking = [answer for answer in answers if answer[0].mood != "statement"]
    first = builder.scene.objects[0].id if builder.scene.objects else None
    reading = replace(reading, scene=builder.scene, target=first)
    if not asking:
        return reading

    move, form, asked = asking[-1]
    alone = len(asking) == 1 and not any(
        other.sentence is move.sentence
        and other.mood == "statement"
        or is_supposed(other.clause)
        and other is not move
        for other in found
    )
    unanswerable = None if options else intent.why_unanswerable(move.clause, move.sentence)
    knowing = any(intent.needs_knowledge(each.clause, each.sentence) for each, _, _ in asking)
    reading = replace(
        reading,
        target=builder.objects[asked.target].id if asked.target in builder.objects else first,
        unanswerable=unanswerable,
        needs_knowledge=knowing and not unanswerable and not asked.complete,
    )
    if options or len(asking) > 1:
        return reading
    either = (
        {} if asked.any_of or form == "count" else _either(bare, move.clause, asked.elements, builder.scene)
    )
    complete = asked.complete and alone and not unanswerable and not any(key[0] == "#" for key in either)
    return replace(
        reading, form="either" if either else form, options=either, complete=complete, any_of=asked.any_of
    )


def _read(builder: SceneBuilder, move: Move, unreal: set[str]) -> tuple[Form, Asked]:
    if move.mood != "statement" and (counted := counted_phrase(move.clause)):
        return "count", ask_count(builder, move, counted, unreal)
    if move.mood == "yes_no":
        return "yes_no", ask_closed(builder, move, unreal)
    form, target = _open_form(move.clause)
    looks = form in ("colour", "where", "neighbour") or (
        form == "describe" and target is not None and target.seeable
    )
    focus = (
        [target]
        if target
        and looks
        and not target.pronoun
        and (target.seeable or form == "colour" or not target.head.entry.known)
        else []
    )
    presume_things(builder, move, focus, unreal)
    presume_parts(builder, move, move.clause.parts)
    if form in ("where", "neighbour") and target not in builder.objects and not (target and target.pronoun):
        form = "open"
    return form, Asked(target)


def _open_form(clause: Clause) -> tuple[Form, Phrase | None]:
    """The kind of an open question, and the phrase that it is about."""
    phrases = [phrase for phrase, _ in clause.phrases()]
    named = [
        p
        for p in phrases
        if not (p.wh or p.picture or p.noun in (*_COLOUR, "me", "you", "us", "i") or p.noun in REGIONS)
    ]
    target = named[0] if named else None
    wh = clause.asked_with
    parts = [part for part in clause.parts if not part.idle]
    colour = next((phrase for phrase in phrases if phrase.noun in _COLOUR), None)
    if wh and any(token.word in _COLOUR for token in wh.nouns[:-1]):
        return "colour", wh
    if (
        colour
        and (colour.wh or colour in clause.subject or not clause.subject)
        and clause.opener.word != "why"
    ):
        return "colour", colour.owner or target
    if clause.opener.word == "where" or (
        parts and parts[0].action in ("find", "locate") and not clause.subject
    ):
        verbs = [part for part in parts if part.verb.word and not part.copular and not part.nouns]
        placed = not verbs and not any(
            part.prepositions and not part.nouns and part.preposition != "at" for part in parts
        )
        return "where" if placed and clause.operator.tag != "AUX" else "open", target
    if wh and wh in clause.subject and wh.noun in ("what", "object", "thing", "item") and parts:
        beside = parts[0].predicate == "next to" and parts[0].locating and bool(parts[0].nouns)
        return "neighbour" if beside else "describe" if parts[0].action == "happen" else "open", target
    actions = {part.action for part in parts}
    resembles = any(part.action == "look" and part.preposition == "like" and not part.nouns for part in parts)
    about = any(part.preposition == "about" for part in parts) and "tell" in actions
    everything = (
        wh is not None and wh.noun == "what" and target is None and all(part.showing for part in parts)
    )
    describes = bool(actions & {"describe", "caption"}) or resembles or about or everything
    return "describe" if describes else "open", target


def _either(text: str, clause: Clause, elements: list[Element], scene: SceneGraph) -> dict[str, str]:
    """The options that a question names with 'or', by their elements' ids where each has one."""
    spans: list[tuple[int, int]] = []
    for before, part in zip([None, *clause.parts], clause.parts, strict=False):
        if part.disjunctive and (not clause.asked_with or part.lead):
            choices = next(each for each in (part.prepositions, part.adjectives, part.nouns) if len(each) > 1)
            spans = [(choice.start, choice.end) for choice in choices]
        elif before and any(token.word == "or" for token in part.lead):
            spans = [*(spans or [(before.start, before.end)]), (part.start, part.end)]
    options: dict[str, str] = {}
    for number, (start, end) in enumerate(spans, 1):
        own = [each for each in elements if each.span and each.span[0] < end and start < each.span[1]]
        if len(own) == 1 and isinstance(own[0], Relation):
            options[own[0].id] = f"{own[0].predicate} the {scene.object(own[0].object_id).label}"
        else:
            options[own[0].id if len(own) == 1 else f"#{number}"] = text[start:end]
    if len(elements) == len(spans) and all(isinstance(each, Relation) for each in elements):
        return {
            each.id: f"{each.predicate} the {scene.object(each.object_id).label}"
            for each in elements
            if isinstance(each, Relation)
        }
    return options
