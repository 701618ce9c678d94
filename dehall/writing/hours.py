"""On which days a sign says that a place is open."""

import re

from dehall.writing.layout import Page

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY = r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|day|sday|nesday|rsday|urday)?s?\b\.?"
_RANGE = re.compile(rf"{_DAY}(?: ?(?:[-–—]|to|thru|through) ?{_DAY})?")
_ALWAYS = re.compile(r"\b(?:7|seven) days\b|\bevery ?day\b|\bdaily\b|\b24/7\b")
_HOURS = re.compile(r"\bopen|\d ?[ap]\.?m\b|\d[:.]\d\d|\d ?[-–] ?\d")


def opening_on(day: str, page: Page) -> tuple[bool, str] | None:
    """Whether it is open on that day, and the row that says so. None if no row speaks of the day."""
    rows = [(row, row.lower()) for row in page.text.splitlines()]
    naming = [each for each in rows if DAYS.index(day) in _days_in(each[1])]
    for row, words in naming or [each for each in rows if _ALWAYS.search(each[1])]:
        closed = bool(re.search(r"\bclosed\b|\bexcept\b", words))
        if closed and len(_RANGE.findall(words)) > 1 and _HOURS.search(words):
            return None
        if closed or _HOURS.search(words):
            return not closed, row
    return None


def _days_in(words: str) -> set[int]:
    names = [day[:3] for day in DAYS]
    days = {*range(5 * ("weekday" in words)), *((5, 6) * ("weekend" in words))}
    for first, last in _RANGE.findall(words):
        start = names.index(first)
        days |= {(start + step) % 7 for step in range((names.index(last or first) - start) % 7 + 1)}
    return days
