"""An answer in the style that was asked for."""

import re

from dehall.chat.grounds import grounds
from dehall.language.sentences import sentences
from dehall.state import Report

_FULLER = re.compile(r"(?i)(?<!less )detail|longer|elaborate|expand|verbose|(?:tell me|say) more")
_SHORTER = re.compile(
    r"(?i)brief|short|concise|terse|succinct|tl;?dr|word|sentence|line|the point|too long|just the|less"
)
_TRANSLATED = re.compile(r"(?i)translate|\b(?:in|to|into) (?!english)\w+(?:ish|ch|an|ese|ic|di)\b")


def wants_less(style: str) -> bool:
    return bool(_SHORTER.search(style)) and not _FULLER.search(style)


def styled(report: Report, style: str) -> str:
    """The answer of a model that cannot be told how to write. What was wrong or unchecked is never cut."""
    if _TRANSLATED.search(style):
        return f"{report.answer} This model answers in English only."
    if _FULLER.search(style):
        return f"{report.answer}\n\n{grounds(report)}"
    if not wants_less(style):
        return report.answer
    needed = [*(conflict.message for conflict in report.conflicts), *report.unchecked]
    said = [report.answer[start:end] for start, end in sentences(report.answer)]
    own = [at for at, sentence in enumerate(said) if not any(sentence in each for each in needed)]
    return " ".join(sentence for at, sentence in enumerate(said) if at not in own[1:])
