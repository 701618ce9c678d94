"""Many ways to say one thing, each with the plain words that the grammar reads in its place."""

import re
from functools import cache

from dehall.language.words import listed
from dehall.language.words.nouns import PEOPLE, PICTURES

_WORD = r"(?:\w+ )"
_END = r"(?= [,.?!:]|$)"
_ASKING = r"^(?:is|are|do|does|can) .*?"
_PICTURE = rf"(?:the|this|that|my) {_WORD}?(?:{'|'.join(sorted(PICTURES))})"
_IN_PICTURE = rf"(?: (?:in|of|on|within) {_PICTURE})?"
_VIEWER = r"(?:viewer|camera|observer|photographer)"
_VIEW = r"(?:perspective|point of view|viewpoint|view|angle|standpoint)"
_SEEN = r"(?:as )?(?:(?:seen|viewed|judging) )?"
_OWNER = rf"the {_WORD}?(?!(?:{'|'.join(sorted(PEOPLE))}|{_VIEWER}) )\w+"
"""A person's left is not the viewer's."""
_BY_A_THING = (
    r"(?:above|below|over|under|(?:to the )?(?:left|right) of) (?:the|an?)"
    r"(?! (?:top|average|norm|standard|limit|size|minimum|maximum|threshold)\b)"
)
_PLURAL = rf"{_WORD}?(?:\w*[^su\W]s|people|sheep|men|women|children|mice)\b"
_REQUEST = (
    "please|can|could|would|you|i|want|like|need|to|know|what|is|'s|tell|give|me|us|provide|state|report"
)
_NUMBER = (
    rf"(?:^|(?<=, ))(?:(?:(?:{_REQUEST}|count|determine|find|specify) )+(?:the |a )?)?"
    rf"(?:total |exact )?(?:number|no\.?(?! of course)|count|quantity|amount(?= of {_PLURAL})) of"
)

