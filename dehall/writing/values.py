"""Dates, times, prices and measures, however they are spelled."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from dehall.state import Span

ValueKind = Literal["date", "time", "number"]
Day = tuple[int | None, int, int | None]
"""Year, month and day."""

MONEY = "money"
_MONTHS = "january february march april may june july august september october november december".split()
_SPELLINGS = """% percent per_cent|mg milligram|mcg µg μg ug microgram|g gm gram gramme|kg kilo kilogram
    |oz ounce|floz fl_oz fl._oz|lb pound|ml milliliter millilitre|cl|l ltr liter litre|gal gallon|iu|kcal|kj
    |mm millimeter millimetre|cm centimeter centimetre|m meter metre|km kilometer kilometre|ft feet foot
    |inch inches|yd yard|mi mile|mph|kmh km/h kph|°c ℃ °_c degrees_celsius|°f ℉ °_f degrees_fahrenheit
    |° degree|v volt|w watt|kw|kwh|mah|hz|mhz|ghz|kb|mb|gb|tb|mbps|ms|sec second|min minute|h hr hour
    |psi|rpm|bpm|money dollar euro usd eur gbp € ringgit rupee yen"""
_UNITS = {name.replace("_", " "): row.split()[0] for row in _SPELLINGS.split("|") for name in row.split()}
_METRIC = {"kg": ("g", 3), "g": ("g", 0), "mg": ("g", -3), "mcg": ("g", -6)}
_METRIC |= {"l": ("l", 0), "cl": ("l", -2), "ml": ("l", -3)}
_SCALES = {"k": 3, "thousand": 3, "million": 6, "bn": 9, "billion": 9, "trillion": 12}

_MONTH = "(?:" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS) + r"|sept)(?![a-z])\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
# A reader often drops the space between a date and its time.
_YEAR = r"(?:\d{4}|\d\d)(?=\d\d?:\d\d|(?![\d:]|[.,]\d))"
_UNIT = "|".join(sorted(map(re.escape, _UNITS), key=len, reverse=True))
_VALUE = re.compile(
    rf"""(?<!\d)(?<!\d[.,])(?:
      (?P<date> \d{{4}}(?P<a>[-/.])\d\d?(?P=a)\d\d? | \d\d?(?P<b>[-/.])\d\d?(?P=b){_YEAR}
        | {_DAY}(?:\ of\ |[-/.\ ]*){_MONTH}(?:[-/,\ ']*{_YEAR})?
        | (?<![a-z]){_MONTH}(?:[-/\ ]*{_DAY}(?:[-/,\ ]+{_YEAR}|(?![\d:]))|[-/,\ ]*\d{{4}}(?!\d))
        | \d\d?/(?:19|20)\d\d(?![\d/]) )
    | (?P<time> \d\d?:\d\d(?::\d\d)?(?!\d)(?:\ ?[ap]\.?m\b)? | \d\d?(?:\.\d\d)?\ ?[ap]\.?m\b )
    | (?P<minus>(?<![\w-])[-−])?
      (?P<currency>(?:US|[ACS])?[$€£¥₹]\ ?|(?<![a-z])(?:RM|Rs\.?|USD|EUR|GBP|MYR|CHF)\ ?)?
      (?P<number> \d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?(?!\d) | \d{{1,3}}(?:\.\d{{3}})+,\d+ | \d+(?:[.,]\d+)?
        | (?<![\w.])\.\d+ )
      (?:\ ?(?P<scale>{"|".join(_SCALES)})\b)? (?:[\ -]?(?P<unit>{_UNIT})s?(?![a-z]))? )
    | (?P<joined> (?<=[-/.]\d{{4}})\d\d?:\d\d(?::\d\d)?(?:\ ?[ap]m\b)? )""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Value:
    """A date, time or number in some text."""

    kind: ValueKind
    text: str
    span: Span
    number: Decimal = Decimal(0)
    """Of a time, its minutes since midnight."""
    unit: str = ""
    """A measure's usual symbol, `MONEY`, or for a time 'm' if it is clear which half of the day is meant."""
    days: tuple[Day, ...] = ()
    """What a date may mean: 03/04/2018 has two readings."""

    @property
    def is_price(self) -> bool:
        return self.unit == MONEY or (not self.unit and bool(re.fullmatch(r"-?[\d.,]*[.,]\d\d", self.text)))

    def is_like(self, other: "Value") -> bool:
        """Whether one could stand in the other's place, as 50 mg can for 100 mg."""
        if self.kind != "number" or other.kind != "number":
            return self.kind == other.kind
        return self._metric[0] == other._metric[0] or "" in (self.unit, other.unit)

    @property
    def _metric(self) -> tuple[str, Decimal]:
        unit, power = _METRIC.get(self.unit, (self.unit, 0))
        return unit, self.number.scaleb(power)

    def is_shown_by(self, printed: "Value") -> bool:
        """Whether a person would say that this is what is printed."""
        if not self.is_like(printed):
            return bool(set(self.days) & set(printed.days)) or self.text == printed.text
        if self.kind == "date":
            if len(self.days) == len(printed.days) == 2:
                return self.days == printed.days
            return any(_within(said, day) for said in self.days for day in printed.days)
        if self.kind == "time":
            said, shown = self.number, printed.number if self.text.count(":") == 2 else printed.number // 1
            return said == shown if self.unit and printed.unit else said % 720 == shown % 720
        if self.unit in _METRIC and printed.unit:
            return self._metric == printed._metric
        # A bill prints a discount or a payment with a minus, which nobody says.
        return self.number == printed.number or (printed.is_price and self.number == -printed.number)


def values_in(text: str) -> list[Value]:
    return [_value(found) for found in _VALUE.finditer(text)]


def as_value(text: str) -> Value | None:
    """The value that is the whole of this text."""
    found = values_in(text := unicodedata.normalize("NFKC", text).strip(" .,;:*()"))
    return found[0] if len(found) == 1 and found[0].text == text else None


def _value(found: re.Match[str]) -> Value:
    text, span = found[0], found.span()
    if found["date"]:
        return Value("date", text, span, days=_days(text))
    if found["time"] or found["joined"]:
        hour, minute, second, *_ = [*map(int, re.findall(r"\d+", text)), 0, 0]
        half = re.search(r"[ap]", text.lower())
        hour = hour % 12 + 12 * (half[0] == "p") if half else hour
        minutes = 60 * hour + minute + Decimal(second) / 100
        return Value("time", text, span, minutes, "m" if half or not 1 <= hour <= 12 else "")
    digits = found["number"]
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif "," in digits:
        digits = digits.replace(".", "").replace(",", ".", 1).replace(",", "")
    number = Decimal(digits).scaleb(_SCALES.get((found["scale"] or "").lower(), 0))
    unit = MONEY if found["currency"] else _UNITS.get((found["unit"] or "").lower(), "")
    compact = re.fullmatch(r"(20\d\d)(0\d|1[012])([0-3]\d)", text)
    days = _days("-".join(compact.groups())) if compact else ()
    return Value("number", text, span, -number if found["minus"] else number, unit, days)


def _days(text: str) -> tuple[Day, ...]:
    parts = re.findall(r"\d+", text)
    first, *rest = map(int, parts)
    year = None if not rest else rest[-1] + (2000 if len(parts[-1]) == 2 else 0)
    if month := next((at for at, name in enumerate(_MONTHS, 1) if name[:3] in text.lower()), None):
        return ((first, month, None),) if len(parts[0]) == 4 else ((year, month, first),)
    if len(parts[0]) == 4:
        return ((first, rest[0], rest[1]),)
    if len(rest) == 1:
        return ((year, first, None),)
    orders = dict.fromkeys([(year, rest[0], first), (year, first, rest[0])])
    return tuple(day for day in orders if day[1] <= 12) or tuple(orders)[:1]


def _within(said: Day, printed: Day) -> bool:
    return all(part is None or part == other for part, other in zip(said, printed, strict=True))
