"""What one reading of a picture says of one element of writing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from dehall.state import Writing
from dehall.writing.brands import is_brand, rules_out
from dehall.writing.fields import ANY, FIELDS, field_of
from dehall.writing.labels import LOOSE, Entry, content_words, entries, rivals, whole_word
from dehall.writing.layout import Cell, Page
from dehall.writing.lines import SURE, share_in
from dehall.writing.matching import IsWord, Match, best_match, fold, tokens_of, words_of
from dehall.writing.names import is_heading, most_prominent, name_of
from dehall.writing.phrases import partly_read, with_denial
from dehall.writing.tables import points_of
from dehall.writing.values import Value, as_value

Outcome = Literal["read", "nearly", "other", "absent", "unclear"]
"""It is there; is, but for doubtful letters; something else is in its place; nothing is; no telling."""

SEVERAL = "several values have this label"
_READABLE = re.compile(r"[\x00-\u024f\u3040-\u9fff]*")
"""Latin, Japanese and Chinese. Other scripts count as absent only if the reader read some of them."""
_NEAR = 0.6
"""The likeness from which some writing is what the words were after."""
_FAINT = 0.45
"""The same, for writing that the reader may have garbled."""
_SLIP = 0.8
"""The likeness from which doubtful letters are put down to the reader."""


@dataclass(frozen=True)
class Comparison:
    outcome: Outcome
    note: str
    cells: Sequence[Cell] = ()
    """The writing that it rests on."""
    found: str | None = None
    """What is printed there."""
    sureness: float = 0.0
    """How sure the reader is of the characters that decide it."""


def compare(writing: Writing, page: Page, is_word: IsWord) -> Comparison:
    if not page.cells:
        # Writing may be too small to notice, so its absence speaks only to whether any can be found.
        return Comparison("unclear" if writing.text or writing.label else "absent", "no writing was found")
    if not writing.text:
        return _look_up(writing.label, page)
    if value := as_value(writing.text):
        return _value(writing, value, page, is_word)
    if not fold(writing.text):
        return Comparison("unclear", "it has no letters or digits")
    if writing.label and (found := _fitting(entries(writing.label, page, worded=True))):
        return _words_under_label(writing, found, page, is_word)
    words = _words(writing, page, is_word)
    field = field_of(writing.label)
    placed = field.holds in ("name", "pattern") and (
        field is not FIELDS["shop"] or is_heading(words.cells, page)
    )
    if writing.label and words.outcome in ("read", "nearly") and not placed:
        return Comparison("unclear", f"it is written, but not for “{writing.label}”", words.cells)
    return words


def _look_up(label: str, page: Page) -> Comparison:
    """The answer to a question: everything, or what stands under a label."""
    if not label:
        if not page.legible:
            return Comparison("unclear", "the writing is too small or blurred to read", page.cells)
        return Comparison("read", "read in full", page.cells, page.text, _sureness(page.legible))
    field = field_of(label)
    found = entries(label, page) or (entries(label, page, worded=True) if field is ANY else [])
    if fitting := _fitting(found):
        best = whole_word(fitting[0]) if field is ANY else fitting[0]
        others = [each for each in rivals(fitting) if _competes(each, fitting[0], settled=bool(field.final))]
        cells = list(dict.fromkeys(cell for entry in (best, *others) for cell in entry.cells))
        note = SEVERAL if others else _under(best)
        return Comparison("nearly" if others else "read", note, cells, best.text, best.sureness)
    if field.holds == "name" and (cells := name_of(page)):
        name = " ".join(cell.text for cell in cells)
        return Comparison("read", "the name that stands out", cells, name, _sureness(cells))
    return Comparison(
        "unclear", f"nothing was found for “{label}”", [cell for each in found[:3] for cell in each.cells]
    )


def _value(writing: Writing, value: Value, page: Page, is_word: IsWord) -> Comparison:
    found = entries(writing.label, page, value) if writing.label else []
    fitting = _fitting(found)
    if fitting and _shows(best := fitting[0], value):
        return Comparison("read", _under(best), best.cells, best.text, best.sureness)
    if (
        writing.label
        and field_of(writing.label) is ANY
        and (charted := _in_a_chart(writing.label, value, page))
    ):
        return charted
    printed = [Entry(cell, *each.span, each) for cell in page.cells for each in cell.values]
    # What stands over or under a label, or beside a year, may belong to an axis.
    loose = fitting and (fitting[0].misfit >= 0.4 or not re.search(r"[^\W\d]", writing.label))
    if fitting and not (
        loose and field_of(writing.label) is ANY and any(_shows(each, value) for each in printed)
    ):
        best = fitting[0]
        if same := [entry for entry in rivals(fitting) if _shows(entry, value)]:
            return Comparison("unclear", SEVERAL, [*best.cells, *same[0].cells])
        # Of several that are unlike what was said, none can be put in its place.
        return Comparison(
            "other", _under(best), best.cells, None if rivals(fitting) else best.text, best.sureness
        )

    if same := [entry for entry in printed if _shows(entry, value)]:
        best = max(same, key=lambda entry: (_has_unit(entry, value), entry.sureness))
        if writing.label:
            return Comparison("unclear", f"it is written, but not for “{writing.label}”", best.cells)
        if not _has_unit(best, value):
            return Comparison("unclear", "the number is written, but not its unit", best.cells)
        return Comparison("read", "found as said", best.cells, best.text, best.sureness)
    words = _words(writing, page, is_word)
    if words.outcome == "read" and not writing.label and value.kind == "number" and not value.unit:
        return words
    alike = [e for e in printed if e.value and e.value.kind == value.kind and e.value.unit == value.unit]
    telling = value.unit or value.kind != "number"
    if telling and alike and not writing.label and all(each.agrees_with(alike[0]) for each in alike):
        best = max(alike, key=lambda entry: entry.sureness)
        # Nobody tells a time or a medicine's strength by eye.
        if writing.literal or value.kind == "time" or value.unit in ("mg", "mcg", "iu"):
            return Comparison("other", "the only value of its kind", best.cells, best.text, best.sureness)
    if words.outcome == "other" and not writing.label and writing.literal:
        return words
    near = [cell for entry in found[:3] for cell in entry.cells] if writing.label else words.cells
    if words.outcome in ("read", "nearly") or not writing.literal:
        return Comparison("unclear", "it was not found", near)
    return Comparison("absent", "it was not found", near)


def _in_a_chart(label: str, value: Value, page: Page) -> Comparison | None:
    """A bar's figure is far from its name, which stands under the axis."""
    wanted = set(content_words(label))
    named = [each for each in points_of(page) if wanted <= set(words_of(f"{each.name} {each.series}"))]
    if not wanted or not (same := [each for each in named if each.number == value.number]):
        return None
    cells = [
        cell
        for cell in page.cells
        if same[0].text in cell.text and share_in(same[0].box, cell.line.box) > 0.5
    ]
    if len(named) > 1 or not cells:
        return Comparison("unclear", SEVERAL, cells)
    return Comparison("read", f"over “{same[0].name}”", cells, same[0].text, _sureness(cells))