_VIEWPOINTS = {
    rf"{_SEEN}from (?:my|our|your|this|(?:the|an?) (?:{_VIEWER}|image|photo)(?: 's)?) {_VIEW}": "here",
    rf"{_SEEN}from (?:the {_VIEW} of the {_VIEWER}|here)": "here",
    rf"as (?:seen|viewed|shown|pictured) (?:(?:from|by) the {_VIEWER}|in {_PICTURE})": "here",
    rf"(?:as|when) (?:you|we|i) (?:look at|see|view) (?:it|them|{_PICTURE})": "here",
    rf"{_PICTURE} (above|below)(?= [,.?!]|$| is| are)": "here",
    rf"in terms of (?:position|location)|by any chance|in (?:here|sight|view|this one){_END}": "here",
    rf"for (?:me|us){_END}": "please",
    rf"in this{_END}": "here",
    rf"^(?:looking at|judging (?:by|from)|going by|based on|among the \w+ in) {_PICTURE} ,": "",
    r"^considering [^,]*positions? [^,]*,": "",
    r", (correct)(?= \?)": "right",
    r"^(?:what|where|why|how) [^,]*?the (only)": "",
}
_PLACES = {
    # A picture that has a place among other things is not the photo itself.
    rf"^is the (picture|photo) (?:hanging )?{_BY_A_THING}": "picture_frame",
    rf"^(?:the|a) (picture|photo) (?:is|hangs|is hanging) {_BY_A_THING}": "picture_frame",
    r"^is (the (?:position|location) of) the": "",
    rf"^is the {_WORD}{{1,2}}('s (?:position|location))": "",
    rf"^(can) the {_WORD}{{1,2}}be (?:found|seen) (?:to|on|above|below|left|right|under)": "is",
    rf"^is the {_WORD}{{1,2}}(be) (?:found|seen)": "",
    r"^(?:which|what|where) [^:,]*(:)": ",",
    r"^(?:on )?which side [^,]*(, (?:the )?left or (?:the )?right)": "",
    r"^(what (?:is|'s) the (?:relative )?(?:position|location) of) "
    r"the [^,]* (?:relative|relation|respect) to": "where is",
}
_COUNTS = {
    r"\( e?s \)": "",
    rf"how (?:meny|mny|manny|much(?= {_PLURAL} (?:are|can you)))": "how_many",
    rf"{_NUMBER}(?= the {_PLURAL})": "how_many of",
    rf"{_NUMBER}(?! (?:the|this|that|his|her|an?)\b)": "how_many",
    rf"^(what (?:is|'s) the(?: total)?) {_WORD}{{1,2}}count": "how_many",
    rf"^how many {_WORD}{{1,2}}(count){_IN_PICTURE}{_END}": "",
    rf"^total(?= {_PLURAL})": "how_many",
    rf"^(?!(?:do|does|did|can|how|what|please|i|you|we)\b){_WORD}{{1,2}}"
    rf"(count){_IN_PICTURE}(?= \?$|$)": "counting",
    r"^(?:tally|enumerate)": "count",
    r"how many (individual|separate|distinct|visible|total) (?!are\b)\w+": "",
    r"how many (instances of)": "",
    r"^(roughly|approximately|about|exactly) how many": "",
    r"^how many [^,]*(have (?:we|i) got|do (?:we|i) have)": "are there",
    rf"^(the (?:total )?number of) {_WORD}{{1,2}}is \w+{_END}": "how_many",
    r"half an? dozen": "six",
    rf"how many {_WORD}{{1,3}}(would you say|do you think|, if any ,|if any)": "",
    rf"^count {_WORD}{{1,4}}?((?:that )?you (?:can )?(?:see|find|spot))": "here",
    r"^(?:how many|count|is there|are there) [^,]*"
    r"(, (?:including|counting|even) [^,?]*?(?:part(?:ial)?|background|small|distant)[^,?]*)": "",
}
_DENIALS = {
    rf"(?<!than )(?<!least )(?<!number )(?:exactly )?(?:zero|0)"
    rf"(?! (?:is|was|has|or|and|to|of|in|on)\b)(?= {_PLURAL})": "no",
    rf"(?:neither (?:an?|any)|neither(?= {_PLURAL}))(?= [^.]* nor )": "no",
    r"nor (?:an?|any)": "nor",
    r"^not (?:only|just)(?= .* but )": "also",
    r"not (?:only|just)(?= .* but )": "",
    r"but also": "and",
    rf"^(?:the|an?) {_WORD}{{1,2}}(?:is|are) ((?:absent|missing)(?: from {_PICTURE})?){_END}": "not",
    r"(?:devoid|free|empty|clear) of(?! the| charge)": "without",
}
_SIGHTINGS = {
    r"^(?:are you able to|is it possible to|can one|would you happen to)(?= see| spot| find)": "can you",
    r"(?:do|did) you (happen to)": "",
    r"(?:can|could|do) you (make out|pick out|observe|recogni[sz]e|discern|perceive)": "see",
    r"^(?:can|could) you (identify|locate|(?:confirm|detect|verify) the presence of) (?:an?|any)": "see",
    r"^(?:see|spot|notice|got) any|one or more": "any",
    rf"^(has) {_PICTURE} got": "does",
    rf"^does {_PICTURE} (got)": "contain",
    rf"^does (?:this|it|{_PICTURE}) (involve|(?:look|seem) like it (?:contains|has|shows))": "contain",
    rf"(?:show|turn) up(?= here| anywhere| in {_PICTURE})": "appear",
    rf"^(?:is|are) (?!th){_WORD}{{1,4}}?((?:a )?part of) {_PICTURE}": "in",
    rf"^(?:is|are) {_WORD}{{1,4}}((?:one of|among) the (?:objects|things|items))": "present",
    rf"^(?:is|are) (?!th[ei][ s]){_WORD}{{1,4}}(around{_END}|noticeable|observable|discernible)": "present",
    r"^(?:is|are) there ((?:any )?(?:evidence|signs) of)": "",
    r"^(?:is|are) there (?:an?|any) (visible|instances? of(?: an?)?)": "",
    r"^is (?:this|it) an? (?:picture|photo|image) (with)": "of",
    rf"{_ASKING}(both) an?": "",
    r"^(?:please )?(make sure)": "ensure",
    r"whether or not": "whether",
    r"^(?:is|are) there (or (?:is|are) there not)": "",
    r"^(?:does there exist|is have)": "is there",
    r"^do there exist": "are there",
    r"^((?:have|did) you (?:noticed?|seen?|spot(?:ted)?)) (?!th[ei]|that|if|wh|how)\w+": "do you see",
    r"^is there (anything like|such a thing as) an?": "",
    rf"(the) {_WORD}{{1,2}}, if (?:any|there is one)": "any",
    r"^(?:do you agree|(?:would it be|is it) (?:accurate|fair|correct) to say|(?:is there )?any chance)"
    r"(?: that)?(?= the| an? )": "check if",
}
_FIGURES = {
    r"(fish eye) (?:view|lens|shot|photo|picture|image)": "fisheye",
    r"(?:red|blonde?|gr[ae]y|white|dark) (headed)": "haired",
    r"flat screen(?= tv| television| monitor| computer)": "flat",
    r"little league": "junior",
    r"stove (top oven)": "",
    r"bird(?: 's|s)?(?: - |-| )eye(?= view)": "overhead",
    r"curl(?:s|ed|ing)? (?:up )?(in(?:to)? a (?:little |tight )?ball)": "here",
    r"hair (?:up |tied |pulled )?(?:back )?(in a (?:messy |tight )?bun)": "here",
    r"(blanket|carpet) of (?:\w+ )?(?:snow|fog|mist|clouds|leaves|grass|flowers|moss)": "lot",
    r"(?:offers?|offering|provides?|providing|gives?|giving) a (window) into": "look",
    r"(?:up to|at) (bat)(?! \w*s\b)": "play",
}


