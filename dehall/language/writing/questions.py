"""Tell whether a question is about writing, and what it wants read."""

import re
from dataclasses import replace

from dehall.language.meaning.layout import split_layout
from dehall.language.meaning.questions import read_question
from dehall.language.reading import OfWriting, Reading
from dehall.language.words import words as word_set
from dehall.language.writing.labels import is_bare, of_the, plain_label
from dehall.language.writing.texts import take_writings
from dehall.language.writing.words import CHARTS, COUNTED, LISTS, NUMBERED, PACKAGES, SHEETS, TEXTS, any_of
from dehall.state import Element, Role, SceneGraph, Writing
from dehall.writing.fields import ANY, FIELDS, field_of

_PICTURE = any_of({"picture", "photo", "photograph", "image", "pic", "scan"})
_THE = r"(?:(?:the|this|that|these|those|my|its|his|her|their|an?) )"
_BE = r"(?: is| was| are| were|'s|s)"
_POLITE = re.compile(
    r"^(?:(?:hi|hello|hey|ok|so|please|sorry),? )*(?:(?:can|could|would|will) you )?(?:please )?"
    r"(?:(?:tell|show|give) me |let me know |do you know |i (?:want|need|would like) to know )?"
    r"|(?:,? (?:please|for me|to me|aloud|out loud|exactly|here|again|thanks|thank you|"
    rf"(?:in|on|from) {_THE}{_PICTURE}))+$"
)
_READ_OUT = [
    re.compile(form)
    for form in (
        r"what (?:does|do|did) (?P<on>.+?) (?:say|read|spell)(?: (?:on|at) (?P<at>.+))?",
        r"what (?P<on>.+?) says",
        rf"what(?:{_BE} the)? numbers?(?: is| are)? (?:on|of) (?P<on>.+)|what number is (?P<at>{_THE}\w+)",
        rf"what{_BE} (?P<on>{_THE}(?:\w+ )?(?:{any_of(NUMBERED)}|license plate))(?:'s)? number",
        rf"what{_BE} the name of {_THE}(?P<on>street|road|station|town|place|building|book|boat|ship)",
        rf"what(?: {any_of(TEXTS - {'number', 'name', 'line'})})?{_BE}? "
        r"(?:written|printed|typed|inscribed|spelled)(?: (?:on|in|at) (?P<on>.+))?",
        rf"(?:what|which)(?:{_BE} (?:all )?the)? "
        rf"{any_of({'text', 'word', 'writing', 'letter', 'wording', 'message', 'inscription', 'slogan'})}"
        r"(?: (?:is|are|can|do|does|appears?)\b.*?)??(?: (?:on|in) (?P<on>.+))?",
        r"(?:read|transcribe|ocr|extract|copy|type)(?: out| me| off)?(?: all)?(?: of)?"
        r"(?: (?P<on>.+?))?(?: out)?",
        rf"what{_BE} (?:on|in) "
        rf"(?P<on>{_THE}{any_of({'menu', 'label', 'receipt', 'note', 'page', 'document', 'list'})})",
    )
]
_ANY_WRITING = re.compile(
    r"(?:is|are) there any ?(?:text|writing|words|thing written)|(?:is|are) there "
    r"(?:text|writing|words)|is anything written"
)
_NUTRIENTS = (
    "fat sugar salt sodium protein fibre fiber carb carbohydrate cholesterol caffeine potassium calcium iron"
)
_AMOUNTS = any_of({*_NUTRIENTS.split(), "tax", "change", "tip", "cash", "battery", "storage", *COUNTED})
_FIGURES = (
    any_of(
        """
        number code id password pin address price cost amount balance limit score value percentage percent
        rate version date time ingredient dose dosage author temperature username status discount
        destination
        """.split()
    )
    + f"|{_AMOUNTS}"
)
_ASKS = {
    r"(?:how much|what) (?:does|do|did|would|will) (?P<of>.+?) cost\b.*": "price",
    (
        r"how much (?:did|do|should|must) (?:i|we|they|he|she) (?:pay|owe|spend)\b.*|how much "
        r"(?:was|is) (?:paid|spent|due|owed)\b.*"
    ): "total",
    r"when (?:does|do|did|will) .+ (?:expire|go off|go bad|run out)": "expiry date",
    r"(?:has|have|is|are) .+ (?:expired|in date|out of date)": "expiry date",
    r"when (?:is|was) .+ due": "due date",
    (
        r"when (?:is|was|were) .+ (?:issued|dated|printed|bought|purchased)|what day .*\b"
        r"(?:receipt|invoice|bill|ticket)\b.*"
    ): "date",
    (
        r"(?:where|who) .*\b(?:receipt|invoice|bill|menu)(?: come)? (?:from|issued)|who issued .+|where "
        r"did i (?:shop|eat|buy .+)"
    ): "shop",
    r"who (?:makes|made|manufactures) .+": "brand",
    r"how strong (?:is|are) .+": "strength",
    r"how much does .+ weigh": "weight",
    r"what (?:medicine|medication|drug|product) (?:is|are) (?:this|that|it|these)": "product",
}
_LABELLED = [
    re.compile(form)
    for form in (
        rf"how much{_BE} (?P<label>.+)",
        rf"(?:what|who|when){_BE} (?P<label>.+)",
        r"how (?:much|many) (?P<label>.+?)(?: (?:is|are|was|were|does|do|did|in|per|comes?)\b.*)?",
        r"(?:what|which) (?P<label>.+?) (?:is|are|was|were|does|do|did)\b.*",
        r"(?:read|find|get) (?P<label>.+)|(?P<bare>.+)",
    )
]
_COUNTED = re.compile(
    r"how (?:many|much) (?P<label>\w+(?: \w+)?) (?:(?:is|are|was|were) \w+|did (?:i|we|they) \w+)"
)
_COMPARING = re.compile(r"\b(?:th[ae]n|above|below|over|under|between|bars?|lines?)\b(?!.*[\"”])")
_CHART = any_of(CHARTS - {"plot", "legend"})
_OF_DATA = re.compile(r"\b(?:bars?|lines?|values?|slices?|segments?|rows?|columns?|items?|\d+)\b")
_PAPERS = SHEETS - word_set("sign display screen poster banner logo tag card slide form bill note ticket ad")
_HOURS = (
    r"\b(?:open|closed?) (?:on \w+days?|at \d|until|today|tomorrow|\w+days?)|\bopening (?:hours|times)\b"
    r"|\b(?:when|what time) .*\b(?:open|close)$"
)
_ON_PAPER = re.compile(rf"\b{any_of(_PAPERS)}|{_HOURS}")
_OF_SHEET = re.compile(
    rf"\b(?:on|in|according to|from) {_THE}{any_of(SHEETS - {'display', 'sign', 'screen'})}|according to\b"
    rf"|{_THE}{any_of(SHEETS)} (?:\w+ )?"
    r"(?:means?|about|for|advertis\w+|warn\w*|indicat\w+|tell\w*|say\w*|list\w*|mention\w*)\b"
    rf"|{_HOURS}"
)
_LISTED = re.compile(rf"\bon {_THE}{any_of(LISTS)}|{_THE}{any_of(LISTS)} (?:ha(?:s|ve)|list|offer|includ)")
_MAY_BE_SEEN = (ANY, FIELDS["time"], FIELDS["brand"], FIELDS["title"], FIELDS["weight"], FIELDS["shop"])
"""Fields that a question may ask of things that bear no writing: a clock's time, a car's make."""


