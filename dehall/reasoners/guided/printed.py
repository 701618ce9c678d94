"""Questions about writing. The reading answers them where it can, word for word."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dehall import language
from dehall.images import Photo
from dehall.images.printed import is_mostly_print
from dehall.language import Reading
from dehall.language.writing.questions import asking, with_writing
from dehall.language.writing.wording import quoted, what_is_written
from dehall.models.vlm import Vlm
from dehall.reasoners.guided import declining, figures, posted, risks
from dehall.reasoners.protocol import Answer, Needs, Turn
from dehall.state import SceneGraph, Writing, Written
from dehall.writing import Line, Page
from dehall.writing.comparing import SEVERAL
from dehall.writing.fields import ANY, FIELDS, field_of
from dehall.writing.hours import DAYS, opening_on
from dehall.writing.lines import share_in

_DOUBTFUL = 0.85
_A_WORD, _A_FEW_WORDS = 4, 12
_TOO_SMALL = "the writing is too small or blurred to read"
_OF_ANYTHING = FIELDS["time"], FIELDS["title"], FIELDS["weight"]
_DIRECTIONS = re.compile(
    r"\b(?:take|dos(?:e|age)|daily|(?:a|per) day|every \d|hours|exceed|directions)\b", re.I
)
_DENYING = re.compile(r"\b(?:no|non|not|free|without|may|traces?|facility|0 ?m?g)\b", re.I)


def read_question(question: str, photo: Photo) -> Reading:
    """The grammar's reading, with what the question needs of the picture's writing."""
    plain, on_page = language.read_question(question), is_mostly_print(photo)
    reading = with_writing(question, plain, on_page=on_page)
    kind = risks.risk(plain.stem)
    if reading.of_writing in ("read_out", "whether") or not plain.analysed:
        return reading
    if kind in ("allergen", "dose"):
        return asking(plain, "mention", keep=kind == "allergen" and not on_page)
    return asking(plain, "about") if kind in ("date", "price") and not reading.of_writing else reading


def answer(vlm: Vlm, turn: Turn, reading: Reading) -> Answer | None:
    """None if the picture has no writing that bears on the question."""
    scene = turn.scene if turn.text == turn.question else turn.fetched or reading.scene
    if turn.can_look and scene is reading.scene:
        return Answer("", needs=Needs(scene))
    if not scene.writings or any(conflict.kind != "writing" for conflict in turn.conflicts):
        return None
    if scene.writings[0].evidence:
        reply = _reply(vlm, turn, reading, scene)
    else:
        needed = reading.of_writing in ("read_out", "any", "whether")
        reply = declining.cannot_tell("the reader of writing is off, or failed") if needed else None
    wrong = " ".join(conflict.message for conflict in turn.conflicts) if turn.text != turn.question else ""
    return reply and replace(reply, opening=wrong, scene=turn.scene.with_seen(scene))


def without_writing(turn: Turn) -> Turn:
    """For a question that the writing turned out not to bear on."""
    return replace(turn, scene=turn.scene.model_copy(update={"writings": []}))


def _reply(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph) -> Answer | None:
    whole = scene.writings[-1]
    if reading.of_writing in ("value", "about") and (hours := _opening(reading, whole)):
        return hours
    match reading.of_writing:
        case "read_out":
            return _read_out(turn, scene, reading.sought)
        case "any" | "whether":
            return _whether(turn, scene)
        case "mention":
            return _mention(whole, reading.stem)
        case "value" if reply := _looked_up(turn, reading, scene):
            return reply
    if len(whole.found or "") < (_A_FEW_WORDS if scene.objects else _A_WORD):
        return None
    listed = posted.on_offer(reading, whole) or posted.counted(reading, whole)
    return (
        listed or figures.worked_out(turn, reading, whole) or figures.by_the_model(vlm, turn, reading, whole)
    )


def _looked_up(turn: Turn, reading: Reading, scene: SceneGraph) -> Answer | None:
    """The value under the label, unless the question is better worked out from a chart's figures."""
    writing = scene.writings[0]
    named = field_of(writing.label) is not ANY
    if not named and (figures.is_worked_out(reading.stem) or (writing.found and not _is_clear(writing))):
        if worked := figures.worked_out(turn, reading, scene.writings[-1]):
            return worked
        if figures.is_worked_out(reading.stem):
            return None
    if not writing.found:
        return _not_shown(turn, writing) if _must_be_printed(writing.label) else None
    reply = _value(writing, counted=reading.form == "count")
    # In a scene, the largest name need not be the laptop's, nor a printed time the clock's.
    if not reading.in_print and (scene.objects or field_of(writing.label) in _OF_ANYTHING):
        note = (
            f"That is written in the picture, but nothing checked that it is the {writing.label} in question."
        )
        return replace(reply, confidence=None, unchecked=[*reply.unchecked, note])
    return reply


