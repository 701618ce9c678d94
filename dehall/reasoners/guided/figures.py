"""Other questions about writing: worked out from its figures, or put to the model with the reading."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PIL import ImageColor

from dehall.images import Photo
from dehall.language import Reading, join_words
from dehall.language.lexicon import is_word
from dehall.language.words import table
from dehall.language.writing.pieces import Pieces
from dehall.language.writing.sums import WORKED_OUT, work_out
from dehall.language.writing.wording import quoted
from dehall.models.vlm import BRIEFLY, Vlm
from dehall.reasoners.guided import declining, risks
from dehall.reasoners.guided.asking import best_option, lettered, own_odds
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Box, Writing
from dehall.writing import Line, Page
from dehall.writing.comparing import compare
from dehall.writing.matching import words_of
from dehall.writing.tables import Point, points_of

_MOST_TEXT = 700
_ITS_OWN = "The model drew this from the writing, and nothing checked its reasoning."
_SHADES = table("""
    #2a74d8: blue; #7db4ec: light_blue; #12294a: dark_blue navy navy_blue; #181818: dark black; #c8382c: red;
    #7a2830: dark_red; #4a9a4a: green; #b0b0b0: gray grey; #dcb030: yellow; #e8842c: orange; #7c4c9c: purple;
    #e070a0: pink; #8c5630: brown
""")


def is_worked_out(question: str) -> bool:
    return bool(WORKED_OUT.search(question.lower()))


def worked_out(turn: Turn, reading: Reading, writing: Writing) -> Answer | None:
    points = [] if reading.options else points_of(page_of(writing))
    if worked := work_out(reading.stem, points, partial(_in_colour, turn.photo)):
        return Answer(
            worked, unchecked=["These figures were read, but nothing checked that they are the ones meant."]
        )
    return None


def by_the_model(vlm: Vlm, turn: Turn, reading: Reading, writing: Writing) -> Answer | None:
    """The model gets the reading and a closer view. None if it makes up a dose, a date or a price."""
    page = page_of(writing)
    question = f"Text in the image:\n{_transcript(page)[:_MOST_TEXT]}\n\n{reading.stem}"
    if reading.options:
        key = best_option(vlm, turn, question, reading.options, "tiles")
        return Answer(lettered(key, reading.options[key]), unchecked=[_ITS_OWN])
    if reading.form == "yes_no":
        if risks.risk(reading.stem):
            return None
        text = "Yes." if own_odds(vlm, turn, question, "tiles") > 0 else "No."
        return Answer(" ".join([text, *_bearing_on(reading.stem, page)]), unchecked=[_ITS_OWN])
    text = vlm.write(turn.photo, question + BRIEFLY, turn.usage, box="tiles", limit=32, sentences=1)
    if not (text := " ".join(text.removeprefix("Answer:").split()).rstrip(".")):
        return None
    unwritten = _unwritten(text, page)
    if unwritten and (risks.guessed(text) or risks.risk(reading.stem)):
        return None
    if any(_is_made_up(each, reading, page) for each in unwritten):
        return declining.cannot_tell("I can read no such figure in the picture")
    notes = (
        [f"I did not find {join_words([quoted(each) for each in unwritten])} in the picture."]
        if unwritten
        else []
    )
    return Answer(f"{text}.", unchecked=[*notes, _ITS_OWN])


def page_of(writing: Writing) -> Page:
    return Page(Line(each.text, each.score, each.box) for each in writing.read)


def _transcript(page: Page) -> str:
    """The reading. A chart's figures come first, each with its names, which their order would not show."""
    points = points_of(page)
    if not points or all(
        any(each.name in row and each.text in row for row in page.text.splitlines()) for each in points
    ):
        return page.text
    return "\n".join([*(f"{each.name} {each.series}: {each.text}" for each in points), page.text])


def _unwritten(text: str, page: Page) -> list[str]:
    """The figures, quotations and names of a reply that the picture does not have."""
    pieces = Pieces(text)
    said = [text[slice(*pieces.quotes.get(span, span))] for span in pieces.within(0, len(text))]
    # A reply of a few words is a quotation without its marks.
    said = said or [text] * (len(text.split()) < 5)
    found = (compare(Writing(id="w", text=each), page, is_word).outcome for each in said)
    return [each for each, outcome in zip(said, found, strict=True) if outcome not in ("read", "nearly")]


def _is_made_up(unwritten: str, reading: Reading, page: Page) -> bool:
    """Whether it is a figure that comes neither from counting the lines nor from the printed figures."""
    if not any(map(str.isdecimal, unwritten)):
        return False
    counted = reading.form == "count" and unwritten.isdecimal() and int(unwritten) <= len(page.cells)
    return not counted and not (is_worked_out(reading.stem) and any(cell.values for cell in page.cells))


def _bearing_on(question: str, page: Page) -> list[str]:
    """The one line that shares a word with the question, for the user to judge by."""
    words = {word for word in words_of(question) if len(word) > 3} - {"they", "this", "that", "there", "does"}
    lines = [row for row in page.text.splitlines() if words & set(words_of(row))]
    return [f"It says {quoted(lines[0])}."] if len(lines) == 1 else []


def _in_colour(photo: Photo, colour: str, points: Sequence[Point]) -> list[Point]:
    """The points whose bars are nearest to this colour."""
    wanted = ImageColor.getrgb(_SHADES.get(colour) or _SHADES[colour.split()[-1]])
    marks = {each: mark for each in points if (mark := _mark(photo, each.box)) is not None}
    if not marks:
        return []
    nearest = min(marks.values(), key=lambda mark: np.abs(mark - wanted).sum())
    if np.abs(nearest - wanted).sum() > 170:
        return []
    return [each for each, mark in marks.items() if np.abs(mark - nearest).sum() < 45]


def _mark(photo: Photo, box: Box) -> np.ndarray | None:
    """The colour of the bar that a figure is printed on, over or after."""
    left, top, right, bottom = box
    size, x, y = bottom - top, (left + right) // 2, (top + bottom) // 2
    ground = np.median(np.asarray(photo.pixels.resize((32, 32), 0)).reshape(-1, 3), axis=0)
    for patch in (box, (x - 3, bottom + 2, x + 3, bottom + size), (left - size, y - 2, left - 2, y + 2)):
        pixels = np.asarray(photo.crop(patch)).reshape(-1, 3)
        marked = pixels[np.abs(pixels - ground).sum(axis=1) > 60]
        if len(marked) > len(pixels) * (0.6 if patch is box else 0.3):
            return np.median(marked, axis=0)
    return None