def _upright(higher: str, lower: str, way: str, edge: str, plain: str) -> dict[str, str]:
    further = rf"(?:{higher}(?: {way})?|f[ua]rther {way}|(?:closer to|nearer(?: to)?) the {edge})"
    return {
        rf"{further}{_IN_PICTURE} than|(?:at|in) a {higher} (?:position|level) than": plain,
        rf"{higher}(?= or (?:{lower} than|above|below))": plain,
        rf"^which [^,]*?({further}{_IN_PICTURE}) ,": higher,
    }


def _sideways(side: str) -> dict[str, str]:
    further = rf"(?:f[ua]rther|more|closer)(?: over)?(?: (?:to|on|towards?) the)? {side}(?: side| edge)?"
    relative = "from|relative to|compared (?:to|with)|in relation to|with respect to"
    half = r"(?:(?:to|on|at) )?(?:the )?(?:{})(?: side)?"
    plain = f"to_the_{side}_of"
    return {
        rf"{further}{_IN_PICTURE} than|(?:to|on) the {side}(?: side)? (?:{relative})": plain,
        rf"(?:off|over) to the {side} of|{side}wards? (?:of|from)|(?:on|to) {side}(?: side)? of": plain,
        rf"(?:in|at) (?:the )?{side}(?: side)? (?:from|of(?! {_PICTURE}))(?= the| an? )": plain,
        rf"^(?:does|do) [^,]* have [^,]*((?:to|on) its {side}(?: side)?){_END}": f"{plain} it",
        rf"^is the {_WORD}{{1,2}}(?<!the )({side} (?:to|from)) the (?!left|right)\w+": plain,
        rf"{_ASKING}(to|on) {_OWNER} 's {side}(?: side)?{_END}": plain,
        rf"to the {side} of {_OWNER} ('s {side}(?: side)?){_END}": "",
        rf"{half.format(side)}(?= or {half.format('left|right')} of\b)": plain,
        rf"(?<=\bor ){half.format(side)} of": plain,
        rf"^which [^,]*?({further}{_IN_PICTURE}) ,": f"{side}most",
    }


@cache
def idioms() -> list[tuple[re.Pattern[str], tuple[str, ...]]]:
    """In the order to apply them. A pattern matches a sentence's words, with one space between each two.

    The plain words replace its group, or all of it if it has none. They are never the more in number.
    """
    above, below = (
        _upright("higher", "lower", "up", "top", "above"),
        _upright("lower", "higher", "down", "bottom", "below"),
    )
    places = _PLACES | above | below | _sideways("left") | _sideways("right")
    rows = _VIEWPOINTS | places | _COUNTS | _DENIALS | _SIGHTINGS | _FIGURES
    return [(re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), listed(plain)) for pattern, plain in rows.items()]