def _read_out(turn: Turn, scene: SceneGraph, place: str) -> Answer:
    writing, thing = scene.writings[0], next(iter(scene.objects), None)
    if thing and thing.verdict == "contradicted":
        other = f" Elsewhere it says {quoted(writing.found)}." if writing.found else ""
        return Answer(f"There is no {thing.label} in the picture.{other}", thing.confidence)
    if not writing.found:
        if writing.verdict == "contradicted":
            sought = f"{place} or other writing" if place and not thing else "writing"
            return declining.cannot_tell(f"there is no {sought} that I can find")
        return declining.unfit(turn.photo) or declining.cannot_tell(_TOO_SMALL)
    lines, notes = writing.read, []
    if place:
        on_it = [
            line for line in lines if thing and any(share_in(line.box, box) > 0.5 for box in thing.boxes)
        ]
        if thing and thing.boxes and not on_it:
            return Answer(
                f"I cannot tell: I can read nothing on the {place}. Elsewhere it says "
                f"{quoted(writing.found)}."
            )
        notes = [] if on_it else [f"I could not tell which of this, if any, belongs to the {place}."]
        lines = on_it or lines
    legible = [line for line in lines if line.text in writing.found]
    text = (
        writing.found
        if lines is writing.read
        else Page(Line(each.text, 1, each.box) for each in legible).text
    )
    if any(len(line.text) > 3 for line in lines if line not in legible):
        notes.append("Some of the writing is too small or blurred to read.")
    return _resting_on(legible, f"It says {quoted(text)}.", None if notes else writing.probability, notes)


def _value(writing: Writing, counted: bool) -> Answer:
    found, printed = writing.found or "", " ".join(line.text for line in writing.read)
    if field_of(writing.label).holds == "name" and len(printed) == len(found):
        text = f"The name that stands out is {quoted(found)}."
    elif counted:
        text = f"{found}. It says {quoted(printed)}."
    else:
        verb = language.be(writing.label.partition(" of ")[0])
        where = "" if printed == found else f" It says {quoted(printed)}."
        text = f"The {writing.label} {verb} {found.rstrip('.')}.{where}"
    notes = []
    if (writing.evidence[-1].score or 0) < _DOUBTFUL:
        notes.append(f"I am not sure of {quoted(found)}, which may be misread.")
    if not _is_clear(writing):
        notes.append("More than one value has this label, so it may be another.")
    return Answer(text, None if notes else writing.probability, unchecked=notes)


def _is_clear(writing: Writing) -> bool:
    return writing.evidence[-1].note != SEVERAL


def _not_shown(turn: Turn, writing: Writing) -> Answer:
    near = f" The nearest is {quoted(' '.join(line.text for line in writing.read))}." if writing.read else ""
    reply = declining.unfit(turn.photo) or declining.cannot_tell(
        f"I can read no {writing.label} in the picture"
    )
    return replace(reply, text=reply.text + near)


