"""A user's word against an answer: what exactly is to be checked, and how the result is told."""

import re
from collections.abc import Sequence

from dehall.album.conclusions import gist
from dehall.chat.grounds import glimpse
from dehall.language import be, is_plural, resolve_references, singular
from dehall.language.wording import capitalised
from dehall.language.words.grammar import NUMBER_VALUES
from dehall.state import CheckReport, Exchange
from dehall.views import view_of

LOOKED_AGAIN = "I looked again, more closely"

_FRAME = frozenset(
    """
    there there's is are isn't aren't it it's they they're i can can't don't clearly definitely see count
    spot only just exactly at least most more than of them a an the not no one some any in photo picture
    image
    """.split()
)
_SEEING = re.compile(
    r"(?i)(?:i (?P<no>don't |can't |cannot )?(?:\w+ ){0,2}?(?:see|count|spot)|you missed) (?P<what>.+)"
)
_VERB = re.compile(r"(?i)\b(?:is|are|isn't|aren't|has|have|says|reads)\b")
_CONTRACTED = {"'s": " is", "'re": " are"}


def is_rival_answer(words: str, question: str) -> bool:
    """Whether the words name nothing of their own, or only give another number for what was counted."""
    own = [word for word in re.findall(r"[\w']+", words.lower()) if word not in _FRAME]
    things = {singular(word) for word in own if not word.isdecimal() and word not in NUMBER_VALUES}
    counted = re.search(r"(?i)how many|count|number of", question) and _number(words) is not None
    return not things or bool(counted and things <= set(map(singular, re.findall(r"\w+", question.lower()))))


def statement(words: str, history: Sequence[Exchange]) -> str:
    """The user's words as a sentence that stands alone: 'it's blue' becomes 'The car is blue.'"""
    words = re.sub(
        r"(?i)\b(it|that|there|he|she|they)('s|'re)\b", lambda m: m[1] + _CONTRACTED[m[2].lower()], words
    )
    if seen := _SEEING.fullmatch(words):
        words = _there(re.sub(r"(?i)^(?:an?|any|the) ", "no " if seen["no"] else "a ", seen["what"]))
    elif named := re.fullmatch(r"(?i)(?:it|that|this) is (an? .+)", words):
        words = _there(named[1])
    elif not _VERB.search(words):
        words = (
            _there(words) if re.match(r"(?i)an? ", words) or _number(words) is not None else f"it is {words}"
        )
    return capitalised(resolve_references(words, history)) + "."


def on_statement(report: CheckReport) -> str:
    if report.verdict == "supported":
        return f"{LOOKED_AGAIN}, and you are right. {report.text}"
    if report.verdict == "unknown":
        return f"{LOOKED_AGAIN}, and I can neither confirm that nor rule it out. You may be right."
    absent = [
        each for each in report.scene_graph.objects if each.verdict == "contradicted" and not each.negated
    ]
    if absent and all(map(glimpse, absent)):  # The user's word and one look are enough not to insist.
        return f"{LOOKED_AGAIN}, and you may be right. My checks disagree with each other."
    false = [finding.headline for finding in view_of(report).findings if finding.status == "contradicted"]
    found = " ".join(f"There {be(each.label)} no {each.label} in the picture." for each in absent)
    found = found or report.corrected_text.strip() or f"This does not hold: {'; '.join(false)}."
    return f"{LOOKED_AGAIN}, and I do not find that. {found}"


def on_doubt(before: str, now: str, rival: str) -> str:
    """What opens the answer that was sought again. It claims a change only where that is plain."""
    if before.startswith(LOOKED_AGAIN):
        before = before.partition(". ")[2]
    old, new = gist(before), gist(now)
    if before.startswith(now) or (old is not None and old == new and type(old) is type(new)):
        return f"{LOOKED_AGAIN}, and my answer stands."
    if type(new) is int and new == _number(rival):
        return f"{LOOKED_AGAIN}, and you are right."
    return f"{LOOKED_AGAIN}, and that changes my answer." if None not in (old, new) else f"{LOOKED_AGAIN}."


def _there(things: str) -> str:
    head = re.split(r" (?:in|on|at|by|near|behind|under|next)\b", things)[0].split()[-1].lower()
    return f"there {'are' if singular(head) != head or is_plural(head) else 'is'} {things}"


def _number(words: str) -> int | None:
    found = (
        int(word) if word.isdecimal() else NUMBER_VALUES.get(word)
        for word in re.findall(r"\w{1,12}", words.lower())
    )
    return next((number for number in found if number is not None), None)