def _words_under_label(writing: Writing, found: list[Entry], page: Page, is_word: IsWord) -> Comparison:
    best, others = found[0], rivals(found)
    for entry in (best, *others):
        # A value may run on to the next line.
        own = Page(
            cell.line for cell in (entry.cell, *page.column(entry.cell, down=True)[: " " in writing.text])
        )
        if (there := _words(writing, own, is_word)).outcome in ("read", "nearly"):
            return replace(there, note=_under(entry), cells=entry.cells)
    words = _words(writing, page, is_word)
    if words.outcome in ("read", "nearly") and field_of(writing.label).holds == "name":
        return words
    if best.misfit >= LOOSE or best.sureness < SURE:
        return Comparison("unclear", f"nothing clear was found for “{writing.label}”", best.cells)
    return Comparison("other", _under(best), best.cells, None if others else best.text, best.sureness)


def _words(writing: Writing, page: Page, is_word: IsWord) -> Comparison:
    match = best_match(writing.text, page, is_word)
    in_full = not writing.excerpt
    if in_full and match and match.likeness >= _SLIP and (phrase := with_denial(writing.text, match, page)):
        elsewhere = Page((cell.line for cell in page.cells if cell not in match.cells), page.width)
        if (again := _words(writing, elsewhere, is_word)).outcome == "read":
            return again
        return Comparison("unclear", f"what is written is “{' '.join(phrase.split())}”", match.cells)
    if match and match.likeness == 1:
        return Comparison("read", "found as said", match.cells, match.text, match.sureness)
    if match and _is_slip(writing.text, match, is_word):
        return Comparison("nearly", f"read as “{match.text}”", match.cells, match.text, match.likeness)
    if not writing.literal:
        return _other_brand(writing.text, page) or Comparison("unclear", "it was not found")
    parts = partly_read(writing.text, page)
    if parts and not (match and match.likeness >= _NEAR and not set(match.cells) <= set(parts)):
        return Comparison("unclear", f"only “{' '.join(cell.text for cell in parts)}” could be read", parts)
    garbled = match is not None and not match.in_digits and _is_garbled(writing.text, match, is_word)
    if match and match.likeness >= (_FAINT if garbled and len(match.tokens) < 3 else _NEAR):
        clear = min(match.clash, match.sureness) >= SURE and not garbled
        outcome: Outcome = "other" if clear else "unclear"
        return Comparison(outcome, f"read as “{match.text}”", match.cells, match.text, match.sureness)
    on_page = {token.key for cell in page.cells for token in tokens_of(cell)}
    if on_page >= set(words_of(writing.text)):
        return Comparison("unclear", "its words are written, but not together")
    if not _READABLE.fullmatch(fold(writing.text)) and not (match and match.likeness):
        return Comparison("unclear", "no writing in its script was read")
    cells = _in_its_place(writing, page)
    instead = " ".join(cell.text for cell in cells) or None
    return Comparison("absent", "it was not found", cells, instead, _sureness(cells))


