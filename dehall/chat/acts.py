"""What a message does: ask, thank, doubt, dispute, ask for the evidence, set a style, or ask for a title.

Talk about the talk uses a small stock of words. A clause that holds nothing else is classed by those words,
and a clause with any other word is about the picture.
"""

import re
from dataclasses import dataclass
from typing import Literal

from dehall import limits
from dehall.chat.chores import is_chore

Kind = Literal[
    "question", "statement", "doubt", "evidence", "style", "thanks", "greeting", "farewell", "assent", "chore"
]

_CUES: dict[Kind, str] = {
    "evidence": r"how (?:\w+ ){0,3}(?:know|tell|decide|conclude|sure|certain|confident)|how (?:\w+ ){1,2}"
    r"(?:work|figure)\w* "
    r"(?:\w+ )?out|how (?:\w+ ){1,2}(?:get|reach|arrive at|come to)|how (?:come|so)|^how$|why|makes? you|"
    r"evidence|proof|prove|reason(?:s|ing)?|sources?|bas(?:is|ed|ing)(?: \w+)? on|basis|justify|explain|"
    r"confidence|show (?:me )?your work\w*|back (?:\w+ )?up",
    "doubt": r"(?:you|u)(?: \w+){0,2} (?:sure|certain|positive|confident)|(?:\w+n't|not)(?: \w+){0,2} "
    r"(?:right|true|correct|believe|think|"
    r"agree|convinced|sure)|^(?:really|seriously|sure|certain)\?|^is (?:that|this) (?:\w+ )?(?:right|true"
    r"|correct)|"
    r"wrong|incorrect|false|untrue|mistaken?|doubt|disagree|nonsense|no way|^(?:no|nope|nah)$|"
    r"(?:look|check|count|try|think)(?: \w+){0,2} (?:again|closer|closely|carefully|harder)|"
    r"(?:another|closer|second|better) look|double.?check|re-?(?:check|count)|verify|confirm",
    "style": r"brief(?:ly|er)?|short(?:er|ly)?|concise(?:ly)?|terse|succinct(?:ly)?|tldr|simpl(?:e|er|y|ify)|"
    r"(?:one|single|few|fewer|less|\d+) (?:words?|sentences?|lines?)|to the point|too (?:long|wordy)"
    r"|just the \w+|"
    r"(?:more|less|full|in|greater) details?|detailed|longer|elaborate|expand|(?:tell me|say) more|verbose|"
    r"bullets?(?: points?)?|as a list|(?:in)?formal(?:ly)?|polite(?:ly)?|plain(?:ly)?|"
    r"(?:in|to|into) (?:english|french|spanish|german|italian|portuguese|dutch|polish|russian|chinese"
    r"|japanese|"
    r"korean|arabic|hindi|turkish)|translate",
    "thanks": r"thank(?:s| you)?(?: \w+){0,3} for .*|thanks?|thx|ty|cheers|ta|appreciated?|grateful|"
    r"(?:muchas )?gracias|merci(?: beaucoup)?|danke(?: schön| sehr)?|vielen dank|grazie(?: mille)?"
    r"|obrigad[oa]|"
    r"bedankt|dziękuję|спасибо|谢谢你?|ありがとう\w*|감사합니다|شكرا",
    "farewell": r"(?:good)?bye|good ?night|see you(?: later)?|(?:that's|that is) all|never ?mind"
    r"|nothing else",
    "greeting": r"hi|hello|hey|hola|bonjour|hallo|good (?:morning|afternoon|evening)|^how are you"
    r"|^who are you|"
    r"^what (?:can|do) you do|^help$",
    "assent": r"ok(?:ay)?|alright|all right|got it|i see$|understood|noted|makes sense|fair enough|great"
    r"|good|nice|"
    r"cool|perfect|awesome|excellent|brilliant|amazing|wonderful|wow|interesting|help(?:s|ed|ful)|useful"
    r"|well done|"
    r"job|right|correct|exactly|sorry|^(?:yes|yeah|yep|sure)$",
}
"""In order of precedence."""
_PATTERNS = {kind: re.compile(rf"(?<!\w)(?:{cue})(?!\w)") for kind, cue in _CUES.items()}
_PLAIN = frozenset(
    """
    a an the that this it its it's that's i i'm i'd me my we you you're your u is are am was were be been do
    does did don't doesn't isn't can can't could would will should have has had not no yes so very really
    quite too much many lot lots more bit little just only all absolutely completely totally please kindly
    and but or then now again about of for to as with at up what what's which there oh ah hmm well wait
    actually ok okay say said think believe see tell give show keep make put take use try answer answers
    answering reply replies respond response result conclusion claim number thing one way sounds seems seem
    in looks got from on always future next time want need like helpful photo picture image
    """.split()
)
_ASKS = re.compile(
    r"(?:what|which|who|whose|where|when|why|how|is|are|was|were|do|does|did|can|could|would|will|has|have"
    r"|isn't|aren't|describe|tell|count|list|read|find|name|show|give|write|say|explain|identify|compare"
    r"|suggest|answer|please|and)\b"
)
_TO_YOU = re.compile(r"\b(?:you|your|u)\b")
_CLAUSE = re.compile(r"(?:[^.!?;,:\n—。！]|(?<=\d)[.,:](?=\d)|\.(?=\w))+[.!?]*")
_ORNAMENT = re.compile("[\u2600-\u27bf\ufe0f\u200d\U0001f000-\U0001faff]|:-?[)D]")
_OBJECTING = re.compile(
    r"(?i)(?:(?:no|nope|but|actually|well|hmm|wait|yes)\b\W*|(?:are you|you) (?:\w+ )?(?:sure|certain)"
    r"(?: that)? |"
    r"i(?: really)? (?:think|believe|reckon|thought|would say|know)(?: that)? |i'm (?:\w+ )?sure(?: that)? )*"
)
_STATES = re.compile(
    r"(?i)(?:there(?:'s| is| are| isn't| aren't)\b|i (?:\w+ ){0,2}(?:see|count|spot)\b|i (?:don't|can't"
    r"|cannot) see|you missed\b|"
    r"(?:the|it|its|he|she|they|that|those|his|her|their|photo|image|picture)\b.*?(?:'s|'re|\b(?:is|are"
    r"|has|have|isn't|aren't|says|reads))\b)"
)
_REMARK = re.compile(
    r"(?is)(?!.*\b(?:please|now|also|need|want|like to|wonder\w*|but)\b)(?:that|this|i|we|you)\b.*"
)
"""What may follow thanks without asking for more."""
_IDLE = {"", "from now on", *"oh ah hm hmm hmmm well wait actually please but and so".split()}
_LONGEST_FRAGMENT = 4
_LONGEST_ASIDE = 400


