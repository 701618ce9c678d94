"""Read numbers as people write them: 'twenty-two', 'two dozen', 'a hundred and five', '1,200'."""

import re

from dehall.language.words.grammar import NUMBER_VALUES

_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+")


def leading_number(words: list[str]) -> tuple[int, int] | None:
    """The value of a number in several words, or in one with joints, and how many of the words it takes."""
    if _GROUPED.fullmatch(words[0]):
        return int(words[0].replace(",", "")), 1
    for size in range(len(words), 0, -1):
        parts = [part for word in words[:size] for part in word.split("-")]
        if len(parts) > 1 and (value := _value(parts)):
            return value, size
    return None


def _value(parts: list[str]) -> int | None:
    for name, factor in reversed(_MULTIPLES.items()):
        if name in parts:
            at = parts.index(name)
            rest = parts[at + 1 :]
            times = 1 if parts[:at] in ([], ["a"]) else _value(parts[:at])
            more = _value(rest[rest[0] == "and" :]) if rest else 0
            fits = more is not None and more < factor and not (rest and name == "dozen")
            return times * factor + (more or 0) if times and fits else None
    values = [
        int(part) if part.isdecimal() and len(parts) == 1 else NUMBER_VALUES.get(part) for part in parts
    ]
    match values:
        case [int(value)] if parts != ["single"]:
            return value
        case [int(tens), int(units)] if tens >= 20 and 0 < units < 10:
            return tens + units
    return None
