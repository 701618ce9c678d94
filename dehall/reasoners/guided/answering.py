"""Stage 6 for a small model: name the conflicts, then answer by the surest means that fits the question."""

from dehall import language
from dehall.evidence.blank import is_blank
from dehall.language import Reading
from dehall.models.vlm import Vlm
from dehall.reasoners.guided import closed, located, written
from dehall.reasoners.guided.asking import say
from dehall.reasoners.guided.knowledge import from_claims
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import SceneGraph

_DOUBTFUL = 0.35


def answer(vlm: Vlm, turn: Turn) -> Answer:
    reading = language.read_question(turn.text)
    if not reading.analysed:
        turn.unchecked.append("This answer is unchecked, because the question could not be analysed.")
        return Answer(say(vlm, turn, turn.text, sentences=2))

    # The scene graph was made for the question as asked; a revised one needs its own.
    scene = turn.scene if turn.text == turn.question else turn.verify(reading.scene)
    wrong = " ".join(conflict.message for conflict in turn.conflicts)
    absent = any(conflict.kind == "object" for conflict in turn.conflicts)
    refuses = absent and language.read_question(turn.question).form == "yes_no"
    if refuses:
        wrong = f"No, {wrong[0].lower()}{wrong[1:]}"

    reply = None
    if absent and not any(thing.role == "presumed" for thing in scene.objects):
        reply = located.what_is_there(turn)
    reply = reply or _reply(vlm, turn, reading, scene, opening=not refuses)
    doubts = [
        f"I am not sure that there is {language.with_article(thing.label)}."
        for thing in scene.objects
        if thing.role == "presumed" and not thing.negated and thing.verdict == "unknown"
        if thing.probability is not None and thing.probability < _DOUBTFUL
    ]
    said = "" if _repeats(reply.text, turn) else reply.text
    closed_form = reading.form in ("yes_no", "count", "choice")
    text = " ".join(filter(None, [wrong, said, *doubts] if closed_form else [wrong, *doubts, said]))
    return Answer(
        text, _confidence(turn, reply), turn.scene.with_seen(scene).with_seen(reply.scene or SceneGraph())
    )


def _reply(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph, opening: bool) -> Answer:
    if reading.unanswerable:
        return Answer(f"I cannot tell: {reading.unanswerable}.")
    if settled := from_claims(turn, reading):
        return settled
    if is_blank(turn.photo) and not reading.complete:
        return Answer("I cannot tell: the picture is blank or only noise.")
    if reading.form == "yes_no":
        return closed.yes_or_no(vlm, turn, reading, scene, opening=opening)
    if reading.form == "count":
        return closed.how_many(vlm, turn, reading, scene)
    if reading.options:
        return closed.one_of(vlm, turn, reading, scene)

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


def _confidence(turn: Turn, reply: Answer) -> float | None:
    """After a conflict, that of the conflict; otherwise that of the reply."""
    disputed = {conflict.element_id for conflict in turn.conflicts}
    chances = [each.confidence for each in turn.scene.elements if each.id in disputed] or [reply.confidence]
    return min((round(chance, 3) for chance in chances if chance is not None), default=None)
