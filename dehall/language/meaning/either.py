"""Questions that compare two things' places, or name their own options."""

from dehall.language.meaning.antecedents import is_denied
from dehall.language.meaning.asking import Move
from dehall.language.meaning.closed import Asked
from dehall.language.meaning.elements import is_thing
from dehall.language.meaning.premises import QuestionBuilder
from dehall.language.syntax.phrases import Chunk, Phrase
from dehall.language.syntax.tree import Clause, Part
from dehall.language.wording import with_article
from dehall.language.words import table
from dehall.state import Attribute, Element, Relation, SceneGraph, Span

_DIRECTIONS = table("""
    to the left of: left leftmost; to the right of: right rightmost; above: higher top above;
    below: lower bottom below
""")
_OTHER_RANKINGS = ("hand", "price", "speed", "number")


def ask_which(builder: QuestionBuilder, move: Move) -> Asked | None:
    """Two rival relations for 'which is higher, X or Y?' and 'on which side of X is Y?'."""
    clause, wh = move.clause, move.clause.asked_with
    things = [phrase for phrase, _ in clause.phrases() if is_thing(phrase) and phrase.definite]
    if wh is None or len(things) != 2 or not all(part.copular for part in clause.parts):
        return None
    said = move.sentence.between(clause.start, clause.end)
    directions = [token for token in said if token.word in _DIRECTIONS]
    one, other = things
    if wh.noun == "side" and not directions and not any(p.predicate and p.nouns for p in clause.parts[1:]):
        sides = [(other, "to the left of", one), (other, "to the right of", one)]
        span = wh.span
    elif len(directions) == 1 and _option_spans(clause) and not any(t.word in _OTHER_RANKINGS for t in said):
        predicate = _DIRECTIONS[directions[0].word]
        sides, span = [(one, predicate, other), (other, predicate, one)], directions[0].span
    else:
        return None
    if not _presume(builder, move, things):
        return None
    relations: list[Element] = [builder.relation(*side, span, "asked") for side in sides]
    return Asked(sides[0][0], complete=True, elements=relations)


def ask_where(builder: QuestionBuilder, move: Move) -> Asked | None:
    """Rival relations for 'where is X relative to Y?'. A closing 'left or right' narrows them."""
    clause = move.clause
    pair = clause.subject + clause.landmarks
    bare = all(part.idle or set(part.nouns) <= set(pair) or _names_sides(part) for part in clause.parts)
    if not (clause.opener.word == "where" and len(clause.subject) == len(clause.landmarks) == 1 and bare):
        return None
    if not _presume(builder, move, pair):
        return None
    named = [_DIRECTIONS[token.word] for token in move.sentence.tokens if token.word in _DIRECTIONS]
    sides = named if len(named) > 1 else dict.fromkeys(_DIRECTIONS.values())
    span = clause.opener.span
    relations: list[Element] = [builder.relation(pair[0], each, pair[1], span, "asked") for each in sides]
    return Asked(pair[0], complete=True, elements=relations)


def _names_sides(part: Part) -> bool:
    said = [token.word for token in part.adjectives + part.prepositions] + [each.noun for each in part.nouns]
    return all(word in _DIRECTIONS for word in said)


def ask_relative(builder: QuestionBuilder, move: Move) -> Asked | None:
    """'Compared to the lamp, is the cat higher?'"""
    clause = move.clause
    pair = clause.subject + clause.landmarks
    begins = clause.subject[0].end if clause.subject else 0
    said = [part for part in clause.parts if part.start > begins and not set(part.nouns) & set(pair)]
    tokens = [token for part in said for token in move.sentence.between(part.start, part.end)]
    directions = [token for token in tokens if token.word in _DIRECTIONS]
    plain = all(part.copular and not part.negated for part in clause.parts)
    if not (plain and len(clause.subject) == len(clause.landmarks) == len(directions) == 1):
        return None
    if not _presume(builder, move, pair):
        return None
    relation = builder.relation(
        pair[0], _DIRECTIONS[directions[0].word], pair[1], directions[0].span, "asked"
    )
    return Asked(pair[0], complete=True, elements=[relation])


def _presume(builder: QuestionBuilder, move: Move, pair: list[Phrase]) -> bool:
    """Add what the clause presumes, and tell whether the two compared things are among it."""
    builder.presume_things(move, pair)
    return all(phrase in builder.objects for phrase in pair)


def named_options(text: str, clause: Clause, asked: Asked, scene: SceneGraph) -> dict[str, str]:
    """The options of an either/or question, by their elements' ids where each has one."""
    spans = _option_spans(clause)
    if asked.elements and clause.asked_with and spans:
        return {element.id: text[slice(*span)] for element, span in zip(asked.elements, spans, strict=False)}
    if len(asked.elements) == len(spans) or (
        asked.elements and (clause.asked_with or clause.opener.tag == "WH")
    ):
        return {element.id: _option_text(element, scene) for element in asked.elements}
    options: dict[str, str] = {}
    for number, (start, end) in enumerate(spans, 1):
        own = [each.id for each in asked.elements if each.span and start <= each.span[0] < end]
        options[own[0] if len(own) == 1 and not asked.complete else f"#{number}"] = text[start:end]
    return options


def _option_spans(clause: Clause) -> list[Span]:
    spans: list[Span] = []
    for before, part in zip([None, *clause.parts], clause.parts, strict=False):
        if any(is_denied(noun, clause) for noun in part.nouns[:1]):
            continue
        if part.disjunctive and (not clause.asked_with or part.lead):
            choices: list[Chunk] = (
                [*part.prepositions] if part.prepositions[1:] else [*part.adjectives, *part.nouns]
            )
            spans = [(choice.start, choice.end) for choice in choices]
        elif before and any(token.word == "or" for token in part.lead):
            spans = [*(spans or [(before.start, before.end)]), (part.start, part.end)]
    return spans


def _option_text(element: Element, scene: SceneGraph) -> str:
    if isinstance(element, Relation):
        return f"{element.predicate} the {scene.object(element.object_id).label}"
    return element.value if isinstance(element, Attribute) else with_article(scene.object(element.id).label)
