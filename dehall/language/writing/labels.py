"""The label that a sentence gives a value: 'the total is', 'a tip of', 'Strength:', 'the burger costs'."""

import re
from typing import NamedTuple

from dehall.language.writing.words import CHARTS, COUNTED, NUMBERED, PACKAGES, SHEETS, TEXTS, any_of
from dehall.writing.fields import ANY, field_of
from dehall.writing.values import MONEY, Value

_WHERE = any_of(
    SHEETS | CHARTS | PACKAGES | {"picture", "photo", "image", "table", "tablet", "top", "bottom"}
)
_SHOWN = r"(?:printed|written|listed|shown|given|marked|stated|displayed)"
_PLACE = re.compile(
    rf"(?: {_SHOWN})?(?: (?:on|of|in|at|for) (?:the|this|that|my) {_WHERE})*(?: {_SHOWN}| here)?$"
)
_DETERMINER = re.compile(rf"^(?:(?:the|an?|its|this|that|my|their|your) )?(?:{_WHERE}['’]s )?(?:{_SHOWN} )?")
_FRAMING = re.compile(
    r"^(?:.*\b(?:says|shows|lists|gives|states|indicates)(?: that)?|is|are|was|does|do|did) "
)
_LABEL = r"^ *(?P<label>[^:]{1,120}?)"
_LONGEST = 8
_QUANTIFIED = re.compile(
    r"(?:all|both|each|every\w*|most(?! expensive)|some|any|either|neither|none|no|these|those|his|her|our)\b"
)
_VERBS = {
    r"dated|issued on": "date",
    r"expir(?:es|ed|ing)(?: on| in)?|(?:best before|use by)": "expiry date",
    r"due(?: on| by)": "due date",
    r"total(?:s|l?ing|l?ed)|(?:comes?|came) to|adds up to": "total",
    r"weighs|weighing": "weight",
}
_BILL = any_of({"receipt", "invoice", "bill", "menu", "ticket"})
_FROM = re.compile(rf"\b{_BILL}(?: is| was| comes)? (from|issued by) +$", re.I)
_COSTS = re.compile(
    rf"{_LABEL} +(?:costs?|(?:is |are )?priced at|(?:sells?|is|are)(?: on sale)? for) +$", re.I
)
_COSTING = re.compile(r"\b(?:costs?|costing|priced at) +$", re.I)
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"{_LABEL} *[:=] *(?:[A-Za-z]+ +){{0,2}}$",
        rf"{_LABEL} +(?:is|was|are|were|equals|amounts to|stands at)(?: not|n't)?(?: +{_SHOWN})?"
        r"(?: +as| +at)? +$",
        r"\b(?P<label>(?:an?|the) +(?!.* (?:an?|the) )[^:]{1,60}?) +(?:of|as) +$",
        r"\b(?:lists|shows|offers|has|gives) +(?P<label>[^:]{1,60}?) +(?:for|at|as) +$",
        r"^ *(?:is|are|was) +(?P<label>(?!(?:there|it|this|that|they|he|she|we|you) )[^:]{1,60}?) +$",
    )
]
_TELLS = re.compile(rf"{_LABEL} +(?:reads|says|shows|comes to|came to) +$", re.I)
_FIELD_FIRST = re.compile(r"(?:\b(\w+) )?\b(\w+) +$")
_AFTER = re.compile(
    r" +(?P<link>of |in (?!the |an? |this )|for (?:the |an? )?)?(?P<label>"
    r"(?:(?!(?:on|in|at|per|is|are|that|which|for|each|of)\b)[A-Za-z-]+\b *){1,3})"
)


class Tie(NamedTuple):
    label: str = ""
    start: int = 0
    """Where the label's words start in the text before a value, or end in the text after it."""
    bare: bool = False
    """The words speak of writing that has no label: 'the bus number is'."""


def plain_label(words: str) -> str:
    """'The total printed on this receipt' is 'total'."""
    label = _DETERMINER.sub("", _PLACE.sub("", _FRAMING.sub("", " ".join(words.lower().split()))))
    bare = re.sub(rf"^{_WHERE} ", "", label)
    return bare if field_of(bare) is not ANY and field_of(label) is ANY else label


def of_the(name: str, thing: str) -> str:
    """'Price of the burger', but 'price of all the burgers'."""
    return f"{name} of {thing}" if _QUANTIFIED.match(thing) else f"{name} of the {thing}"


def is_bare(label: str) -> bool:
    """Whether it only names what the writing is on, or the writing itself."""
    *first, last = label.split() or [""]
    carrier = re.fullmatch(any_of(SHEETS | TEXTS | CHARTS | {"it", "there", "this", "that", "which"}), last)
    unlabelled = not first or last != "number" or first[-1] in NUMBERED
    return field_of(label) is ANY and bool(carrier) and unlabelled and (last != "name" or not first)


def label_before(before: str) -> Tie:
    """From the words of a clause up to its value."""
    if (found := _COSTS.search(before)) and not re.search(r"\b(?:that|which)$", found["label"]):
        thing = plain_label(found["label"])
        general = is_bare(thing) or thing in PACKAGES
        return Tie("price" if general else of_the("price", thing), found.start("label"))
    if found := _COSTING.search(before):
        return Tie("price", found.start())
    if (found := _TELLS.search(before)) and field_of(label := plain_label(found["label"])) is not ANY:
        return Tie(label, found.start("label"))
    for verb, label in _VERBS.items():
        if found := re.search(rf"\b(?:{verb}) +$", before, re.I):
            return Tie(label, found.start())
    if found := _FROM.search(before):
        return Tie("shop", found.start(1))
    for form in _FORMS:
        if (found := form.search(before)) and len((label := plain_label(found["label"])).split()) <= _LONGEST:
            if not label or is_bare(label) or re.search(r"\b(?:says?|reads?)$", label):
                return Tie(bare=not re.fullmatch("there|it|this|that|which", label))
            return Tie(label, found.start("label"))
    if found := re.search(rf"\b{any_of(SHEETS)} +(?:shows|displays|lists) +$", before, re.I):
        return Tie(bare=True)
    if found := _FIELD_FIRST.search(before):
        for start in (found.start(), found.start(2)):
            if field_of(label := before[start:].strip().lower()).holds not in ("any", "name"):
                return Tie(label, start)
    return Tie()


def label_after(after: str, value: Value) -> Tie | None:
    """'160 mg of sodium', '$10 for the burger', '110 calories'."""
    if value.kind != "number" or not (found := _AFTER.match(after)):
        return None
    label, end = found["label"].strip().lower(), found.start("label") + len(found["label"].rstrip())
    if value.unit and found["link"]:
        return Tie(of_the("price", label) if value.unit == MONEY and "for" in found["link"] else label, end)
    counted = re.match(any_of(COUNTED), label)
    return Tie(counted[0], found.start("label") + counted.end()) if counted and not value.unit else None