def _is_slip(said: str, match: Match, is_word: IsWord) -> bool:
    """Whether the reader, and not the text, is likely to have a letter wrong."""
    if match.likeness < _SLIP or match.in_digits:
        return False
    misread = [token.key for token in match.tokens if token.key not in fold(said)]
    meant = [word for word in words_of(said) if word not in fold(match.text)]
    to_nonsense = bool(misread and meant) and all(map(is_word, meant)) and not any(map(is_word, misread))
    return match.clash < 0.7 or (to_nonsense and match.likeness >= 0.85)


def _is_garbled(said: str, match: Match, is_word: IsWord) -> bool:
    """Whether what was read is no word, and may be the part of these that shows, or a misreading of them."""
    if all(is_word(token.key) for token in match.tokens if token.key.isalpha()):
        return False
    return match.sureness < 0.985 or fold(match.text) in fold(said) or all(map(is_word, words_of(said)))


def _other_brand(said: str, page: Page) -> Comparison | None:
    named = [cell for cell in page.legible if is_brand(cell.text)]
    alone = len({fold(cell.text) for cell in named}) == 1
    if alone and rules_out(named[0].text, said, close_up=3 * named[0].line.length > page.width):
        return Comparison("other", "another maker's name", named[:1], named[0].text, named[0].line.score)
    return None


def _in_its_place(writing: Writing, page: Page) -> list[Cell]:
    """The writing that these words were surely meant for, if one can tell."""
    if field_of(writing.label).holds == "name":
        return name_of(page)
    if re.search(r"\d", writing.text):
        rows = [
            row for row in page.rows if _shape(" ".join(cell.text for cell in row)) == _shape(writing.text)
        ]
        return rows[0] if len(rows) == 1 else []
    largest = most_prominent(page)
    stands_out = all(largest[0].line.size > 1.3 * cell.line.size for cell in largest[1:])
    return largest[:1] if stands_out and len(page.legible) <= 6 else []


def _shape(text: str) -> list[bool]:
    return sorted(word.isalpha() for word in text.split())


def _competes(other: Entry, best: Entry, settled: bool) -> bool:
    """A figure with no label, or in another unit, is no other answer, and nor is a total before rounding."""
    if not other.value or not best.value or (best.label and not other.label):
        return bool(other.label) == bool(best.label) and other.cell is not best.cell
    rounded = settled and 10 * abs(other.value.number - best.value.number) <= 1
    return other.value.is_like(best.value) and not rounded and not whole_word(best).text.count(other.text)


def _fitting(found: list[Entry]) -> list[Entry]:
    return [entry for entry in found if entry.misfit < 1]


def _shows(entry: Entry, value: Value) -> bool:
    return value.is_shown_by(entry.value) if entry.value else fold(entry.text) == fold(value.text)


def _has_unit(entry: Entry, value: Value) -> bool:
    return (
        value.kind != "number" or value.is_price or not value.unit or bool(entry.value and entry.value.unit)
    )


def _under(entry: Entry) -> str:
    return f"under “{entry.label.text.strip(' :')}”" if entry.label else "the only value of its kind"


def _sureness(cells: Sequence[Cell]) -> float:
    return min((cell.line.sureness() for cell in cells), default=0.0)