def _must_be_printed(label: str) -> bool:
    """Whether no look at the picture, and no sum of its figures, could stand in for reading it."""
    known = field_of(label.partition(" of ")[0])
    return known.holds in ("date", "dose", "pattern", "price") and not known.final


def _whether(turn: Turn, scene: SceneGraph) -> Answer:
    writing = scene.writings[0]
    doubted = [each for each in scene.elements if each is not writing and each.verdict != "supported"]
    if absent := [each for each in doubted if each.kind == "object" and each.verdict == "contradicted"]:
        return Answer(f"No, there is no {scene.describe(absent[0])} in the picture.", absent[0].confidence)
    if writing.verdict == "unknown":
        return declining.cannot_tell(writing.evidence[-1].note)
    said = what_is_written(
        writing if writing.text or not writing.found else writing.model_copy(update={"text": writing.found})
    )
    yes = (writing.verdict == "supported") != writing.negated
    notes = [f"The checks could not confirm the {scene.describe(each)}." for each in doubted if yes]
    opening = said if said.startswith("I ") else said[0].lower() + said[1:]
    return Answer(
        f"{'Yes' if yes else 'No'}, {opening}", None if notes else writing.confidence, unchecked=notes
    )


def _mention(writing: Writing, question: str) -> Answer | None:
    """Quote what bears on an allergen or a dose. That a label does not name one shows nothing."""
    if risks.risk(question) == "dose":
        if not (lines := [line.text for line in writing.read if _DIRECTIONS.search(line.text)]):
            return None
        note = "That may be only part of the directions. Check the label, or ask a pharmacist."
        return Answer(f"It says {quoted(chr(10).join(lines))}.", unchecked=[note])
    named = risks.allergens(question)
    stems = "|".join(word.removesuffix("s") for word in named)
    # 'Hazelnuts' are nuts, and 'nutrition' is not.
    sought = re.compile(rf"(?:{stems})s?\b" if named else r"\bcontains?\b|\ballerg", re.I)
    if not (lines := [line.text for line in writing.read if sought.search(line.text)]):
        return None
    said = quoted("\n".join(lines))
    note = "This goes by the printed words alone. Check the whole list of ingredients."
    if any(map(_DENYING.search, lines)) or not named:
        return Answer(f"It says {said}.", unchecked=[note])
    return Answer(
        f"It seems to contain {language.join_words(named, 'or')}: it says {said}.", unchecked=[note]
    )


def _opening(reading: Reading, writing: Writing) -> Answer | None:
    """'Are they open on Sunday?', 'When does it close on Saturday?', 'What are the opening hours?'"""
    words, page = reading.stem.lower(), figures.page_of(writing)
    if not re.search(r"\b(?:open|opening|closed?|hours)\b", words):
        return None
    asked = re.search(rf"(?:\b(open|closed) )?(?:on )?({'|'.join(DAYS)})s?\W*$", words)
    found = [each for day in ([asked[2]] if asked else DAYS) if (each := opening_on(day, page))]
    if not found:
        return None
    rows = "\n".join(dict.fromkeys(row for _, row in found))
    text, notes = f"It says {quoted(rows)}.", []
    if reading.form == "yes_no" and asked and asked[1]:
        text = f"{'Yes' if found[0][0] == (asked[1] == 'open') else 'No'}, it says {quoted(rows)}."
    elif reading.form == "yes_no":
        notes = ["I did not work out what that means for the time that you ask about."]
    return _resting_on([line for line in writing.read if line.text in rows], text, writing.probability, notes)


def _resting_on(lines: Sequence[Written], text: str, confidence: float | None, notes: list[str]) -> Answer:
    if doubtful := [quoted(line.text) for line in lines if line.score < _DOUBTFUL]:
        named = language.join_words(doubtful) if len(doubtful) < 6 else f"{len(doubtful)} of the lines"
        notes = [f"I am not sure of {named}, which may be misread.", *notes]
    return Answer(text, None if notes else confidence, unchecked=notes)
