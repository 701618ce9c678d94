"""Correct a text: mend what is contradicted, and leave the rest word for word."""

import re
from collections.abc import Sequence

from dehall.language import wording
from dehall.language.antecedents import antecedents
from dehall.language.edits import Editor
from dehall.language.mending import by_sentence, mend
from dehall.language.parser import parse
from dehall.language.phrases import Phrase
from dehall.language.removal import Removal
from dehall.language.syntax import Sentence
from dehall.language.words.nouns import SCENERY
from dehall.state import Claim, Element, SceneGraph, SceneObject


def correct_text(text: str, scene: SceneGraph, claims: Sequence[Claim] = ()) -> str:
    """The text without what its verified scene and claims contradict."""
    sentences = parse(text)
    corrector = _Corrector(text, sentences, scene)
    false_claims = [
        Element(id=claim.id, kind="object", span=claim.span)
        for claim in claims
        if claim.verdict == "contradicted"
    ]
    claims_in = by_sentence(sentences, false_claims)
    removals = [
        corrector.mend(sentence, elements, claims_in[sentence])
        for sentence, elements in by_sentence(sentences, scene.elements).items()
    ]
    pieces, at = [], 0
    for removal in removals:
        sentence = removal.editor.sentence
        if not removal.editor.changes:
            continue
        words = " ".join(filter(None, [removal.editor.result(), corrector.salvage(removal)]))
        gap = text[at : sentence.start]
        at = sentence.end
        if not words and text[at : at + 1] == " ":
            at += 1
        elif not words:
            gap = gap.rstrip(" ")
        pieces += [gap, words]
    if not pieces:
        return text
    corrected = re.sub(r"\n{3,}", "\n\n", "".join([*pieces, text[at:]])).strip()
    return corrected if any(character.isalpha() for character in corrected) else _nothing_left(scene)


class _Corrector:
    """Goes through the sentences in order, remembering what has gone so far."""

    def __init__(self, text: str, sentences: list[Sentence], scene: SceneGraph) -> None:
        self.text = text
        self.meant = antecedents(sentences)
        self.things = {thing.span: thing for thing in scene.objects}
        self.false: set[Phrase] = set()
        self.cut: set[Phrase] = set()
        self.standing: set[str] = set()
        """The nouns that the corrected text mentions."""

    def mend(self, sentence: Sentence, elements: list[Element], claims: list[Element]) -> Removal:
        removal = Removal(Editor(self.text, sentence))
        mend(removal, [element for element in elements if element.verdict == "contradicted"])
        self.false |= removal.phrases
        for clause in sentence.clauses:
            if any(
                each.span and each.span[0] < clause.end and clause.start < each.span[1] for each in claims
            ):
                removal.clauses.add(clause)
        for phrase, _, _ in sentence.phrases():
            if self.meant.get(phrase) in self.false:
                removal.phrases.add(phrase)
        removal.apply()
        named: set[Phrase] = set()
        for phrase, _, _ in sentence.phrases():
            meant = self.meant.get(phrase)
            if removal.editor.is_cut(phrase.span):
                self.cut.add(phrase)
            elif meant and meant in self.cut and meant not in named:
                named.add(meant)
                removal.editor.replace(phrase.span, f"the {self.text[slice(*meant.span)].lower()}")
                self.standing.add(meant.noun)
            else:
                self.standing.add(phrase.noun)
        self.cut -= named
        return removal

    def salvage(self, removal: Removal) -> str:
        """A sentence for the things that were cut with something false and are named nowhere else."""
        saved = []
        for phrase, _, _ in removal.editor.sentence.phrases():
            thing = self.things.get(phrase.span)
            lost = removal.editor.is_cut(phrase.span) and phrase.noun not in self.standing
            if (
                thing
                and lost
                and not thing.negated
                and (label := _true_label(thing))
                and label not in SCENERY
            ):
                self.standing.add(phrase.noun)
                saved.append(wording.plural(label) if phrase.plural else wording.with_article(label))
        if not saved:
            return ""
        return f"There {wording.be(saved[0])} {wording.join_words(saved)}."


def _true_label(thing: SceneObject) -> str | None:
    return thing.found if thing.verdict == "contradicted" else thing.label


def _nothing_left(scene: SceneGraph) -> str:
    wrong = [thing for thing in scene.objects if thing.verdict == "contradicted"]
    if absent := list(dict.fromkeys(thing.label for thing in wrong if not thing.negated)):
        return f"There {wording.be(absent[0])} no {wording.join_words(absent, 'or')} in the picture."
    if wrong:
        return f"There {wording.be(wrong[0].label)} {wording.with_article(wrong[0].label)} in the picture."
    return "Nothing in the text could be confirmed."
