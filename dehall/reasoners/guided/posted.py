"""Questions that sound like ones about the world, but whose answer is on a sign or menu in the picture."""

import re
from dataclasses import replace

from dehall import language
from dehall.language import Reading
from dehall.language.lexicon import is_word
from dehall.language.writing.wording import quoted
from dehall.language.writing.words import LISTS, any_of
from dehall.models.vlm import Vlm
from dehall.reasoners.guided import declining, figures, risks
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Writing
from dehall.writing import Page
from dehall.writing.comparing import compare

_ON_OFFER = re.compile(
    rf"(?:(?:do they|do you|does (?:it|th(?:e|is) (?:place|shop|store|restaurant|cafe|bar|{any_of(LISTS)}))) "
    r"(?:have|sell|serve|offer|do|list|include)|can (?:i|we|you|one) (?:get|order|buy)"
    rf"|(?:is|are) there(?=.* on the {any_of(LISTS)})) (?:(?:an?|any|some|the) )?"
    rf"(?P<thing>[a-z' -]+?)(?: here| there| on the {any_of(LISTS)})?\W*",
    re.I,
)
_KIND = re.compile(r"^(?:what|which) (?!(?:is|are|was|were|do|does|did)\b)\w+", re.I)
_MEANING = re.compile(r"what(?:'s| is) an? ", re.I)
_HOW_MANY = re.compile(
    rf"how many (?:different |kinds of |types of )?(?P<thing>[a-z]+) (?:are|does) .*\b{any_of(LISTS)}.*", re.I
)
_A_PRICE_LIST = 3
_WHOLE = "posted"
_BY_THE_WORDS = "This goes by the printed words alone."


def to_read(reading: Reading) -> list[Writing]:
    """All the writing, if the question names something that could be printed, and no writing is asked for."""
    stem = reading.stem
    # 'What do cats eat?' is about no place or thing in particular, and must not wait for the reader.
    named = re.search(r" (?:[A-Z][a-z]|the )", stem) or not all(map(is_word, _topic(reading)))
    possible = _ON_OFFER.fullmatch(stem) or (named and reading.form != "yes_no" and len(_topic(reading)) > 1)
    if reading.of_writing or reading.scene.writings or risks.risk(stem) or not possible:
        return []
    return [Writing(id=_WHOLE, text="", role="asked")]


def is_posted(turn: Turn, reading: Reading) -> bool:
    """Whether the picture's writing speaks to the question, so that nothing need be looked up."""
    whole = _whole(turn)
    return bool(whole and (on_offer(reading, whole) or _covers(whole, reading)))


def answer(vlm: Vlm, turn: Turn, reading: Reading) -> Answer | None:
    if not (whole := _whole(turn)):
        return None
    if (offered := on_offer(reading, whole)) or not _covers(whole, reading):
        return offered
    # The model's reply counts only if it is printed, and says more than the question did.
    reply = figures.by_the_model(vlm, turn, reading, whole)
    if reply and set() < _lemmas(reply.text) - _topic(reading) <= _lemmas(whole.found or ""):
        return reply
    rows = (whole.found or "").splitlines()
    named = [at for at, row in enumerate(rows) if _lemmas(row) & _topic(reading)]
    return Answer(
        f"It says {quoted(chr(10).join(rows[named[0] : named[-1] + 2]))}.", unchecked=[_BY_THE_WORDS]
    )


def without_writing(turn: Turn) -> Turn:
    others = [each for each in turn.scene.writings if each.id != _WHOLE]
    return replace(turn, scene=turn.scene.model_copy(update={"writings": others}))


def on_offer(reading: Reading, whole: Writing) -> Answer | None:
    """'Do they have a veggie burger?' is answered by the row that names one."""
    if not (asked := _ON_OFFER.fullmatch(reading.stem)):
        return None
    page, thing = figures.page_of(whole), asked["thing"]
    names = dict.fromkeys([thing, language.singular(thing), language.plural(thing)])
    seen = [compare(Writing(id="w", text=name), page, is_word) for name in names]
    if found := next((each for each in seen if each.outcome == "read"), None):
        rows = [row for row in page.rows if set(row) & set(found.cells)]
        said = quoted("\n".join(" ".join(cell.text for cell in row) for row in rows))
        return Answer(f"Yes, it says {said}.", unchecked=[_BY_THE_WORDS])
    if _lists_prices(page):
        return declining.cannot_tell(f"I did not find {quoted(thing)} among what is listed")
    return None


def counted(reading: Reading, whole: Writing) -> Answer | None:
    """'How many pizzas are on the menu?' counts the rows that name one and have a price."""
    if not (asked := _HOW_MANY.fullmatch(reading.stem)):
        return None
    name = re.compile(rf"{re.escape(language.singular(asked['thing'].lower()))}(?:e?s)?\b", re.I)
    page = figures.page_of(whole)
    priced = (row for row in page.rows if any(value.is_price for cell in row for value in cell.values))
    if not (rows := [cell.text for row in priced for cell in row if name.search(cell.text)]):
        return None
    return Answer(f"{len(rows)}. It says {quoted(chr(10).join(rows))}.", unchecked=[_BY_THE_WORDS])


def _whole(turn: Turn) -> Writing | None:
    read = (each for each in turn.scene.writings if each.id == _WHOLE and each.found)
    return None if turn.conflicts else next(read, None)


def _covers(whole: Writing, reading: Reading) -> bool:
    topic = _topic(reading)
    rows = (whole.found or "").splitlines()
    printed = {lemma for row in rows for lemma in _lemmas(row)}
    return (
        reading.form != "yes_no" and len(topic) > 1 and topic < printed and not _MEANING.match(reading.stem)
    )


def _topic(reading: Reading) -> set[str]:
    """The question's words, without the kind of thing that it asks for."""
    return _lemmas(_KIND.sub("", reading.stem))


def _lists_prices(page: Page) -> bool:
    return sum(value.is_price for cell in page.cells for value in cell.values) >= _A_PRICE_LIST


def _lemmas(text: str) -> set[str]:
    return {lemma for lemma, _ in language.content_words(text.lower())}
