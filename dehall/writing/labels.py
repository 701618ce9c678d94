"""Find what stands under a label: after it, beside it, or in its column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import Levenshtein

from dehall.writing.fields import ANY, FIELDS, Field, field_of
from dehall.writing.layout import Cell, Page
from dehall.writing.lines import SURE
from dehall.writing.matching import Token, tokens_of, words_of
from dehall.writing.values import Value

_IDLE = frozenset(
    "a an the of for in on at to per and s its this that is are with be rm usd eur gbp myr".split()
)
_OF_ANY_VALUE = frozenset(
    "amount amt value number no price cost level count content figure sales sale".split()
)
"""Words that a label may have or lack, and still be the same label."""
LOOSE = 0.7
_INCLUDING = ("incl", "inc", "inclusive", "including", "includes", "after")


@dataclass(frozen=True)
class Entry:
    """Some characters of a cell, and the label that they stand under."""

    cell: Cell
    start: int
    end: int
    value: Value | None = None
    label: Cell | None = None
    misfit: float = 0
    """How far the printed label is from the one that was looked for. From 1 on, it may be another thing's."""

    @property
    def text(self) -> str:
        return self.cell.text[self.start : self.end]

    @property
    def sureness(self) -> float:
        return self.cell.line.sureness(self.start, self.end)

    @property
    def cells(self) -> list[Cell]:
        return list(dict.fromkeys(filter(None, [self.label, self.cell])))

    def agrees_with(self, other: "Entry") -> bool:
        if self.value and other.value:
            return self.value.is_shown_by(other.value)
        return words_of(self.text) == words_of(other.text)


def entries(label: str, page: Page, like: Value | None = None, *, worded: bool = False) -> list[Entry]:
    """What may be the value of this label, likeliest first. `worded` asks for words, not figures."""
    field = field_of(label)
    found = [
        replace(entry, misfit=entry.misfit + (place > 0) / 100)
        for place, printed in enumerate(field.printed if field is not ANY else [label])
        for entry in _labelled(printed, field, page, like, worded or field.holds == "name")
    ]
    if field.unlabelled:
        found += [
            replace(entry, misfit=2 if _has(_words(cell), field.other.split()) else 0.9)
            for cell in page.cells
            for entry in _in(cell, 0, field, like)
            if field.holds != "price" or (entry.value and entry.value.is_price)
        ]
    found.sort(key=lambda entry: entry.misfit)
    unique: dict[tuple[Cell, int], Entry] = {}
    for entry in found:
        unique.setdefault((entry.cell, entry.start), entry)
    found = list(unique.values())
    return _last_word(found) if field.final else found


def rivals(found: Sequence[Entry]) -> list[Entry]:
    """The entries that fit the label about as well as the first, and say something else."""
    best, *rest = found
    near = [
        entry for entry in rest if entry.misfit < best.misfit + 0.25 or (not entry.label and entry.misfit < 1)
    ]
    return [entry for entry in near if not entry.agrees_with(best)]


def content_words(label: str) -> list[str]:
    return [word for word in words_of(label) if word not in _IDLE and word not in _OF_ANY_VALUE]


def is_same_word(said: str, printed: str) -> bool:
    """Allowing for a plural, and for a slip of the reader's in a longer word."""
    if said.removesuffix("s") == printed.removesuffix("s"):
        return True
    return min(len(said), len(printed)) > 3 and said.isalpha() and Levenshtein.distance(said, printed) < 2