def with_writing(question: str, reading: Reading, *, on_page: bool = False) -> Reading:
    """The reading with what the question asks or presumes of writing.

    `on_page` says that the picture is mostly print, where any open question is about that.
    """
    if not reading.analysed:
        return reading
    proper = reading.stem.partition("?")[0].rpartition(". ")[2] if "?" in reading.stem else reading.stem
    words = _POLITE.sub("", " ".join(proper.lower().replace("’", "'").split()).rstrip(".! "))
    if _ANY_WRITING.fullmatch(words):
        return asking(reading, "any")
    label = "" if reading.options else _label(words, on_page)
    found = next(filter(None, (form.fullmatch(words) for form in _READ_OUT)), None)
    if found and (not label or label.endswith("number")) and not reading.options:
        return _reading_out(reading, found.groupdict().get("at") or found["on"] or "")
    writings, rest = take_writings(split_layout(question)[0], role="presumed", on_page=on_page)
    charted = bool(re.search(rf"\b{_CHART}", words))
    whether = reading.form == "yes_no" and len(writings) == 1 and not charted and not _COMPARING.search(words)
    if whether and (asked := _whether(reading, writings[0], rest)):
        return asked
    quotes = [each for each in writings if each.literal and not each.label and not charted and not label]
    if quotes and (not on_page or re.search('["“]', question)):
        others = read_question(rest)
        scene = SceneGraph.of([*others.scene.elements, *quotes])
        return replace(others, scene=scene, stem=reading.stem, options=reading.options, complete=False)
    # A printed word is not an object, so the nouns of a question about print are not looked for.
    printed = on_page or charted or bool(_ON_PAPER.search(words))
    if label:
        printed |= field_of(label).holds in ("date", "dose")
        seen = field_of(label) in _MAY_BE_SEEN and not re.fullmatch(rf"price.*|.*\b(?:{_AMOUNTS})", label)
        return replace(asking(reading, "value", label, keep=seen and not printed), in_print=printed)
    if on_page and not charted and (counted := _COUNTED.fullmatch(words)) and not _OF_DATA.search(words):
        return replace(asking(reading, "value", counted["label"], keep=True), in_print=True)
    if _LISTED.search(words):
        about = printed = True
    elif reading.complete:
        about = charted or (on_page and bool(_OF_DATA.search(words)))
    else:
        about = charted or on_page or bool(_OF_SHEET.search(words))
    pictorial = reading.form in ("describe", "where") or (reading.form == "colour" and not charted)
    if pictorial or not about:
        return reading
    return replace(asking(reading, "about", keep=not printed), in_print=printed)


