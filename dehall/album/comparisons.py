"""Tell a question that compares pictures, and find the question about each picture that settles it.

The questions here are masked: `NAMED` stands for each phrase that names pictures.
"""

import re
from dataclasses import dataclass
from typing import Literal

from dehall.album.naming import PHOTO
from dehall.language import read_question, singular
from dehall.language.lexicon import look_up

NAMED = "\ufffc"
DESCRIBE = "Describe the picture."

Counting = Literal["most", "fewest", "more", "fewer", "gap", "equal", "total"]
Kind = Counting | Literal["which", "all", "any", "colour", "contents", "other"]

_WHICH_PHOTO = rf"(?:which|what) (?:one )?(?:of {NAMED}|{PHOTO}s?\b)"
_WHICH = (
    rf"(?:{_WHICH_PHOTO}|which(?: ones?| of (?:them|these|those|the two))?(?= (?:has|have|is|are|does|do"
    r"|shows?|contains?|looks?|was)\b))"
)
_AGAINST = re.compile(
    rf"(?i)\b(?:than|same\b.{{0,40}}\bas|(?:similar|identical|compared?s?) (?:to|with)|differ\w* from)"
    rf"\b.{{0,80}}{NAMED}"
    rf"|\b(?:like|match(?:es)?|resembles?) (?:\w+ ){{0,3}}{NAMED}|\b(?:than|as|from|with) before\b"
)
_CONTENTS = (
    r"differ(?:s|ences?|ent(?= (?:from|in|between|about|here|now)\b|\W*$))?|compar\w+|in common|changed?s?"
    r"|similarit\w+"
)
_TOTAL = r"in total|in all(?! \w)|altogether|all together|combined|across|total number"
_CONTRAST = re.compile(rf"(?i)\b(?:same|identical|similar|alike|different colou?rs?|{_CONTENTS}|{_TOTAL})\b")
_DEGREE = re.compile(r"(?i)\b(?:more|most|less|least|fewer|fewest|better|best|worse|worst|first)\b")
_GRADED = re.compile(r"(?i)\b(?:is|are|looks?|seems?|the|an?) (?:the )?(\w{2,}(?:er|est))\b")
_COUNTED = re.compile(
    r"(?i)\b(?P<how>how many (?:more|fewer)|how many|more|most|fewer|fewest|less|least|as many|"
    r"(?:same|equal|total|(?:larg|high|great|bigg|small|low)e(?:r|st)) (?:number|amount) of) "
    r"(?P<things>(?!than\b)[a-z' -]{1,60}?)(?= (?:are|is|do|does|can|than|as|visible|shown|in it"
    rf"|in (?:this|that|the {PHOTO}|both|each|all|total)|{_TOTAL})\b"
    rf"| (?:in|on|across) {NAMED}|\s*(?:[?.,:!]|$))"
)
_YES_OR_NO = re.compile(r"(?i)\W*(?:(?:and|so|ok),? )?(?:is|are|do|does|was|were|has|have|can)\b")
_OFFERED = re.compile(rf"(?i)\s*[,:–—-]?\s*(?:{NAMED}(?:,| or|, or) )+{NAMED}")
_HAVING = r"(?:has|have|shows?|contains?|includes?|features?|depicts?)"


@dataclass(frozen=True)
class Comparison:
    kind: Kind
    each: str
    """What to ask of each picture."""
    things: str = ""
    """What is counted, or whose colour is compared."""
    inverted: bool = False
    """The question asks where something is not so."""


def is_which_photo(masked: str) -> bool:
    return bool(re.search(rf"(?i)\b{_WHICH_PHOTO}(?! (?:frame|book|on the|is on the wall))", masked))


def compares(masked: str, group: str, *, several: bool, new: bool) -> bool:
    """`group` has the words that name several pictures at once. `new` is whether one was just sent."""
    if is_which_photo(masked) or _AGAINST.search(masked):
        return True
    if not several:
        return new and bool(re.search(r"(?i)\bwhat(?:'s| is| has)? (?:changed|different)\b", masked))
    chooses = re.search(rf"(?i)\b{_WHICH}", masked) or (
        re.search(r"(?i)\bwhich\b", masked) and _is_graded(masked)
    )
    either = re.search(rf"{NAMED},? or (?:in )?{NAMED}", masked) and _is_graded(masked)
    return bool(chooses or either or _CONTRAST.search(masked) or (group and _YES_OR_NO.match(masked)))


