"""Stage 6 for a small model: name the conflicts, then answer by the surest means that fits the question."""

from dataclasses import replace

from dehall import language
from dehall.evidence.blank import is_blank
from dehall.evidence.conflicts import find_conflicts
from dehall.language import Reading
from dehall.models.vlm import Vlm
from dehall.reasoners.guided import closed, located, written
from dehall.reasoners.guided.asking import say
from dehall.reasoners.guided.knowledge import from_claims
from dehall.reasoners.guided.reading import needs_of, reading_of
from dehall.reasoners.protocol import Answer, Needs, Turn
from dehall.state import SceneGraph

_DOUBTFUL = 0.35
_BLANK = "I cannot tell: the picture is blank or only noise."
_NO_REPLY = "I cannot tell from the picture."


def answer(vlm: Vlm, turn: Turn) -> Answer:
    reading = reading_of(turn, turn.text)
    if not reading.analysed:
        if is_blank(turn.photo):
            return Answer(_BLANK)
        turn.unchecked.append("This answer is unchecked, because the question could not be analysed.")
        return Answer(say(vlm, turn, turn.text, sentences=2) or _NO_REPLY)

    # The scene graph was made for the question as asked; a revised one needs its own.
    scene = turn.scene if turn.text == turn.question else turn.fetched or reading.scene
    if turn.can_look and scene is reading.scene and scene.elements:
        return Answer("", needs=replace(needs_of(reading), scene=scene))
    # The question may still name an absent thing: its revision was declined, or nothing fits.
    missing = [each for each in find_conflicts(scene, turn.text) if each.kind == "object"]
    if not turn.conflicts and turn.text == turn.question:
        missing = []  # Questions are not being validated.
    conflicts = [*turn.conflicts, *missing]
    wrong = " ".join(dict.fromkeys(conflict.message for conflict in conflicts))
    absent = any(conflict.kind == "object" for conflict in conflicts)
    as_asked = reading_of(turn, turn.question)
    refuses = absent and as_asked.form == "yes_no"
    if refuses:
        wrong = f"No, {wrong[0].lower()}{wrong[1:]}"

    reply = None
    if conflicts and as_asked.form == "choice" and (missing or reading.form != "choice"):
        reply = closed.despite_conflict(vlm, turn, as_asked)
    if missing or (absent and not scene.objects):
        if not reply and turn.survey is None and turn.can_look:
            return Answer("", needs=Needs(survey=True))
        reply = reply or located.what_is_there(turn)
    reply = reply or (Answer("") if missing else _reply(vlm, turn, reading, scene, opening=not refuses))
    doubts = [
        f"I am not sure that there is {language.with_article(language.spelled(thing.label))}."
        for thing in scene.objects
        if thing.role == "presumed" and not thing.negated and thing.verdict == "unknown"
        if thing.probability is not None and thing.probability < _DOUBTFUL
    ]
    said = "" if _repeats(reply.text, turn) else reply.text
    closed_form = reading.form in ("yes_no", "count", "choice")
    before, after = ([wrong], [said, *doubts]) if closed_form else ([wrong, *doubts], [said])
    opening, text = (" ".join(filter(None, each)) for each in (before, after))
    # The reply's confidence takes the question's premises as given.
    confidence = _confidence(turn, None if doubts else reply.confidence)
    seen = turn.scene.with_seen(scene).with_seen(reply.scene or SceneGraph())
    text = text or ("" if opening else _NO_REPLY)
    return replace(reply, text=text, confidence=confidence, scene=seen, opening=opening)


def _reply(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph, opening: bool) -> Answer:
    if reading.unanswerable:
        return Answer(f"I cannot tell: {reading.unanswerable}.")
    if settled := from_claims(vlm, turn, reading, opening):
        return settled
    if is_blank(turn.photo) and not reading.complete:
        return Answer(_BLANK)
    if reading.form == "yes_no":
        return closed.yes_or_no(vlm, turn, reading, language.in_its_words(scene, turn.text), opening=opening)
    if reading.form == "count":
        return closed.how_many(vlm, turn, reading, scene)
    if reading.options:
        return closed.one_of(vlm, turn, reading, language.in_its_words(scene, turn.text))

    thing = next((each for each in scene.objects if each.id == reading.target), None)
    if thing and reading.form == "colour":
        return written.colour_of(vlm, turn, thing)
    if thing and thing.boxes and reading.form == "where":
        return located.where(turn, thing)
    if thing and thing.boxes and reading.form == "neighbour" and (near := located.next_to(turn, thing)):
        return near
    return written.written(vlm, turn, reading, thing)


def _repeats(text: str, turn: Turn) -> bool:
    """'The bus is white, not pink.' has already answered 'What colour is the pink bus?'."""
    return any(conflict.message.startswith(text.rstrip(".") + ",") for conflict in turn.conflicts)


def _confidence(turn: Turn, of_reply: float | None) -> float | None:
    """That of the least sure part, among the conflicts and the reply. None if the reply is unchecked."""
    if of_reply is None and turn.unchecked:
        return None
    disputed = {conflict.element_id for conflict in turn.conflicts}
    chances = [each.confidence for each in turn.scene.elements if each.id in disputed] + [of_reply]
    return min((round(chance, 3) for chance in chances if chance is not None), default=None)
