"""Correct a text: mend what is contradicted, and leave the rest word for word."""

from collections.abc import Sequence

from dehall.language import wording
from dehall.language.editing.assembly import in_place, keeps_quotes, unpaired
from dehall.language.editing.counts import number_found
from dehall.language.editing.edits import Editor
from dehall.language.editing.mending import by_sentence, mend, mend_in_json, withdraw_denials
from dehall.language.editing.remainders import drop_rest
from dehall.language.editing.removal import Removal
from dehall.language.markup.data import is_json
from dehall.language.markup.markdown import layout_of
from dehall.language.markup.rewriting import reworded, without
from dehall.language.meaning.antecedents import PERSONAL, PRONOUNS, possessive_for
from dehall.language.meaning.coverage import Coverage
from dehall.language.meaning.passage import Passage, parse_passage
from dehall.language.syntax import tree
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Sentence, with_owners
from dehall.language.words.discourse import HEADINGS, HEDGES
from dehall.language.words.nouns import CLOTHES, SCENERY, VENUES
from dehall.language.words.properties import PLACES
from dehall.language.writing.mending import mend_writings
from dehall.state import Claim, Clause, Element, SceneGraph, Writing

_BACKDROPS = SCENERY | VENUES


def correct_text(text: str, scene: SceneGraph, claims: Sequence[Claim] = ()) -> str:
    """The text without what its verified scene and claims contradict."""
    layout = layout_of(text)
    if not any(block.in_json for block in layout.blocks):
        given, (text, scene, claims) = text, mend_writings(text, scene, claims)
        if text != given and not text.strip():
            return _nothing_left(scene)
        layout = layout if text == given else layout_of(text)
    plain = "".join(layout.plain)
    passage = parse_passage(plain, layout)
    sentences = list(passage.stated)
    false_claims = by_sentence(sentences, [claim for claim in claims if claim.verdict == "contradicted"])
    wrong = by_sentence(sentences, _to_mend(scene))
    corrector = _Corrector(text, passage, scene, Coverage(plain, scene))
    editors = {each: corrector.mend(each, wrong[each], false_claims[each]) for each in sentences}
    if not any(editor.changes for editor in editors.values()):
        return text

    changes = unpaired(layout, plain, list(editors.values()))
    emptied = []
    for block, own in passage.blocks.items():
        results = corrector.results([editors.get(each) or Editor(text, each) for each in own])
        if block.in_json and not keeps_quotes(text, own, results):
            results = [""] * len(own)
        changes += in_place(text, block, own, results)
        emptied += [block] if own and all(words == "" for words in results) else []
    corrected = reworded(text, changes + without(text, layout, emptied))
    corrected = corrected.rstrip() + text[len(text.rstrip()) :]
    has_words = any(character.isalpha() for character in corrected) or is_json(corrected)
    return corrected if has_words else _nothing_left(scene)


def _to_mend(scene: SceneGraph) -> list[Element]:
    """What is contradicted. A false clause is blamed on its false parts, if it has any."""
    wrong = [each for each in scene.elements if each.verdict == "contradicted"]
    false = {each.id for each in wrong}
    return [each for each in wrong if not isinstance(each, Clause) or false.isdisjoint(each.parts)]


