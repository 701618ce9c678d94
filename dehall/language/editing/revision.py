"""Revise a question so that it presumes only what the photo shows."""

from dehall.language.editing.edits import Editor, edited
from dehall.language.editing.mending import by_sentence, mend
from dehall.language.editing.removal import Removal
from dehall.language.meaning.antecedents import antecedents
from dehall.language.meaning.asking import moves
from dehall.language.meaning.layout import split_layout
from dehall.language.syntax.parser import parse
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause, Part
from dehall.language.writing.mending import asked_instead, mend_writings
from dehall.state import SceneGraph

_ANYTHING = "What is in the picture?"


def revise_question(text: str, scene: SceneGraph) -> str:
    """The question with the least edit for each contradicted premise of its verified scene."""
    if instead := asked_instead(text, scene):
        return instead
    text, scene, _ = mend_writings(text, scene)
    wrong = [each for each in scene.elements if each.role == "presumed" and each.verdict == "contradicted"]
    sentences = parse(split_layout(text)[0])
    asking = {move.clause for move in moves(sentences) if move.mood not in ("statement", "frame")}
    referred = set(antecedents(sentences).values())
    things = {thing.id: thing for thing in scene.objects}
    editors = []
    for sentence, elements in by_sentence(sentences, wrong).items():
        if not elements:
            continue
        removal = Removal(Editor(text, sentence))
        mend(removal, elements, things)
        absent = set(removal.phrases)
        removal.apply()
        if referred & removal.phrases or (removal.clauses and not asking):
            return _ANYTHING
        for clause in sentence.clauses:
            if clause in asking and (instead := _asked_instead(clause, removal, absent)):
                return instead
        editors.append(removal.editor)
    if not editors:
        return text
    revised = edited(text, editors).strip()
    return revised if any(map(str.isalpha, revised)) else _ANYTHING


def _asked_instead(clause: Clause, removal: Removal, absent: set[Phrase]) -> str | None:
    """The nearest question that can be asked, if the cuts leave the clause with nothing to ask."""
    said = [part for part in clause.parts if not part.idle]
    lost = [part for part in said if part in removal.parts]
    paired = (part for part in said if part.preposition == "between" or (part.disjunctive and part.lead))
    if any(absent.intersection(part.nouns) for part in paired):
        return _ANYTHING
    counted = next((p for p in clause.subject if p.determiner.word == "how many"), None)
    if counted and lost and clause in removal.clauses:
        return f"How many {removal.editor.text[counted.first_word.start : counted.end]} are there?"
    needs_part = (
        clause.inverted and not (clause.existential or clause.wh) and clause.opener.word in ("", "why")
    )
    if clause not in removal.clauses and not (needs_part and lost and _loses_predicate(said, lost)):
        return None
    named = [p for p in clause.subject if p.seeable and not p.wh and p not in removal.phrases]
    if not named or not lost:
        return _ANYTHING
    subject, part = named[0], lost[-1]
    name = f"the {removal.editor.current(subject.span)}"
    verb = "are" if subject.plural else "is"
    if part.predicate and part.locating:
        return f"Where {verb} {name}?"
    if part.verb.tag == "ING" and part.nouns and part.nouns[0] in absent:
        return f"What {verb} {name} {part.verb.word}{f' {part.preposition}'.rstrip()}?"
    return f"What {verb} {name} doing?" if subject.animate and part.verb.word else f"Describe {name}."


def _loses_predicate(said: list[Part], lost: list[Part]) -> bool:
    """Whether what is left only picks out the subject, as in 'is the man in the hat (holding the cup)'."""
    left = [part for part in said if part not in lost]
    return said[-1] in lost and all(part.kind in ("preposition", "relative") for part in left)