def compared(masked: str, group: str, about_one: str) -> Comparison:
    """`about_one` is the question as it reads of a single picture."""
    masked = " ".join(masked.split())
    if counted := _by_count(masked):
        return counted
    if which := re.search(rf"(?i)\b(?P<inside>in )?{_WHICH}(?P<rest>.*)", _OFFERED.sub("", masked)):
        return _which(which["rest"].strip(" ?.!"), inside=bool(which["inside"]))
    if re.search(r"(?i)\b(?:same|different) colou?rs?\b", masked) and (colour := _by_colour(masked)):
        return colour
    if re.search(rf"(?i)\b(?:{_CONTENTS})\b", masked):
        return Comparison("contents", DESCRIBE)
    if group and _YES_OR_NO.match(masked) and not (_CONTRAST.search(masked) or _AGAINST.search(masked)):
        return Comparison("any" if re.search(r"(?i)\b(?:any|n?either|or)\b", group) else "all", about_one)
    return Comparison("other", DESCRIBE)


def _by_count(masked: str) -> Comparison | None:
    if not (found := _COUNTED.search(masked)):
        return None
    how, things = found["how"].lower(), found["things"].strip()
    each = f"How many {things} are there?"
    # 'More colourful' and 'more water' count nothing, and 'more dogs than cats' stays within one picture.
    countable = any(singular(word) != word for word in things.lower().split())
    within = re.search(r"(?i)\bthan\b", masked) and not _AGAINST.search(masked)
    if not countable or within or read_question(each).form != "count":
        return None
    kind: Counting
    fewer = bool(re.search(r"few|less|least|small|low", how))
    if how.startswith("how many "):
        kind = "gap"
    elif how == "how many" or how.startswith("total"):
        kind = "total"
    elif how.startswith(("same", "equal", "as many")):
        kind = "equal"
    elif _YES_OR_NO.match(masked) and _AGAINST.search(masked):
        kind = "fewer" if fewer else "more"
    else:
        kind = "fewest" if fewer else "most"
    return Comparison(kind, each, things)


def _which(rest: str, *, inside: bool) -> Comparison:
    """What follows 'which photo' is asked of each, as a yes/no question."""
    rest, denials = re.subn(r"(?i)^(?:does|do)(?:n't| not) |(?<=^is)(?:n't| not)\b", "", rest)
    rest, lacks = re.subn(
        rf"(?i)^(?:{_HAVING}|is there|are there) no |^(?:lacks?|is without) ", "has any ", rest
    )
    stranded = re.fullmatch(r"(?i)(.+) in", rest)
    if having := re.fullmatch(rf"(?i){_HAVING} (.+?)(?: in it)?", rest):
        each = f"Does the photo show {_indefinite(having[1])}?"
    elif placed := (inside or stranded) and re.fullmatch(r"(?i)(is|are) ((?:the|my) [\w-]+)(?: in)?", rest):
        each = f"{placed[1].capitalize()} there {_indefinite(placed[2])}?"
    elif inside or stranded:
        each = f"{(stranded[1] if stranded else rest).capitalize()}?"
    elif being := re.fullmatch(r"(?i)(is|are|was|were) (.+)", rest):
        each = f"{'Was' if being[1][0] in 'wW' else 'Is'} the photo {being[2]}?"
    else:
        return Comparison("other", DESCRIBE)
    if (
        (_is_graded(rest) and not re.search(r"(?i)\bthan\b", rest))
        or NAMED in each
        or not _YES_OR_NO.match(each)
    ):
        return Comparison("other", DESCRIBE)
    return Comparison("which", each, inverted=bool(denials or lacks))


def _by_colour(masked: str) -> Comparison | None:
    reading = read_question(masked.replace(NAMED, "the photo"))
    if not (things := [thing.label for thing in reading.scene.objects]) or len(set(things)) > 1:
        return None
    return Comparison("colour", f"What colour is the {things[0]}?", things[0], "different" in masked.lower())


def _indefinite(things: str) -> str:
    """'Which photo has the cat?' presumes no cat in the others."""
    if not (found := re.fullmatch(r"(?i)(?:the|my) (\w+)(.*)", things)):
        return things
    article = "any" if singular(found[1]) != found[1] else "an" if found[1][0] in "aeiou" else "a"
    return f"{article} {found[1]}{found[2]}"


def _is_graded(words: str) -> bool:
    graded = (word.lower() for word in _GRADED.findall(words))
    return bool(_DEGREE.search(words)) or any(
        not look_up(word).seeable and word != "other" for word in graded
    )
