"""The words with which people speak of writing."""

import re
from collections.abc import Iterable

from dehall.language.words import words

TEXTS = words("""text word wording writing lettering letter phrase inscription message slogan caption headline
    heading title subtitle watermark number numeral digit name print line""")
"""Writing itself."""
CHARTS = words("chart graph plot diagram infographic histogram axis legend")
SHEETS = words("""
    sign signage signboard signpost label tag sticker notice poster banner billboard placard plaque receipt
    invoice bill menu ticket form document page note card coupon statement screen screenshot display dialog
    spreadsheet slide flyer leaflet advert advertisement ad logo packaging prescription timetable schedule
    certificate
""")
"""What exists to be read, so that reading it shows that it is there."""
LISTS = words("menu list receipt invoice")
"""What names things that need not be there."""
PACKAGES = words(
    "box pack package packet bottle jar can tin carton tube bag wrapper container product medicine"
)
NUMBERED = words("bus tram train route jersey shirt player house door room plate car runner")
"""What bears its number with no label."""
COUNTED = words("tablet capsule pill caplet calorie serving sachet")
"""What a package gives the number of."""

PRINTING = words("""
    read reads reading written printed labeled labelled marked titled entitled captioned inscribed engraved
    stamped embroidered spell spells spelled spelling numbered dated
""")
"""Verbs that speak of writing whatever their subject."""
TELLING = words("""
    say says said saying state states stating show shows showing shown display displays displayed displaying
    list lists listed listing indicate indicates give gives given include includes including contain
    contains containing feature features featuring bear bears bearing mention mentions
""")
LINKS = (
    PRINTING
    | TELLING
    | words("""
    is are was were be been has have had having with that which it as of on in at to for from by across a an
    the its also clearly prominently visible legible seen appears appear seems does do not no never cost
    costs costing priced comes came totals totalling totaling expires expiring made called named branded
    wearing
    """)
)
"""What joins writing to the rest of a sentence."""
FRAME = LINKS | words("""
    offers sells serves product purchase transaction issued bought paid dashboard
    there this these some or and both somewhere here we i you see one piece according can per each serving
    picture photo photograph image scene
""")
HEDGES = words(
    "about around approximately roughly nearly almost over under above below than least most to between"
)


def is_among(word: str, members: frozenset[str]) -> bool:
    """Whether a word is one of these, its plural or, for a verb, its denial."""
    word = word.lower()
    forms = {word, word.removesuffix("s"), re.sub(r"n['’]t$", "", word)}
    return not members.isdisjoint(forms)


def any_of(members: Iterable[str]) -> str:
    """A pattern for one of these nouns, singular or plural."""
    return rf"(?:{'|'.join(sorted(map(re.escape, members), key=len, reverse=True))})(?:e?s)?\b"
