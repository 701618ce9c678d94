"""Work out a question from the figures of a chart or table: look one up, find the largest, add, compare."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import prod
from statistics import mean

from rapidfuzz import fuzz

from dehall.language.wording import join_words
from dehall.writing.fields import ANY, field_of
from dehall.writing.matching import fold
from dehall.writing.tables import Point

InColour = Callable[[str, Sequence[Point]], list[Point]]
"""Those of the points whose marks have this colour."""

_MOST = (
    r"highest|largest|biggest|greatest|tallest|longest|max(?:imum)?|most expensive|dearest|most|top|peak"
    r"|higher|larger|greater"
)
_LEAST = r"lowest|smallest|shortest|least|min(?:imum)?|fewest|cheapest|lower|smaller|cheaper"
_PICK = re.compile(
    r"\b(?:(?P<two>two |2 )|(?P<second>second |2nd ))?"
    rf"(?:(?P<most>{_MOST})|(?P<least>{_LEAST})|(?P<first>first|left ?most)"
    r"|(?P<last>last|right ?most)|(?P<middle>middle|median))\b(?P<pair> two| 2\b)?"
)
_COLOUR = re.compile(
    r"\b(?:(?:light|dark|navy) )?(?:blue|red|green|gr[ae]y|yellow|orange|purple|pink|brown|black)\b"
    r"|\bnavy\b|\bdark\b"
)
_OVER = r"(?:greater|more|higher|larger|bigger|longer|taller|older) th[ae]n|above|over|exceeds?|exceeding"
_UNDER = r"(?:less|lower|smaller|fewer|shorter|younger|cheaper) th[ae]n|below|under"
_COMPARES = re.compile(
    rf"\b(?:(?P<over>{_OVER})|(?P<under>{_UNDER})|(?P<same>equals?(?: to)?|the same as))\b"
)
_JOINS = re.compile(r"\b(?:and|minus|plus|than|from|to|by)\b|,")
_OPERATIONS: dict[str, tuple[str, Callable[[list[Decimal]], Decimal]]] = {
    r"minus": ("{0} minus {1}", lambda numbers: numbers[0] - numbers[1]),
    r"differen\w+|subtract|deduct|gap|how (?:many|much) (?:more|less|fewer|higher|lower)": (
        "the difference between {0} and {1}",
        lambda numbers: abs(numbers[0] - numbers[1]),
    ),
    r"ratio|divided?|how many times": ("{0} divided by {1}", lambda numbers: numbers[0] / numbers[1]),
    r"product of|multipl\w+": ("{0} times {1}", lambda numbers: Decimal(prod(numbers))),
    r"average|mean of": ("the average of {all}", mean),
    r"sum|total of|total value|add(?:ed|ing)?|combined|together|plus": (
        "the sum of {all}",
        lambda numbers: Decimal(sum(numbers)),
    ),
}
_CHANGES = re.compile(
    r"\b(?:increas|decreas|declin|drop|rise|rose|fall|fell|grow|grew|chang|trend|differen|gap|mode\b)"
)
_EXCLUDES = re.compile(r"\b(?:other than|except|excluding|apart from|besides|without|neither|remaining)\b")
WORKED_OUT = re.compile(rf"{_PICK.pattern}|{_COMPARES.pattern}|\b(?:{'|'.join(_OPERATIONS)})\b")


@dataclass(frozen=True)
class Amount:
    number: Decimal
    how: str
    """Such as 'the sum of 12 (Tea) and 5 (Coffee)'."""


def work_out(question: str, points: list[Point], in_colour: InColour) -> str | None:
    """The answer and its working, or None if the question takes more than this can do."""
    words = " ".join(re.sub(r"[?\"“”]|(?<!\d)\.|\.(?!\d)", " ", question.lower()).split())
    return _Sums(points, in_colour).answer(words) if points and not _EXCLUDES.search(words) else None


@dataclass
class _Sums:
    points: list[Point]
    in_colour: InColour

    def answer(self, words: str) -> str | None:
        if re.match(r"(?:is|are|does|do|was|were|did)\b", words):
            return self._whether(words)
        counts = re.match(r"how many(?! more| fewer| times)", words)
        if counts and ((counted := self._count(words)) or re.search(r"\bth[ae]n\b", words)):
            return counted
        if re.match(
            r"(?:(?:in|for|at) )?(?:which|who|when|what (?:year|country|category|item|age|month))"
            r"|.*\bname of\b|what does .* represent",
            words,
        ):
            return self._which(words)
        if re.search(r"\b(?:cheapest|dearest|most expensive|least expensive) (?!price)", words):
            goods = [
                each for each in self.points if field_of(each.name) is ANY and each.name.lower() != "cash"
            ]
            return replace(self, points=goods)._which(words)
        amount = self._amount(words)
        return f"{_plain(amount.number)}. That is {amount.how}." if amount else None

    def _whether(self, words: str) -> str | None:
        if not (found := _COMPARES.search(words)):
            pick, names = _PICK.search(words), self._mentions(words)
            best = _picked(pick, self._narrowed(words)) if pick and len(names) == 1 else []
            if not pick or not best:
                return None
            return f"{'Yes' if best[0].name in names else 'No'}, the {pick[0]} is {_named(best[0])}."
        before, after = words[: found.start()], words[found.end() :]
        if not (left := self._amount(before)) or not (right := self._amount(after) or _stated(after)):
            return None
        sign = int(left.number.compare(right.number))
        stands = ("the same as", "more than", "less than")[sign]
        return f"{'Yes' if sign == _sign(found) else 'No'}, {left.how} is {stands} {right.how}."

    def _count(self, words: str) -> str | None:
        found = _COMPARES.search(words)
        points = self._narrowed(words[: found.start()] if found else words)
        if found and (bound := _stated(words[found.end() :]) or self._amount(words[found.end() :])):
            points = [each for each in points if each.number.compare(bound.number) == _sign(found)]
            return (
                f"{len(points)}. They are {join_words([_named(each) for each in points])}."
                if points
                else "0."
            )
        listed = re.search(
            r"\b(?:are there|shown?s?|represented|compared|displayed|listed|included|used|in the \w+$)", words
        )
        if found or not listed or self._mentions(words) or _CHANGES.search(words):
            return None
        names = (
            [_named(each) for each in points]
            if "bar" in words.split()[2]
            else [*dict.fromkeys(each.name for each in points)]
        )
        return None if "colo" in words else f"{len(names)}. They are {join_words(names)}."

    def _which(self, words: str) -> str | None:
        if _CHANGES.search(words):
            return None
        mentioned = self._mentions(words)
        points = self._narrowed(words, mentioned)
        if pick := _PICK.search(words):
            points = _picked(pick, points)
        elif (found := _COMPARES.search(words)) and (bound := _stated(words[found.end() :])):
            points = [each for each in points if each.number.compare(bound.number) == _sign(found)]
        elif numbers := re.findall(r"\d+(?:\.\d+)?", words):
            points = [each for each in points if each.number == Decimal(numbers[0])]
        by_series = len(mentioned) == 1 or len({each.name for each in points}) > 1
        names = {each.series if by_series else each.name for each in points}
        if len(names) != 1 or "" in names:
            return None
        return f"{names.pop()}" + (f", with {points[0].text}." if len(points) == 1 else ".")

    def _amount(self, words: str) -> Amount | None:
        name = next((name for name in _OPERATIONS if re.search(rf"\b(?:{name})\b", words)), None)
        wording, operation = _OPERATIONS[name] if name else ("", sum)
        points = self._operands(words, several=bool(name))
        if (
            len(points) == 1
            and "{0}" not in wording
            and not re.search(r"\bsum\b", words)
            and not _CHANGES.search(words)
        ):
            return Amount(points[0].number, _named(points[0]))
        if not name or not points or ("{1}" in wording and (len(points) != 2 or not points[1].number)):
            return None
        names = [_named(each) for each in points]
        return Amount(
            Decimal(operation([each.number for each in points])),
            wording.format(*names, all=join_words(names)),
        )

    def _operands(self, words: str, several: bool) -> list[Point]:
        """The figures that the words name, in their order."""
        picks = list(_PICK.finditer(words))
        if several and len(picks) == 2 and (join := _JOINS.search(words, picks[0].end(), picks[1].start())):
            # In 'the highest and the lowest blue bar', the last words go with both.
            halves = words[: join.start()], words[join.end() :]
            pools = [self._narrowed(half, self._mentions(half)) for half in halves]
            pools = [pools[1] if pools[0] == self.points else pools[0], pools[1]]
            return [each for pick, pool in zip(picks, pools, strict=True) for each in _picked(pick, pool)]
        mentioned = self._mentions(words)
        points = self._narrowed(words, mentioned)
        return _picked(picks[0], points) if picks and len(points) > 1 else points

    def _narrowed(self, words: str, names: Sequence[str] = ()) -> list[Point]:
        """The figures of these names, and of the series or the colour that the words give."""
        points = [each for name in names for each in self.points if each.name == name] or self.points
        if series := _found_in(words, {each.series for each in self.points if each.series}):
            return [each for each in points if each.series in series]
        colours = [each[0] for each in _COLOUR.finditer(words)]
        marked = [each for colour in dict.fromkeys(colours) for each in self.in_colour(colour, self.points)]
        return [each for each in marked if each in points] if colours else points

    def _mentions(self, words: str) -> list[str]:
        names = list(dict.fromkeys(each.name for each in self.points))
        found = _found_in(words, set(names))
        if len(found) == 2 and re.search(r"from \d{4} to \d{4}", words) and not _CHANGES.search(words):
            first, last = sorted(map(names.index, found))
            return names[first : last + 1]
        return found


def _found_in(words: str, names: set[str]) -> list[str]:
    """The names that the words give, in their order. One that is only part of another is left out."""
    spaced = f" {' '.join(filter(None, map(fold, re.split(r'[ /-]', words))))} "
    spans = {}
    for name in names:
        parts = [fold(part) for part in re.split(r"[ /-]", re.sub(r"(?<=\w) ?\(.*\)$|^[Tt]he ", "", name))]
        if found := re.search(rf" {' ?'.join(map(re.escape, filter(None, parts)))}(?=s? )", spaced):
            spans[name] = found.span()
        elif (
            len(key := " ".join(parts)) > 7
            and not re.search(r"\d", key)
            and (near := fuzz.partial_ratio_alignment(key, spaced, score_cutoff=88))
        ):
            spans[name] = near.dest_start, near.dest_end
    inner = {
        n
        for n, (a, b) in spans.items()
        if any(c <= a and b <= d and b - a < d - c for c, d in spans.values())
    }
    return sorted(spans.keys() - inner, key=lambda name: (spans[name], name))


def _picked(pick: re.Match[str], points: list[Point]) -> list[Point]:
    if pick["most"] or pick["least"] or pick["middle"] == "median":
        points = sorted(points, key=lambda each: each.number, reverse=bool(pick["most"]))
    if pick["middle"]:
        return [points[len(points) // 2]] if len(points) % 2 else []
    points = points[::-1] if pick["last"] else points
    return points[1:2] if pick["second"] else points[: 2 if pick["two"] or pick["pair"] else 1]


def _sign(comparison: re.Match[str]) -> int:
    return 1 if comparison["over"] else -1 if comparison["under"] else 0


def _stated(words: str) -> Amount | None:
    found = re.match(r" ?[$€£]?(\d[\d,]*(?:\.\d+)?)(?! ?(?:to|-) ?\d)", words)
    return Amount(Decimal(found[1].replace(",", "")), found[1]) if found else None


def _named(point: Point) -> str:
    return f"{point.text} ({', '.join(filter(None, [point.name, point.series]))})"


def _plain(number: Decimal) -> str:
    return f"{round(number, 2 if abs(number) >= 1 else 4).normalize():f}"
