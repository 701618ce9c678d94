"""Labels that pictures print in many ways: an expiry date may be 'EXP', 'best before' or 'use by'."""

import re
from dataclasses import dataclass
from typing import Literal

from dehall.writing.values import MONEY, Value

Holds = Literal["price", "date", "time", "dose", "amount", "name", "pattern", "any"]

_UNITS = {"dose": "mg mcg g iu ml %".split(), "amount": "g kg oz lb ml cl l floz gal".split()}


@dataclass(frozen=True)
class Field:
    """A kind of thing that is printed."""

    said: str
    """A pattern for what people call it."""
    printed: tuple[str, ...] = ()
    """The labels that it has in print, likeliest first."""
    holds: Holds = "any"
    unlabelled: bool = False
    """Its form gives it away, so it is often printed with no label."""
    final: str = ""
    """Words that mark the one that is meant, where several have the label."""
    other: str = ""
    """Words that make the label that of something else."""
    pattern: str = ""

    def takes(self, value: Value) -> bool:
        if self.holds == "date":
            return bool(value.days)
        if self.holds == "price":
            return value.kind == "number" and value.unit in (MONEY, "")
        return value.unit in _UNITS[self.holds] if self.holds in _UNITS else self.holds in (value.kind, "any")


FIELDS = {
    "subtotal": Field(r"sub[- ]?total", ("sub total", "subtotal", "total excl", "total before"), "price"),
    "total": Field(
        r"(?:grand |final |overall )?total(?: (?:amount|price|cost|bill|due|paid|charged?|payable|sum))*"
        r"|(?:amount|balance|sum) (?:due|owed|payable|charged)|bill",
        ("total", "amount due", "balance due", "to pay", "amount payable", "net amt", "net amount", "nett"),
        "price",
        final="grand net nett final due payable pay round rounded rounding adj",
        other="""sub excl exclusive excluding before qty quantity item count discount disc saving saved point
        tax gst vat tendered tender paid cash change supplies""",
    ),
    "tax": Field(
        r"(?:sales )?tax(?: amount)?", ("tax", "vat", "gst"), "price", other="incl inclusive excl id no"
    ),
    "tip": Field(r"tip|gratuity", ("tip", "gratuity"), "price"),
    "change": Field(r"change(?: due| given)?", ("change",), "price"),
    "price": Field(r"price|cost|fare|fee", ("price", "cost", "fare", "fee"), "price", unlabelled=True),
    "expiry date": Field(
        r"(?:expiry|expiration|exp|best[- ]before|best[- ]by|use[- ]by|sell[- ]by)(?: date)?",
        ("exp", "expiry", "expires", "expiration", "best before", "best by", "use by", "bb", "valid until"),
        "date",
    ),
    "due date": Field(r"due date|deadline", ("due", "deadline", "pay by"), "date"),
    "date": Field(
        r"(?:(?:purchase|transaction|invoice|receipt|issue|order) )?date(?: of (?:purchase|issue))?",
        ("date", "dated"),
        "date",
        unlabelled=True,
        other="due exp expiry expires expiration valid until before birth delivery print printed",
    ),
    "time": Field(r"time", ("time",), "time", unlabelled=True),
    "strength": Field(r"strength", ("strength",), "dose", unlabelled=True),
    "weight": Field(
        r"(?:net )?(?:weight|volume|contents)",
        ("net wt", "weight", "volume", "net"),
        "amount",
        unlabelled=True,
    ),
    "phone number": Field(
        r"(?:phone|telephone|tel|contact)(?: number| no)?",
        ("tel", "phone", "telephone", "call", "ph", "mobile"),
        "pattern",
        unlabelled=True,
        other="fax",
        pattern=r"(?<![\w/.-])(?:\+\d{1,3} ?)?\(?\d{2,5}\)?(?:[ -]{1,3}\d{3,4}[ -]?\d{3,4})(?![\d/])",
    ),
    "e-mail address": Field(
        r"e-?mail(?: address)?",
        (),
        "pattern",
        unlabelled=True,
        pattern=r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",
    ),
    "website": Field(
        r"web ?site|url|web address",
        (),
        "pattern",
        unlabelled=True,
        pattern=(
            r"(?i:(?:https?://|www\.)[\w./-]*\w|(?<![@\w.-])[\w.-]+\."
            r"(?:com|org|net|gov|edu|io)\b[\w./-]*)"
        ),
    ),
    "shop": Field(
        r"(?:name of (?:the|this) )?"
        r"(?:shop|store|restaurant|cafe|company|business|merchant|vendor|seller|retailer)(?:'s)?(?: name)?",
        ("store name", "merchant", "vendor", "company name"),
        "name",
    ),
    "brand": Field(r"(?:brand|product)(?: name)?|make|manufacturer|maker|logo", ("brand",), "name"),
    "title": Field(r"title(?: of .*)?|heading|headline|header|name", ("title", "name"), "name"),
}
ANY = Field("")


def field_of(label: str) -> Field:
    """The field that this label names, or `ANY`."""
    label = " ".join(label.lower().split())
    return next((field for field in FIELDS.values() if re.fullmatch(field.said, label)), ANY)
