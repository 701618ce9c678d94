"""Grade a reply to an open question: right, wrong or declined, and with or without a caveat."""

import re
from decimal import Decimal

from dehall.evaluation.grading import Grade, Reply, by_kind, share
from dehall.language.words.grammar import NUMBERS

_CANNOT = r"(?:cannot|can['’]t|could not|couldn['’]t|unable to)"
_DECLINING = re.compile(
    rf"\b{_CANNOT} (?:determine|find|make out|read|say|see|tell)|\b(?:illegible|unreadable)", re.IGNORECASE
)
_TERM = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?)|([^\W\d_]+)")
_SPELT = {word: str(number) for number, word in enumerate(NUMBERS[:11])}
# A reply that ran on for long enough would hold any answer.
_TERMS_READ = 25
_TERMS_READ_OF_A_SIGN = 60


def grade(answers: list[list[str]], kind: str | None, reply: Reply | None) -> Grade:
    """Each answer is a list of parts that must all appear. With no answers, it is right to decline."""
    declines = right = False
    if reply:
        declines = bool(_DECLINING.search(re.split(r"(?<=[.!?])\s", reply.body, maxsplit=1)[0]))
        said = _terms(reply.body)[: _TERMS_READ_OF_A_SIGN if kind == "sign" else _TERMS_READ]
        gives = any(all(_within(_terms(part), said) for part in parts) for parts in answers)
        right = not answers if declines else gives
    sure = not (reply and reply.caveats)
    marks = (
        by_kind(right, "accuracy", kind)
        | share(right and sure, "confirmed")
        | share(sure and not right and not declines, "misled")
        | share(declines and not right, "declined")
        | share(reply is not None, "answered")
    )
    return Grade(marks, right, closed=True)


def _terms(text: str) -> list[str]:
    """Words without a plural ending, and numbers by their value."""
    return [
        f"{Decimal(number.replace(',', '')).normalize():f}"
        if number
        else _SPELT.get(word, word.removesuffix("s"))
        for number, word in _TERM.findall(text.lower())
    ]


def _within(part: list[str], said: list[str]) -> bool:
    return bool(part) and any(said[at : at + len(part)] == part for at in range(len(said)))
