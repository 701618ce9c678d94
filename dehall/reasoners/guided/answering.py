"""Stage 6 for a small model: name the conflicts, then answer by the surest means that fits the question."""

from dataclasses import replace

from dehall import language
from dehall.evidence.conflicts import find_conflicts
from dehall.images import flaw
from dehall.language import Reading
from dehall.models.vlm import Vlm
from dehall.reasoners.guided import closed, colours, declining, located, posted, printed, risks, written
from dehall.reasoners.guided.asking import say
from dehall.reasoners.guided.knowledge import from_claims
from dehall.reasoners.guided.reading import needs_of, reading_of
from dehall.reasoners.protocol import Answer, Needs, Turn
from dehall.state import Conflict, SceneGraph, SceneObject

_DOUBTFUL = 0.5
_PLAIN_TO_SEE = 0.9
_NO_REPLY = "I cannot tell: the model gave no answer that the checks let stand."


def answer(vlm: Vlm, turn: Turn) -> Answer:
    reply = _answer(vlm, turn, reading_of(turn, turn.text))
    return reply if reply.text or reply.opening or reply.needs else Answer(_NO_REPLY)


def _answer(vlm: Vlm, turn: Turn, reading: Reading) -> Answer:
    if reply := posted.answer(vlm, turn, reading):
        return reply
    turn = posted.without_writing(turn)
    if reading.of_writing:
        if not _sourced(turn) and (reply := printed.answer(vlm, turn, reading)):
            return reply
        turn = printed.without_writing(turn)
    if not reading.analysed:
        return declining.unfit(turn.photo) or _unanalysed(vlm, turn)
    if declined := _declined(turn, reading_of(turn, turn.question)):
        return declined
    # The scene graph was made for the question as asked; a revised one needs its own.
    scene = turn.scene if turn.text == turn.question else turn.fetched or reading.scene
    if turn.can_look and scene is reading.scene and scene.elements:
        return Answer("", needs=replace(needs_of(reading), scene=scene))
    return _after_conflicts(vlm, turn, reading, scene)


def _unanalysed(vlm: Vlm, turn: Turn) -> Answer:
    text = say(vlm, turn, turn.text, sentences=2)
    if kind := risks.guessed(text):
        return declining.refusal(kind)
    return Answer(text, unchecked=["This answer is unchecked, because the question could not be analysed."])


def _sourced(turn: Turn) -> bool:
    return any(claim.verdict == "supported" for claim in turn.claims)


def _declined(turn: Turn, asked: Reading) -> Answer | None:
    """What comes before any conflict, since here not finding a thing does not show that it is absent."""
    things = asked.scene.objects and turn.scene.elements
    seen = bool(things) and all(
        (each.probability or 0) >= _PLAIN_TO_SEE and not each.negated for each in things
    )
    # A thing can be plain to see in a poor picture, as can a nut on a cake. Blur does not hide a colour.
    shown = seen and (asked.form in ("where", "colour") or (asked.form == "yes_no" and asked.complete))
    fault = flaw(turn.photo)
    if fault and not shown and not (fault == "too blurred" and colours.asks_which(asked)):
        return declining.unfit(turn.photo)
    kind = risks.risk(asked.stem)
    if kind and not _sourced(turn) and not shown and (kind in ("dose", "allergen") or not asked.options):
        return declining.refusal(kind)
    return None


def _after_conflicts(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph) -> Answer:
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
    elif _asks_why_it_is_so(as_asked, conflicts):
        reply = reply or written.description(vlm, turn, None)
    reply = reply or (Answer("") if missing else _reply(vlm, turn, reading, scene, opening=not refuses))
    if _repeats(reply.text, turn):
        reply = Answer("")
    doubts = [] if reply.text.startswith("I cannot tell") else _doubts(scene, reply)
    return replace(
        reply,
        opening=wrong,
        # The reply's confidence takes the question's premises as given.
        confidence=None if doubts else _confidence(turn, conflicts, scene, reply),
        scene=turn.scene.with_seen(scene).with_seen(reply.scene or SceneGraph()),
        unchecked=[*doubts, *reply.unchecked],
    )


def _reply(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph, opening: bool) -> Answer:
    if reading.unanswerable:
        return declining.cannot_tell(reading.unanswerable)
    if settled := from_claims(turn, reading, opening) or colours.without_colour(turn.photo, reading):
        return settled
    if not reading.complete and not flaw(turn.photo) and (blank := declining.unfit(turn.photo)):
        return blank
    if reading.form == "yes_no":
        return closed.yes_or_no(vlm, turn, reading, language.in_its_words(scene, turn.text), opening=opening)
    if reading.form == "count":
        return closed.how_many(vlm, turn, reading, scene)
    if reading.options:
        return closed.one_of(vlm, turn, reading, language.in_its_words(scene, turn.text))

    thing = _target(reading, scene)
    if thing and reading.form == "colour":
        return colours.colour_of(vlm, turn, scene, thing)
    if thing and thing.boxes and reading.form == "where":
        return located.where(turn, thing)
    if thing and thing.boxes and reading.form == "neighbour" and (near := located.next_to(turn, thing)):
        return near
    if reading.form == "describe":
        return written.description(vlm, turn, thing)
    return written.open_answer(vlm, turn, reading)


def _target(reading: Reading, scene: SceneGraph) -> SceneObject | None:
    return next((each for each in scene.objects if each.id == reading.target), None)


def _asks_why_it_is_so(asked: Reading, conflicts: list[Conflict]) -> bool:
    """What is not so has no reason, though a model will give one. What is so is of more use."""
    why = "why" in asked.stem.lower().split()
    return why and asked.form == "open" and any(each.kind != "object" or not each.found for each in conflicts)


def _repeats(text: str, turn: Turn) -> bool:
    """'The bus is white, not pink.' has already answered 'What colour is the pink bus?'."""
    return any(conflict.message.startswith(text.rstrip(".") + ",") for conflict in turn.conflicts)


def _doubts(scene: SceneGraph, reply: Answer) -> list[str]:
    """The premises that the checks lean against, though not enough to deny them."""
    restated = {reply.said.describe(each) for each in reply.said.elements} if reply.said else set()
    doubted = [
        each
        for each in scene.elements
        if each.role == "presumed" and not each.negated and each.verdict == "unknown"
        if each.probability is not None and each.probability < _DOUBTFUL
        if scene.describe(each) not in restated
    ]
    said = (language.sentence(scene, each) for each in doubted)
    return [f"I am not sure that {each[0].lower()}{each[1:]}" for each in said]


def _confidence(turn: Turn, conflicts: list[Conflict], scene: SceneGraph, reply: Answer) -> float | None:
    """That of the least sure part, among the conflicts and the reply. None if the reply was not measured."""
    if reply.text and reply.confidence is None:
        return None
    disputed = {conflict.element_id for conflict in conflicts}
    wrong = [each for each in (*turn.scene.elements, *scene.elements) if each.id in disputed]
    chances = [each.confidence for each in wrong if each.verdict == "contradicted"] + [reply.confidence]
    return min((round(chance, 3) for chance in chances if chance is not None), default=None)