class _Corrector:
    """Goes through the sentences in order, remembering what has gone so far."""

    def __init__(self, text: str, passage: Passage, scene: SceneGraph, coverage: Coverage) -> None:
        self.text, self.coverage = text, coverage
        self.meant, self.stated = passage.meant, passage.stated
        self.things = {thing.span: thing for thing in scene.objects}
        self.by_id = {thing.id: thing for thing in scene.objects}
        self.values = {each.span: each.value for each in scene.attributes if each.verdict != "contradicted"}
        placed = (each for each in scene.attributes if each.value in PLACES and not each.negated)
        self.places = {each.object_id: f" {each.value}" for each in placed if each.verdict == "supported"}
        self.numbers = {each.span for each in scene.counts if each.verdict != "contradicted"}
        self.single = {
            each.span for each in scene.counts if each.verdict == "contradicted" and number_found(each) == 1
        }
        self.unpaired = False
        self.false: set[Phrase] = set()
        self.cut: set[Phrase] = set()
        """True things that went along with something false."""
        self.standing: set[str] = set()
        """The nouns that the corrected text mentions."""

    def mend(self, sentence: Sentence, wrong: list[Element], claims: list[Claim]) -> Editor:
        named = any(phrase.noun == "they" and phrase in self.meant for phrase, _ in self._asserted(sentence))
        removal = Removal(Editor(self.text, sentence), unpaired=self.unpaired and not named)
        mend(removal, withdraw_denials(removal, wrong), self.by_id)
        for each in wrong:
            if isinstance(each, Clause):
                drop_rest(removal, each, self.coverage)
            elif isinstance(each, Writing):
                mend_in_json(removal, each)
        self.false |= removal.phrases | removal.absent
        for claim in claims:
            removal.remove_span(claim.span or (0, 0))
        for phrase, _ in self._asserted(sentence):
            if self.meant.get(phrase) in self.false and phrase.span in self.things:
                removal.editor.replace(phrase.determiner.span, "the")
            elif self.meant.get(phrase) in self.false:
                removal.phrases.add(phrase)
        removal.clauses.update(clause for clause in sentence.clauses if clause.topic in self.false)
        removal.apply()
        self.unpaired = removal.unpaired and bool(removal.editor.changes)
        self._name_again(removal.editor)
        return removal.editor

    def _asserted(self, sentence: Sentence) -> list[tuple[Phrase, tree.Clause]]:
        """The phrases outside advice and opinion."""
        return [(phrase, clause) for clause in self.stated[sentence] for phrase, _ in clause.phrases()]

    def _name_again(self, editor: Editor) -> None:
        """Put a noun in place of each pronoun whose own noun was cut, or is now one or another."""
        for phrase, clause in self._asserted(editor.sentence):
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
            elif meant and self._is_single(meant) and phrase.noun in ("they", "them"):
                editor.replace(phrase.span, f"the {other or meant.label}")
                editor.agree(clause, phrase, False)
            elif other and phrase.noun in PERSONAL:
                editor.replace(phrase.span, f"the {other}")
            else:
                if other and phrase.determiner.word in ("his", "her"):
                    editor.replace(phrase.determiner.span, possessive_for(other))
                elif meant and self._is_single(meant) and phrase.determiner.word == "their":
                    editor.replace(phrase.determiner.span, possessive_for(other or meant.label))
                self.standing.add(phrase.noun)

    def results(self, editors: list[Editor]) -> list[str | None]:
        """The new words of a block's sentences, None where there are none, with the true things saved."""
        results: list[str | None] = [editor.result() if editor.changes else None for editor in editors]
        saved: list[tuple[str, str]] = []
        for at, editor in enumerate(editors):
            saved += self._salvage(editor)
            words = results[at]
            if saved and (words or results[at + 1 : at + 2] != [""]):
                words = (words or "").rstrip()
                also, stop = "also " * bool(words), "." * words[-1:].isalnum()
                listed = wording.join_words([name + place for name, place in saved])
                results[at] = f"{words}{stop} There {wording.be(saved[0][0])} {also}{listed}.".lstrip()
                saved = []
        return results

    def _salvage(self, editor: Editor) -> list[tuple[str, str]]:
        """The name and place of each thing that was cut along with something false, and is nowhere else."""
        saved: list[tuple[str, str]] = []
        if _is_entry(editor.sentence) and not editor.result():
            return saved
        hedged = any(token.word in HEDGES for token in editor.sentence.tokens)
        for phrase, part, _ in editor.sentence.phrases():
            thing = self.things.get(phrase.span)
            if not thing or thing.negated or phrase.noun in self.standing or not editor.is_cut(phrase.span):
                continue
            true = thing.verdict != "contradicted" or thing.found is not None
            true &= phrase.like not in self.false
            doubtful = thing.verdict == "unknown" and (hedged or phrase.noun in CLOTHES)
            backdrop = phrase.noun in _BACKDROPS and part is not None
            heading = self.coverage.text[phrase.head.end : phrase.head.end + 4].lstrip().startswith(":")
            if true and not (doubtful or backdrop or heading):
                self.standing.add(phrase.noun)
                saved.append((wording.with_article(self._name(phrase)), self.places.get(thing.id, "")))
        return saved

    def _is_single(self, phrase: Phrase) -> bool:
        """Whether there is one, where the phrase says several."""
        return not self.single.isdisjoint(
            each.span for each in (phrase.number, phrase.measure, phrase.determiner)
        )

    def _name(self, phrase: Phrase) -> str:
        """The phrase's true label in its own number, after what else of it holds."""
        thing = self.things.get(phrase.span)
        label = thing.found if thing and thing.verdict == "contradicted" and thing.found else phrase.label
        values = [self.values[token.span] for token in phrase.adjectives if token.span in self.values]
        described = values if len(values) == 1 and " the " not in values[0] else []
        many = phrase.plural and not self._is_single(phrase)
        numbered = many and phrase.number.span in self.numbers and not phrase.limit.word
        return " ".join(
            [*[phrase.number.word] * numbered, *described, wording.plural(label) if many else label]
        )


def _is_entry(sentence: Sentence) -> bool:
    """Whether it is filed under a kind, as in 'Food: a pizza on a table'. The table is no entry there."""
    if len(sentence.clauses) < 2:
        return False
    label, entry = sentence.clauses[:2]
    kind = not (label.finite or label.parts) and any(each.noun not in HEADINGS for each in label.subject)
    return kind and any(token.word == ":" for token in entry.lead)


def _nothing_left(scene: SceneGraph) -> str:
    wrong = [thing for thing in scene.objects if thing.verdict == "contradicted"]
    if absent := list(dict.fromkeys(thing.label for thing in wrong if not thing.negated)):
        return f"There {wording.be(absent[0])} no {wording.join_words(absent, 'or')} in the picture."
    if wrong:
        return f"There {wording.be(wrong[0].label)} {wording.with_article(wrong[0].label)} in the picture."
    return "Nothing in the text could be confirmed."