@dataclass(frozen=True)
class Act:
    kind: Kind
    words: str = ""
    """The question, the statement, or the style that is asked for."""
    doubting: bool = False
    """Whether a question comes with a doubt about the last answer."""


def act_of(text: str) -> Act:
    if is_chore(text):
        return Act("chore", text)
    if len(text) > limits.QUESTION_CHARACTERS:
        return Act("question", text)
    plain = _ORNAMENT.sub("", text.replace("’", "'").replace("l;d", "ld"))
    clauses = [each.strip() for each in _CLAUSE.findall(plain) if each.strip(" .!?").lower() not in _IDLE]
    cues = [_cue(clause.lower()) if len(clause) < _LONGEST_ASIDE else None for clause in clauses]
    heard = [kind for kind in _CUES if kind in cues]
    if rest := [clause for clause, cue in zip(clauses, cues, strict=True) if cue is None]:
        return _about_the_picture(text, rest, heard)
    if re.match(r"(?i)\W*no\W+thank", text) and cues.count("doubt") == 1:
        return Act("thanks")
    if heard:
        return Act(heard[0], text)
    return Act("assent") if _ORNAMENT.search(text) else Act("question", text)


def _about_the_picture(text: str, clauses: list[str], heard: list[Kind]) -> Act:
    """What is not plainly a statement, or a remark after thanks, is a question."""
    opening = _OBJECTING.match(clauses[0])
    assert opening
    first, *later = clauses = [clauses[0][opening.end() :], *clauses[1:]]
    said = re.sub(r"[.!]+, ", ". ", ", ".join(clauses))
    asks_if_sure = bool(_PATTERNS["doubt"].search(opening[0].lower()))
    doubting = "doubt" in heard or asks_if_sure
    question = Act("question", text, doubting)
    if any(_ASKS.match(each.lower()) for each in clauses) or ("?" in said and not asks_if_sure):
        return question
    if "thanks" in heard and not doubting and not opening[0] and _REMARK.fullmatch(said):
        return Act("thanks")
    short = len(said.split()) <= _LONGEST_FRAGMENT and not re.match(r"(?i)(?:i|we|you|the)\b", said)
    # In 'The image is a receipt. Extract the total.' the statement only leads up to a request.
    sentences = [first, *(each for before, each in zip(clauses, later, strict=False) if before[-1:] in ".!")]
    states = all(map(_STATES.match, sentences)) and not re.search(r"(?i)\b(?:how|what|which|please)\b", said)
    return (
        Act("statement", said.rstrip(".!? ")) if states or (short and (doubting or opening[0])) else question
    )


def _cue(clause: str) -> Kind | None:
    """What a clause does, if it says nothing of the picture."""
    words = clause.strip(".!? ")
    found: list[Kind] = []
    if re.fullmatch(r"(?:really|seriously|sure|certain)\?+!*", clause):
        return "doubt"
    for kind, pattern in _PATTERNS.items():
        words, count = pattern.subn(" ", words)
        found += [kind] * bool(count)
    if not found or not _PLAIN.issuperset(re.findall(r"[\w']+", words)):
        return None
    # 'Is it short?', 'Is it good?' and 'What is wrong with it?' ask about the picture.
    about_it = re.match(r"(?:is|are|was|does|what(?:'s| is)|why (?:is|are|does)) (?!that\b)", clause)
    meta = _TO_YOU.search(clause) or (found[0] == "evidence" and not clause.startswith("why"))
    return None if about_it and not meta else found[0]