def _label(words: str, on_page: bool) -> str:
    """What a question wants the printed value of."""
    for wording, name in _ASKS.items():
        if found := re.fullmatch(wording, words):
            thing = plain_label(found.groupdict().get("of") or "")
            return name if not thing or is_bare(thing) or thing in PACKAGES else of_the(name, thing)
    for at, form in enumerate(_LABELLED):
        if not (found := form.fullmatch(words)):
            continue
        label = plain_label(found[found.lastgroup or 0])
        if field_of(label) is not ANY:
            return label
        if at == 0:
            return "price" if is_bare(label) or label in PACKAGES else of_the("price", label)
        head = re.split(r" (?:of|for|in|on) ", label)[0]
        if re.fullmatch(rf"(?:\S+ ){{0,3}}(?:{_FIGURES})", head) and head != "number" and at < 4:
            counts = at == 2 and not re.fullmatch(rf"(?:\S+ )*{_AMOUNTS}", head)
            gadgets = head.startswith("tablet") and not re.search(rf"\b{any_of(PACKAGES)}|\bthis$", words)
            if on_page or not (counts or gadgets):
                return label
        elif (
            on_page
            and at == 1
            and not is_bare(label)
            and len(label.split()) < 5
            and not re.match(r"(?:written|printed|on|in|next|near|behind|under)\b|.*ing$", label)
        ):
            return label
    return ""


def _reading_out(reading: Reading, on: str) -> Reading:
    """If the writing is said to be on a thing, the thing is looked for, so that only its writing is read."""
    on = re.sub(rf"^{_THE}?{any_of(TEXTS)} (?:on|in|of|from) ", "", on)
    name = plain_label(on)
    anywhere = not name or re.fullmatch(
        rf"{_PICTURE}|everything|all|what .*|these|(?:all )?(?:the )?text", name
    )
    special = name in ("watermark", "caption", "subtitle", "subtitles")
    if anywhere or special or (is_bare(name) and len(name.split()) == 1):
        return replace(asking(reading, "read_out", role="presumed"), sought=name if special else "")
    things = _things(on)
    scene = SceneGraph.of([*things, Writing(id="w1", text="", role="presumed")])
    target = things[0].id if things else None
    return Reading(scene, stem=reading.stem, target=target, of_writing="read_out", sought=name)


def _things(phrase: str) -> list[Element]:
    elements = read_question(f"Where is {phrase}?").scene.elements
    return [each.model_copy(update={"role": "asked", "span": None}) for each in elements]


def _whether(reading: Reading, writing: Writing, rest: str) -> Reading | None:
    """'Does the sign say "STOP"?', 'Is the total 7.95?', 'Is there a bus that says "Victoria"?'"""
    asked = writing.model_copy(update={"role": "asked"})
    thing = re.fullmatch(
        r"\s*(?:(?:is|are|does|do)(?: there)? ((?:the|an?|this|that|his|her) [\w ']+?))?\s*\??\s*", rest, re.I
    )
    if not thing or not (writing.literal or writing.label):
        return None
    scene = SceneGraph.of([*(_things(thing[1]) if thing[1] else []), asked])
    return Reading(scene, form="yes_no", stem=reading.stem, of_writing="whether")


def asking(
    reading: Reading, how: OfWriting, label: str = "", *, keep: bool = False, role: Role = "asked"
) -> Reading:
    """The reading with the writing to look up and, last, all the writing. `keep` keeps its other elements."""
    labels = enumerate(dict.fromkeys([label, ""]), 1)
    writings = [Writing(id=f"w{number}", text="", label=each, role=role) for number, each in labels]
    if keep:
        scene = SceneGraph.of([*reading.scene.elements, *writings])
        return replace(reading, scene=scene, of_writing=how)
    options = reading.options if reading.form == "choice" else {}
    form = reading.form if reading.form in ("yes_no", "count", "choice") else "open"
    return Reading(
        SceneGraph(writings=writings), form=form, stem=reading.stem, options=options, of_writing=how
    )
