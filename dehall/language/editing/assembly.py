"""Fit edited sentences back among a text's spaces, brackets and emphasis."""

import re
from bisect import bisect_right

from dehall.language.editing.edits import Editor
from dehall.language.markup.blocks import Block, Layout
from dehall.language.markup.rewriting import Change
from dehall.language.meaning.coverage import Marks
from dehall.language.syntax.tree import Sentence

_GAP = re.compile(r"[*_]*(\s+)")
_BRACKETS = ('""', "“”", "()")


def unpaired(layout: Layout, plain: str, editors: list[Editor]) -> list[Change]:
    """Cut both marks of an emphasis or link that loses one, or all its words.

    Return the cuts that lie outside the editors' sentences.
    """
    touched = Marks(len(plain), [change[:2] for editor in editors for change in editor.changes])
    cut = Marks(len(plain), [change[:2] for editor in editors for change in editor.changes if not change[2]])
    starts = [editor.sentence.start for editor in editors]
    outside: list[Change] = []
    for opening, closing in layout.pairs:
        letters = [(at, at + 1) for at in range(opening[1], closing[0]) if plain[at].isalnum()]
        if opening in touched or closing in touched or (letters and all(each in cut for each in letters)):
            for start, end in (opening, closing):
                editor = editors[bisect_right(starts, start) - 1]
                inside = editor.sentence.start <= start < editor.sentence.end
                (editor.changes if inside else outside).append((start, end, ""))
    return outside


def in_place(text: str, block: Block, sentences: list[Sentence], results: list[str | None]) -> list[Change]:
    """Each sentence's new words. One that has gone takes the space after it, or before it if it was last."""
    changes: list[Change] = []
    last = max((at for at, words in enumerate(results) if words != ""), default=len(results))
    for at, (sentence, words) in enumerate(zip(sentences, results, strict=True)):
        start, end = sentence.start, sentence.end
        if words == "":
            first, final = sentence.outer
            start, end = sentence.outer if text[first] + text[final - 1] in _BRACKETS else (start, end)
            gap = _GAP.match(text, end, block.span[1])
            before = block.span[0] + len(text[block.span[0] : start].rstrip("*_")) if at else start
            if at > last or (gap and gap.start(1) > end and before == start and at):
                changes.append((block.span[0] + len(text[block.span[0] : before].rstrip()), before, ""))
            elif gap:
                changes.append((*gap.span(1), ""))
        changes += [] if words is None else [(start, end, words)]
    return changes


def keeps_quotes(text: str, sentences: list[Sentence], results: list[str | None]) -> bool:
    """Whether no edit has cut the quotation mark between a JSON key and its value."""
    pairs = zip(sentences, results, strict=True)
    return all(words.count('"') == text.count('"', each.start, each.end) for each, words in pairs if words)
