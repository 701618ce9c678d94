"""The kinds of answer that must be read in the picture or found in a source, because a guess does harm."""

import re
from collections.abc import Iterable
from typing import Literal

from dehall.language.words.nouns import PEOPLE, PICTURES
from dehall.language.words.objects import FOOD

Risk = Literal["dose", "date", "price", "allergen", "identity"]


def _any(words: str | Iterable[str]) -> str:
    return f"(?:{'|'.join(words.split() if isinstance(words, str) else sorted(map(re.escape, words)))})"


# The allergens that food labels must declare.
_ALLERGEN = _any("""
    (?:pea|wal|hazel)?nuts? almonds? cashews? pecans? pistachios? gluten wheat dairy milk lactose eggs? soya?
    sesame fish shellfish shrimps? prawns? celery mustard lupin sul(?:ph|f)ites
""")
_THIS = _any("this that these those it they them here")
_FOOD = _any([*FOOD, "food", "dish", "meal", "snack", "product", "bar", "drink", "recipe"])
_DISH = rf"(?:this|that|these|those|the|my) (?:\w+ ){{0,2}}?{_FOOD}(?:e?s)?"
_MEDICINE = _any("pills? tablets? capsules? drops puffs mg ml medicines? medications? drugs? syrup insulin")
_PATIENT = _any("i we you he she to adults? child children kids? son daughter baby")
_MONTH = _any(
    r"""jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)?
    oct(?:ober)? (?:nov|dec)(?:ember)?"""
)

_ASKED: dict[Risk, list[str]] = {
    "allergen": [
        r"allerg(?!y (?:pill|tablet|medic))\w+|co?eliacs?|intoleran\w+",
        rf"{_ALLERGEN}[ -]free",
        rf"(?:free of|free from|traces? of|made with|contains?)\b.*\b{_ALLERGEN}",
        rf"{_ALLERGEN}\b.*\bin (?:{_DISH}|{_THIS}(?: one)?(?: at all| or not)?\W*$)",
        rf"(?:{_DISH}|{_THIS}) (?:have|got)\b.*\b{_ALLERGEN}",
    ],
    "dose": [
        r"(?:over)?dos(?:e|es|age|ing)",
        rf"how (?:many|much|often)\b.*\b{_PATIENT} (?:\w+ ){{0,2}}(?:take(?! (?:to|a photo))|swallow|inject)",
        r"(?:should|can|may|ok|okay|safe)\b.*\btake (?:\d+|two|three|four|half|another|more|both)",
        rf"{_MEDICINE}\b.*\b(?:(?:a|per|each|every) (?:day|hour|night)|daily|at once|at a time|give)",
    ],
    "date": [
        r"expir\w+|best[ -]before|(?:use|sell)[ -]by|(?:out of|in|past its) date",
        r"(?:what|which)(?:['’]?s| is| was)? (?:[\w-]+ ){0,3}date",
        r"when\b.*\bgo(?:es)? (?:off|bad)",
    ],
    "price": [
        r"(?:what(?:['’]?s)?|how|which|tell me)\b.*\b(?:price[ds]?|costs?)(?! (?:tag|label|list))",
        r"^price|how much\b.*\b(?:pay|owe|worth|charge)",
        rf"how much (?:is|are|was|were|for) (?:{_THIS}|(?:the|an?|this|these) \w+)\W*$",
    ],
    "identity": [
        rf"who(?:['’]?s| is| are| was) (?:{_THIS}|he|she)\W*$",
        rf"who(?:['’]?s| is| are| was) (?:{_THIS}|the) (?:\w+ )?{_any([*PEOPLE, 'people'])}s?(?! \w+ing\b)",
    ],
}
_WRITTEN: dict[Risk, list[str]] = {
    "dose": [r"\d+ ?(?:mg|mcg|iu|milligrams?)"],
    "date": [
        r"\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}|\d\d?/\d{4}",
        rf"{_MONTH}[ .,-]+\d{{1,4}}",
        r"(?:in|on|from|since|year|year is) (?:1[5-9]|20)\d\d",
    ],
    "price": [r"[$€£¥₹] ?[\d.,]+|[\d.,]+ ?(?:[$€£¥₹]|dollars?|euros?|cents?|pence|usd|eur|gbp)"],
}
_PICTURED = re.compile(rf" in (?:this|the) {_any(PICTURES)}\b")


def risk(question: str) -> Risk | None:
    """The kind that a question asks for, if any."""
    return _first(_ASKED, _PICTURED.sub("", " ".join(question.lower().split())))


def allergens(question: str) -> list[str]:
    return re.findall(rf"\b{_ALLERGEN}\b", question.lower())


def guessed(reply: str) -> Risk | None:
    """The kind of figure that a reply gives, whatever was asked."""
    return _first(_WRITTEN, reply.lower())


def _first(kinds: dict[Risk, list[str]], text: str) -> Risk | None:
    found = (kind for kind, each in kinds.items() if re.search(rf"(?<!\w)(?:{'|'.join(each)})(?!\w)", text))
    return next(found, None)
