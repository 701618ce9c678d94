"""What a menu, list, sign or label is said to have. Those are printed words, which no detector can count."""

import re

from dehall.language.writing.pieces import held
from dehall.language.writing.words import LISTS, any_of
from dehall.state import Span, Unread

_REASON = "it is about what is listed, and a printed word is not an object"
_THE = r"(?:the|this|that|an?|its|their)"
_LIST = any_of(LISTS)
_SHEET = any_of(LISTS | {"sign", "signboard", "signpost", "label", "notice", "poster", "flyer", "leaflet"})
_HAS = r"(?:ha(?:s|ve|d)|(?:list|offer|show|contain|mention)(?:s|ed)?|(?:includ|featur|advertis|nam)e[sd]?)"
_TELLING = r"(?:listing|offering|advertising|mentioning|naming)"
_ADVERB = r"(?:(?:also|only|still|does|do|not|doesn['’]t|don['’]t) +)*"
_CLAUSE = re.compile(
    r"(?:(?! +(?:but|while|whereas)\b|,? +and +(?:there|it|he|she|they|the)\b"
    r"|,? +and +(?:\w+ +){1,3}(?:is|are)\b)[^.!?;\n]|\.(?=\d))+",
    re.I,
)
_OPENING = r"^\W*(?:(?:and|but|while|whereas) +)?"
_PLACED = rf"(?<!stop ){_SHEET}(?: +(?:on|in|at) +{_THE} +\w+)?,?"
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"{_OPENING}(?P<said>(?:{_THE} +{_SHEET} +{_ADVERB}{_HAS}"
        rf"|it +{_ADVERB}(?:lists?|mentions?)|(?:on|according to) +{_THE} +{_LIST},?) +\w.*)",
        # In 'a man holding a sign has a hat' the verb is not the sign's, so the sign must open the clause.
        rf"{_OPENING}{_THE} +(?:(?!{_THE} )[\w'’-]+ +){{0,3}}{_PLACED} +(?P<said>{_ADVERB}{_HAS} +\w.*)",
        rf"\b{_PLACED} +(?P<said>(?:(?:that|which) +{_ADVERB}{_HAS}|{_TELLING}) +\w.*)",
        rf"\b{_LIST} +(?P<said>(?:with|of|featuring|showing|including) +\w.*)",
        rf"{_OPENING}(?P<said>there +(?:is|are) .*\bon +{_THE} +{_LIST}"
        rf"|\w.*\b(?:is|are|appears?) +{_ADVERB}(?:on +{_THE} +{_LIST}|(?:listed|mentioned)\b.*))",
    )
]
_IT_HAS = re.compile(rf"^\W*(?:and +)?(?P<said>it +{_ADVERB}{_HAS} +\w.*)", re.I)
_LONGEST = 2000


def take_listings(text: str) -> tuple[list[Unread], str]:
    """The words that say what is listed, and the text with spaces in their place."""
    spans: list[Span] = []
    after_list = False
    for clause in _CLAUSE.finditer(text):
        words = clause[0][:_LONGEST].rstrip(", ")
        forms = [*_FORMS, _IT_HAS] if after_list else _FORMS
        if found := next(filter(None, (form.search(words) for form in forms)), None):
            spans.append((clause.start() + found.start("said"), clause.start() + found.end("said")))
        after_list = bool(re.search(rf"\b{_LIST}", words, re.I) or (after_list and found))
    return [Unread(span=span, reason=_REASON) for span in spans], held(text, spans, " ")
