"""Correct a text: mend what is contradicted, and leave the rest word for word."""

import re
from collections.abc import Sequence

from dehall.language import wording
from dehall.language.editing.edits import Editor
from dehall.language.editing.mending import by_sentence, mend
from dehall.language.editing.removal import Removal
from dehall.language.meaning.antecedents import PERSONAL, PRONOUNS, antecedents, possessive_for
from dehall.language.syntax.parser import parse
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Sentence, with_owners
from dehall.language.words.nouns import CLOTHES, SCENERY, VENUES
from dehall.state import Claim, Element, SceneGraph

_BACKDROPS = SCENERY | VENUES
_LINE_START = re.compile(r"(?:^|\n)[ \t]{0,8}(?:[-*•–]|\d{1,3}[.)])?[ *#]{0,8}\Z")
_LINE_END = re.compile(r"[ *]{0,8}(?=\n|\Z)")


def correct_text(text: str, scene: SceneGraph, claims: Sequence[Claim] = ()) -> str:
    """The text without what its verified scene and claims contradict."""
    sentences = parse(text)
    corrector = _Corrector(text, sentences, scene)
    false_claims = by_sentence(sentences, [claim for claim in claims if claim.verdict == "contradicted"])
    wrong = by_sentence(sentences, [each for each in scene.elements if each.verdict == "contradicted"])
    editors = [corrector.mend(sentence, wrong[sentence], false_claims[sentence]) for sentence in sentences]
    if not any(editor.changes for editor in editors):
        return text

    results = [editor.result() for editor in editors]
    pieces, at = [], 0
    saved: list[str] = []
    for editor, words, following in zip(editors, results, [*results[1:], "the end"], strict=True):
        saved += corrector.salvage(editor)
        if saved and (words or following):
            also = "also " if words else ""
            words = words.rstrip()
            words += "." if words[-1:].isalnum() else ""
            words = f"{words} There {wording.be(saved[0])} {also}{wording.join_words(saved)}.".lstrip()
            saved = []
        gap, at = text[at : editor.sentence.start], editor.sentence.end
        if not words:
            gap, at = _close_up(gap, text, at)
        pieces += [gap, words]
    corrected = re.sub(r"\n{3,}", "\n\n", "".join([*pieces, text[at:]])).strip()
    return corrected if any(character.isalpha() for character in corrected) else _nothing_left(scene)


def _close_up(gap: str, text: str, end: int) -> tuple[str, int]:
    """Drop the space beside a sentence that has gone, or its whole line if it had one to itself."""
    line_start, line_end = _LINE_START.search(gap), _LINE_END.match(text, end)
    if line_start and line_end:
        return gap[: line_start.start()], line_end.end()
    return (gap, end + 1) if text[end : end + 1] == " " else (gap.rstrip(" "), end)


class _Corrector:
    """Goes through the sentences in order, remembering what has gone so far."""

    def __init__(self, text: str, sentences: list[Sentence], scene: SceneGraph) -> None:
        self.text = text
        self.meant = antecedents(sentences)
        self.things = {thing.span: thing for thing in scene.objects}
        self.by_id = {thing.id: thing for thing in scene.objects}
        self.values = {each.span: each.value for each in scene.attributes if each.verdict != "contradicted"}
        self.numbers = {each.span for each in scene.counts if each.verdict != "contradicted"}
        self.single = {
            each.span for each in scene.counts if (each.verdict, each.found) == ("contradicted", "1")
        }
        self.false: set[Phrase] = set()
        self.cut: set[Phrase] = set()
        """True things that went along with something false."""
        self.standing: set[str] = set()
        """The nouns that the corrected text mentions."""

    def mend(self, sentence: Sentence, wrong: list[Element], claims: list[Claim]) -> Editor:
        removal = Removal(Editor(self.text, sentence))
        mend(removal, wrong, self.by_id)
        self.false |= removal.phrases | removal.absent
        for claim in claims:
            removal.remove_span(claim.span or (0, 0))
        for phrase, _, _ in sentence.phrases():
            if self.meant.get(phrase) in self.false and phrase.span in self.things:
                removal.editor.replace(phrase.determiner.span, "the")
            elif self.meant.get(phrase) in self.false:
                removal.phrases.add(phrase)
        removal.apply()
        self._name_again(removal.editor)
        return removal.editor

    def _name_again(self, editor: Editor) -> None:
        """Put a noun in place of each pronoun whose own noun was cut, or is now one or another."""
        for phrase, _, clause in editor.sentence.phrases():
            meant = self.meant.get(phrase)
            thing = self.things.get(meant.span) if meant else None
            other = thing.found if thing and thing.verdict == "contradicted" else None
            if editor.is_cut(phrase.span):
                self.cut.update(with_owners(phrase))
            elif meant and meant in self.cut and phrase.noun in PRONOUNS:
                self.cut.remove(meant)
                known = meant.definite or meant.noun in self.standing
                name = self._name(meant)
                editor.replace(phrase.span, f"the {name}" if known else wording.with_article(name))
                self.standing.add(meant.noun)
            elif meant and meant.number.span in self.single and phrase.noun in ("they", "them"):
                editor.replace(phrase.span, f"the {other or meant.label}")
                editor.agree(clause, phrase, False)
            elif other and phrase.noun in PERSONAL:
                editor.replace(phrase.span, f"the {other}")
            else:
                if other and phrase.determiner.word in ("his", "her"):
                    editor.replace(phrase.determiner.span, possessive_for(other))
                self.standing.add(phrase.noun)

    def salvage(self, editor: Editor) -> list[str]:
        """The things that were cut along with something false, and are named nowhere else."""
        saved = []
        for phrase, part, _ in editor.sentence.phrases():
            thing = self.things.get(phrase.span)
            if not thing or thing.negated or phrase.noun in self.standing or not editor.is_cut(phrase.span):
                continue
            true = thing.verdict != "contradicted" or thing.found is not None
            doubtful = thing.verdict == "unknown" and phrase.noun in CLOTHES
            backdrop = phrase.noun in _BACKDROPS and part is not None
            if true and not (doubtful or backdrop):
                self.standing.add(phrase.noun)
                saved.append(wording.with_article(self._name(phrase)))
        return saved

    def _name(self, phrase: Phrase) -> str:
        """The phrase's true label in its own number, after what else of it holds."""
        thing = self.things.get(phrase.span)
        label = thing.found if thing and thing.verdict == "contradicted" and thing.found else phrase.label
        values = [self.values[token.span] for token in phrase.adjectives if token.span in self.values]
        described = values if len(values) == 1 and " the " not in values[0] else []
        numbered = phrase.plural and phrase.number.span in self.numbers and not phrase.limit.word
        return " ".join(
            [*[phrase.number.word] * numbered, *described, wording.plural(label) if phrase.plural else label]
        )


def _nothing_left(scene: SceneGraph) -> str:
    wrong = [thing for thing in scene.objects if thing.verdict == "contradicted"]
    if absent := list(dict.fromkeys(thing.label for thing in wrong if not thing.negated)):
        return f"There {wording.be(absent[0])} no {wording.join_words(absent, 'or')} in the picture."
    if wrong:
        return f"There {wording.be(wrong[0].label)} {wording.with_article(wrong[0].label)} in the picture."
    return "Nothing in the text could be confirmed."
