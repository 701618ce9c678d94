"""What a question takes for granted."""

from dehall.language.antecedents import is_denied
from dehall.language.asking import Move
from dehall.language.elements import SceneBuilder, commits, is_coloured, is_thing, may_be_thing
from dehall.language.phrases import Phrase
from dehall.language.syntax import Clause, Part, with_owners
from dehall.language.texts import is_general, is_supposed
from dehall.language.words.nouns import KINDS


def presume_things(builder: SceneBuilder, move: Move, focus: list[Phrase], unreal: set[str]) -> None:
    """Add the objects that a clause presumes, with their adjectives.

    `focus` holds the phrases that the question treats as visible things, whatever their nouns. `unreal` holds
    the nouns that were only supposed or asked about so far, and gains this clause's.
    """
    for outer, part in move.clause.phrases():
        for phrase in with_owners(outer):
            visible = is_thing(phrase) or is_coloured(phrase) or (phrase in focus and may_be_thing(phrase))
            someone = phrase.noun in ("he", "she") and phrase in focus
            if phrase in builder.objects or not (visible or someone) or phrase.noun in unreal:
                continue
            if someone or _is_presumed(phrase, part, move):
                builder.thing(phrase, "presumed")
                builder.modifiers(phrase, "presumed")
            elif not phrase.wh and (is_supposed(move.clause) or move.mood == "yes_no"):
                unreal.add(phrase.noun)


def presume_parts(builder: SceneBuilder, move: Move, parts: list[Part]) -> None:
    """Add what these parts say of presumed objects, and then the numbers of those objects."""
    clause = move.clause
    verb = clause.predicates[0].start if clause.predicates else clause.end
    unreal = is_supposed(clause) or _is_modal(clause)
    for part in parts:
        hosts = [h for h in part.hosts if h in builder.objects and builder.objects[h].role == "presumed"]
        options = part.disjunctive or any(token.word == "or" for each in parts for token in each.lead)
        if commits(part) and not (options or part.supposed or (unreal and part.start >= verb)):
            builder.part(part, clause, "presumed", hosts)
    for phrase, _ in clause.phrases():
        if phrase in builder.objects and builder.objects[phrase].role == "presumed":
            builder.count(phrase, "presumed", at_least=not phrase.definite and not clause.existential)


def _is_modal(clause: Clause) -> bool:
    modal = clause.operator.tag == "AUX" and clause.operator.word not in ("do", "does", "did")
    return modal or any(part.supposed for part in clause.predicates)


def _is_presumed(phrase: Phrase, part: Part | None, move: Move) -> bool:
    clause = move.clause
    if phrase.wh and not phrase.definite or is_denied(phrase, clause) or not commits(part):
        return False
    ranked = any(token.entry.usual == "JJS" for token in phrase.adjectives)
    if phrase.definite:
        absent = any(
            each.action == "miss" or each.negated and each.idle
            for each in clause.parts
            if phrase in each.hosts
        )
        worldly = ranked and any(other.noun in ("world", "earth") for other, _ in clause.phrases())
        private = phrase.determiner.word in ("my", "our", "your") and move.mood == "statement"
        return not (absent or worldly or private or (phrase.measure.entry.noun in KINDS and ranked))
    if move.mood == "yes_no" and part is None or is_supposed(clause) or _is_modal(clause):
        return False
    if part is None:
        happening = any(each.verb.tag == "ING" or each.predicate for each in clause.parts[:1])
        stated = move.mood == "statement" and clause.finite and not is_general(clause, move.sentence)
        return not clause.disjunctive and (
            stated
            or (
                clause.opener.word == "why"
                and (clause.existential or happening)
                and clause.operator.tag == "BE"
            )
        )
    if part.negated or part.disjunctive or part.kind == "infinitive":
        return False
    if move.mood == "statement" and part.showing:
        return part.action != "have"
    describes = part.verb.tag == "ING" or (part.copular and (part.predicate or part.preposition == "with"))
    known = any(host.definite or host.noun in ("who", "he", "she") for host in part.hosts)
    return bool(describes) and known