def _labelled(label: str, field: Field, page: Page, like: Value | None, worded: bool) -> Iterator[Entry]:
    words = [word for word in words_of(label) if word not in _IDLE]
    needed = [word for word in words if word not in _OF_ANY_VALUE or field is not ANY] or words
    if field is ANY and {"price", "cost"} & set(words):
        field = FIELDS["price"]
    for cell in page.cells:
        tokens = _tokens(cell, needed)
        named = [token for token in tokens if _has(needed, [token.key])]
        if label not in field.printed:  # Beef is not beer, unless the reader has doubts.
            stems = {word.removesuffix("s") for word in needed}
            named = [each for each in named if each.key.removesuffix("s") in stems or each.sureness < SURE]
        if not named:
            continue
        end = max(
            next(t for t in named if is_same_word(w, t.key)).end for w in needed if _has(_keys(named), [w])
        )
        missing = [word for word in needed if not _has(_keys(named), [word])]
        unmarked = field.holds == "name" and ":" not in cell.text and len(tokens) > len(named)
        if unmarked or (missing and label in field.printed):
            continue
        found = _places(cell, named[0].start, end, page, field, like, worded)
        headed = [entry for entry in found if len(found) > 1 and _has(_headings(entry.cell, page), words)]
        for place, entry in enumerate(headed + [entry for entry in found if entry not in headed]):
            around = _context(cell, entry.cell, page) if missing else []
            if all(_has(around, [word]) for word in missing):
                misfit = _misfit(_own_words(cell, tokens, named, entry), words, field)
                misfit += entry.misfit + (1 if headed and entry not in headed else 0.2 * bool(place))
                yield replace(entry, label=cell, misfit=misfit + 0.3 * (len(found) > 1 and bool(field.final)))


def _tokens(cell: Cell, needed: list[str]) -> list[Token]:
    """The cell's tokens, parted where the reader lost the space beside a word that is looked for."""
    tokens = []
    for token in tokens_of(cell):
        long = [word for word in needed if len(word) > 3 and len(token.key) > len(word) + 1]
        glued = "|".join(map(re.escape, long))
        parts = re.split(f"^({glued})|({glued})$", token.key) if long and token.key.isalpha() else [token.key]
        start = token.start
        for part in filter(None, parts):
            tokens.append(Token(cell, start, token.end if part == token.key else start + len(part), part))
            start += len(part)
    return tokens


def _own_words(cell: Cell, tokens: list[Token], named: list[Token], entry: Entry) -> list[str]:
    """The words of the printed label, without those of other labels and values on its line."""
    marks = [*(value.span for value in cell.values), *(mark.span() for mark in re.finditer(":", cell.text))]
    start = max((end for _, end in marks if end <= named[0].start), default=0)
    end = entry.start if entry.cell is cell and entry.start >= named[0].end else len(cell.text)
    end = min(end, named[0].end + len(cell.text[named[0].end :].partition(":")[0]))
    free = [t for t in tokens if not any(a <= t.start < b for a, b in marks) and len(t.key) > 1]
    return [token.key for token in free if start <= token.start < end and token.key.isalpha()]


def _misfit(printed: list[str], words: list[str], field: Field) -> float:
    """'Saturated fat' is not 'fat', and 'total discount' is no total, but 'total incl. tax' is."""
    cut = next((at for at, word in enumerate(printed) if _has(_INCLUDING, [word])), len(printed))
    extra = [word for word in printed[:cut] if not _has(words, [word]) and word not in _IDLE]
    if _has(extra, field.other.split()):
        return 2
    unknown = [word for word in extra if not _has([*_OF_ANY_VALUE, *field.final.split(), "total"], [word])]
    return min(1.9, len(unknown) * (0.4 if field.other else 1) + len(extra) / 1000)


