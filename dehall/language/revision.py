"""Revise a question so that it presumes only what the photo shows."""

from dehall.language.asking import moves
from dehall.language.edits import Editor
from dehall.language.layout import split_layout
from dehall.language.mending import by_sentence, mend
from dehall.language.parser import parse
from dehall.language.removal import Removal
from dehall.state import SceneGraph

FALLBACK = "What is in the picture?"


def revise_question(text: str, scene: SceneGraph) -> str:
    """The question with the least edit for each contradicted premise of its verified scene."""
    wrong = [each for each in scene.elements if each.role == "presumed" and each.verdict == "contradicted"]
    bare, _ = split_layout(text)
    sentences = parse(bare)
    asking = {move.clause for move in moves(sentences) if move.mood not in ("statement", "frame")}
    pieces, at = [], 0
    for sentence, elements in by_sentence(sentences, wrong).items():
        if not elements:
            continue
        removal = Removal(Editor(text, sentence))
        mend(removal, elements)
        removal.apply()
        for clause in sentence.clauses:
            said = [part for part in clause.parts if not part.idle]
            needed = clause.inverted and not clause.existential and not clause.wh and not clause.predicates
            asked = any(
                each.role == "asked" and each.span and removal.editor.is_cut(each.span)
                for each in scene.elements
            )
            emptied = (
                needed and bool(said) and removal.parts.issuperset(said) and clause.opener.word in ("", "why")
            )
            if clause in removal.clauses or (
                clause in asking and (emptied or asked and not clause.existential and not clause.asked_with)
            ):
                return FALLBACK
        pieces += [text[at : sentence.start], removal.editor.result()]
        at = sentence.end
    return "".join([*pieces, text[at:]])
