"""Stage 6 with a chat model: keep the draft if the evidence agrees, else ask again and check that answer."""

from dehall.language import read_question
from dehall.reasoners.prompted.chat import Chat
from dehall.reasoners.prompted.judging import claim_finding
from dehall.reasoners.prompted.replies import Answered
from dehall.reasoners.prompted.scenes import build_scene, findings
from dehall.reasoners.protocol import Answer, Turn
from dehall.reasoners.statements import holds
from dehall.state import Element, SceneGraph
from dehall.state.scene import owners


def answer(chat: Chat, turn: Turn) -> Answer:
    if turn.draft and _draft_stands(turn):
        seen = [element for element in turn.scene.elements if element.role == "seen"]
        return Answer(turn.draft, _confidence(turn, seen))

    rejected = turn.rejected or Answer("")
    reply, said = _ask(chat, turn, turn.scene.with_seen(rejected.said or SceneGraph()), rejected.text)
    conflicts = " ".join(each.message for each in turn.conflicts)
    return Answer(
        reply.answer,
        _confidence(turn, [], rests_on_more=bool(said.elements)),
        caveat=reply.caveat if turn.unchecked and reply.caveat else None,
        opening=conflicts and (reply.correction or conflicts),
        said=said,
    )


def _draft_stands(turn: Turn) -> bool:
    if turn.conflicts:
        return False
    if any(claim.verdict == "contradicted" for claim in turn.claims):
        return False
    if turn.unchecked and not read_question(turn.text).analysed:
        return False  # What went unchecked is written in English, and needs translating.
    return all(_as_believed(element) for element in turn.scene.elements)


def _as_believed(element: Element) -> bool:
    """Whether the evidence leaves the model's view of it standing. It has no view of what a user added."""
    if element.belief is None:
        return False
    believed = element.role == "seen" or (element.belief > 0.5) != element.negated
    return holds(element) in (believed, None)


def _ask(chat: Chat, turn: Turn, scene: SceneGraph, rejected: str) -> tuple[Answered, SceneGraph]:
    data = {
        "question": turn.text,
        "conflicts": [conflict.message for conflict in turn.conflicts],
        "facts": findings(scene),
        "claims": [claim_finding(claim) for claim in turn.claims],
        "unchecked": list(dict.fromkeys(turn.unchecked)),
        "rejected": rejected,
    }

    def accept(reply: Answered) -> tuple[Answered, SceneGraph]:
        return reply, build_scene(reply, "seen", reply.answer)

    return chat.ask("answer", data, Answered, accept, turn.usage, turn.photo)


def _confidence(turn: Turn, stated: list[Element], rests_on_more: bool = False) -> float | None:
    """An answer is as sure as the weakest thing that it rests on, and unmeasured if any of them is."""
    in_conflict = {conflict.element_id for conflict in turn.conflicts}
    absent = {thing.id for thing in turn.scene.objects if holds(thing) == thing.negated}
    decided = [
        each
        for each in turn.scene.elements
        if (each.role == "asked" or each.id in in_conflict) and absent.isdisjoint(owners(each))
    ]
    chances = [each.probability for each in stated]
    chances += [None if (p := each.probability) is None else max(p, 1 - p) for each in decided]
    chances += [None if claim.verdict == "unknown" else claim.confidence for claim in turn.claims]
    chances += [1.0] if rests_on_more else []
    measured = [chance for chance in chances if chance is not None]
    return min(measured) if measured and len(measured) == len(chances) else None
