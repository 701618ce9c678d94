"""Find words on a page as a person would: case, spacing and accents do not matter, and a digit does."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from dehall.writing.layout import Cell, Page

IsWord = Callable[[str], bool]

# Letters and digits are tokens apart, as are the parts of 'epiCentre' and each Chinese character.
_TOKEN = re.compile(
    r"\d+(?:[.,]\d+)*|[\u3040-\u30ff\u3400-\u9fff]|&|[^\W\d_](?:(?<![a-z])[A-Z]|[^\W\dA-Z_\u3040-\u9fff])*"
)
_ALIKE = [set("o0"), set("i1"), set("l1")]
"""What print does not tell apart."""


def fold(text: str) -> str:
    """Only the letters, the digits and their decimal points, in lower case."""
    text = unicodedata.normalize("NFKD", text.replace("&", "and")).casefold()
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    return re.sub(r"(?<!\d)\.|\.(?!\d)|[^\w.]|_", "", re.sub(r"(?<=\d),(?=\d)", ".", text))


@dataclass(frozen=True)
class Token:
    """A word or number of a line."""

    cell: Cell
    start: int
    end: int
    key: str

    @property
    def scores(self) -> list[float]:
        """The reader's score for each character of `key`."""
        line = self.cell.line
        scores = line.scores[self.start : self.end]
        return list(scores) if len(scores) == len(self.key) else [self.sureness] * len(self.key)

    @property
    def sureness(self) -> float:
        return self.cell.line.sureness(self.start, self.end)


@dataclass(frozen=True)
class Match:
    """The run of tokens that is most like some words."""

    tokens: Sequence[Token]
    likeness: float
    """1 if they are the same, down to 0."""
    clash: float = 0.0
    """How sure the reader is of the surest character that differs."""
    in_digits: bool = False
    """They differ in a digit."""

    @property
    def cells(self) -> list[Cell]:
        return list(dict.fromkeys(token.cell for token in self.tokens))

    @property
    def text(self) -> str:
        spans = {cell: [token for token in self.tokens if token.cell is cell] for cell in self.cells}
        return " ".join(cell.text[run[0].start : run[-1].end] for cell, run in spans.items())

    @property
    def sureness(self) -> float:
        return min(token.sureness for token in self.tokens)


def tokens_of(cell: Cell) -> list[Token]:
    found = (Token(cell, *each.span(), fold(each[0])) for each in _TOKEN.finditer(cell.text))
    return [token for token in found if token.key]


def words_of(text: str) -> list[str]:
    return [key for word in _TOKEN.findall(text) if (key := fold(word))]


def best_match(text: str, page: Page, is_word: IsWord) -> Match | None:
    """Where the page comes nearest to saying this. None if it has no writing."""
    said = fold(text)
    orders = [page.cells]
    if len(words_of(text)) > 1:
        orders += _paragraphs(page)
    runs = (
        run for cells in orders for run in _runs([t for cell in cells for t in tokens_of(cell)], len(said))
    )
    ranked = sorted(runs, key=lambda run: -Levenshtein.normalized_similarity(said, _key(run)))
    matches = [_compare(said, run) for run in ranked[:8]] + list(_run_together(said, page, is_word))
    return max(matches, key=lambda match: (match.likeness, match.sureness), default=None)


def _paragraphs(page: Page) -> Iterator[list[Cell]]:
    """Lines that follow one another down a column, which a table's reading order takes apart."""
    seen: set[Cell] = set()
    for cell in page.cells:
        chain: list[Cell] = []
        while cell not in seen:
            seen.add(cell)
            chain.append(cell)
            below = page.column(cell, down=True)[:1]
            if below and below[0].top - cell.bottom < 1.5 * max(cell.line.size, below[0].line.size):
                cell = below[0]
        if len(chain) > 1:
            yield chain


def _runs(tokens: list[Token], length: int) -> Iterator[list[Token]]:
    """From each token on, the runs that are nearest to this length."""
    ends = [0, *accumulate(len(token.key) for token in tokens)]
    for start in range(len(tokens)):
        nearest = bisect_left(ends, ends[start] + length)
        for end in range(max(start + 1, nearest - 2), min(len(tokens), nearest + 1) + 1):
            yield tokens[start:end]


def _key(run: Sequence[Token]) -> str:
    return "".join(token.key for token in run)


def _compare(said: str, run: list[Token]) -> Match:
    printed, scores = _key(run), [score for token in run for score in token.scores]
    clashes, in_digits = [], False
    for edit in Levenshtein.editops(said, printed):
        how, here, there = edit.tag, edit.src_pos, edit.dest_pos
        pair = {said[here] if how != "insert" else "", printed[there] if how != "delete" else ""}
        if pair not in _ALIKE:
            # A missing character leaves no score of its own, so its neighbours speak for it.
            clashes.append(min(scores[max(0, there - (how == "delete")) : there + 1]))
            in_digits |= not any(map(str.isalpha, pair))
    return Match(run, 1 - len(clashes) / max(len(said), len(printed)), max(clashes, default=0), in_digits)


def _run_together(said: str, page: Page, is_word: IsWord) -> Iterator[Match]:
    """'BOX' is in 'TOASTBOX', where a space was lost, but 'PARK' is not in 'PARKING', nor 50 in 150."""
    for cell in page.cells:
        tokens = tokens_of(cell)
        if len(said) < 3 or (start := _key(tokens).find(said)) < 0:
            continue
        ends = [0, *accumulate(len(token.key) for token in tokens)]
        first, last = bisect_left(ends, start + 1) - 1, bisect_left(ends, start + len(said))
        cut = [(tokens[first], start - ends[first]), (tokens[last - 1], ends[last] - start - len(said))]
        if all(not over or (over > 1 and each.key.isalpha() and not is_word(each.key)) for each, over in cut):
            yield Match(tokens[first:last], 1)