def _places(
    label: Cell, start: int, end: int, page: Page, field: Field, like: Value | None, worded: bool
) -> list[Entry]:
    """Where a person looks for a label's value, until one is found: after it, before it, then under it."""
    beside = page.beside(label)
    if worded:
        rest = re.compile(r"[^:：]{0,20}[:：]\s*|[\s.#=-]*").match(label.text, end)
        if rest and rest.end() < len(label.text):
            # With no colon, it may be a sentence that happens to have the word.
            return [Entry(label, rest.end(), len(label.text), misfit=0 if ":" in rest[0] else LOOSE)]
        near = beside[:1] or _stacked(label, page, down=True)
        return [Entry(cell, len(cell.text) - len(cell.text.lstrip(":： ")), len(cell.text)) for cell in near]
    found = _in(label, end, field, like)
    if found and re.search(r"[^\W\d]{3}[^:]*:", label.text[found[0].end :]):
        return found[:1]
    for cell in beside:
        if cell.is_wordy and (found or ":" in cell.text.lstrip(": ")) and not _in(cell, 0, field, like):
            break
        found += _in(cell, 0, field, like)
    if field.holds == "price":
        found = [entry for entry in found if entry.value and entry.value.is_price] or found
    counted = [e for e in _in(label, 0, field, like) if e.end <= start and start - e.end <= len(" of ")]
    if found or counted:
        return found or counted[-1:]
    for down in (True, False):
        column = _stacked(label, page, down)
        if found := [entry for cell in column if not cell.is_wordy for entry in _in(cell, 0, field, like)]:
            # In a table's heading, it is the label of many values and not of this one.
            listed = sum(not cell.is_wordy for cell in page.column(label, down)[:2]) > 1
            return [replace(entry, misfit=1 if listed else 0.4 + 0.2 * (not down)) for entry in found]
    return []


def _stacked(label: Cell, page: Page, down: bool) -> list[Cell]:
    """The next cell of its column, if that is near, and no other label's."""
    for cell in page.column(label, down)[:1]:
        gap = cell.top - label.bottom if down else label.top - cell.bottom
        labelled = any(other.is_wordy and cell in page.beside(other)[:1] for other in page.cells)
        if gap < 2 * max(cell.line.size, label.line.size) and (cell.is_wordy or not labelled):
            return [cell]
    return []


def _in(cell: Cell, start: int, field: Field, like: Value | None) -> list[Entry]:
    if field.pattern:
        return [Entry(cell, *found.span()) for found in re.compile(field.pattern).finditer(cell.text, start)]
    fitting = [value for value in cell.values if value.span[0] >= start and field.takes(value)]
    return [
        Entry(cell, *each.span, each)
        for each in fitting
        if not like or like.is_like(each) or (each.days and like.days)
    ]


def whole_word(entry: Entry) -> Entry:
    """The figure with the rest of the code that it is part of, as 0042 is of INV-0042."""
    before = re.search(r"[\w/.-]*$", entry.cell.text[: entry.start])
    after = re.match(r"(?:[/.-]?\w)*", entry.cell.text[entry.end :])
    # Unless that would take in the label, as where the reader lost the space after it.
    apart = before and (entry.cell is not entry.label or before.start())
    start = before.start() if before and apart else entry.start
    wider = replace(entry, start=start, end=entry.end + (after.end() if after else 0))
    return entry if wider == entry else replace(wider, value=None)


def _context(label: Cell, value: Cell, page: Page) -> list[str]:
    """The other words that bear on a value: the headings of its column, its row and its label."""
    row = [cell for cell in page.cells if cell.x < value.x and cell.is_level_with(value)]
    above = [cell for cell in page.column(label, down=False) if not cell.values and not page.beside(cell)]
    return _headings(value, page) + [word for cell in row + above[:1] for word in _words(cell)]


def _headings(cell: Cell, page: Page) -> list[str]:
    above = page.column(cell, down=False)
    return [
        word
        for other in [each for each in above if each.is_wordy or _is_year(each)][:3]
        for word in _words(other)
    ] + [word for other in above[-1:] for word in _words(other)]


def _is_year(cell: Cell) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d|[A-Z]\d", cell.text))


def _last_word(found: list[Entry]) -> list[Entry]:
    """A total may be printed several times as it is worked out, and then the last one counts."""
    sums = {entry: abs(entry.value.number) for entry in found if entry.value and entry.misfit < 0.3}
    if not sums:
        return found
    last = max(
        (entry for entry in sums if 2 * sums[entry] >= max(sums.values())), key=lambda entry: entry.cell.y
    )
    return [last, *(entry for entry in found if entry != last)]


def _has(words: Sequence[str], wanted: Sequence[str]) -> bool:
    return any(is_same_word(one, other) for one in wanted for other in words)


def _words(cell: Cell) -> list[str]:
    return words_of(cell.text)


def _keys(tokens: list[Token]) -> list[str]:
    return [token.key for token in tokens]
