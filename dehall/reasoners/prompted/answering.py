"""Stage 6 with a chat model: keep its draft if the verdicts follow its view, and else ask again."""

import re

from dehall import language
from dehall.reasoners.prompted.chat import Chat
from dehall.reasoners.prompted.coverage import accounted, stems, uncovered
from dehall.reasoners.prompted.judging import claim_finding
from dehall.reasoners.prompted.replies import Answered
from dehall.reasoners.prompted.scenes import build_scene, findings
from dehall.reasoners.prompted.views import View
from dehall.reasoners.protocol import Answer, Turn
from dehall.reasoners.statements import believed, holds, is_moot, repeats, unconfirmed, uphold
from dehall.state import Element, SceneGraph, SceneObject, Span, Unread

_OWN_WORD = "only the model says so"
_YES_OR_NO = re.compile(r"\W*(?:(yes)|no)\b(?![ -]\w)", re.I)
_DECLINES = re.compile(r"\W*I (?:cannot|can['’]t) tell\b", re.I)
_OR = re.compile(r"\bor\b", re.I)
_LETTER = re.compile(r"\s*[A-Z][.)]")


def answer(chat: Chat, turn: Turn) -> Answer:
    view = View.of(turn, turn.question)
    if turn.draft and not turn.rejected and draft_stands(turn):
        seen = [each for each in turn.scene.elements if each.role == "seen"]
        return _accounted_for(turn, Answer(turn.draft), view, seen)

    def accept(reply: Answered) -> Answer:
        said = _with_the_unlisted(
            turn, build_scene(reply, "seen", reply.answer), reply.english or reply.answer
        )
        return _accounted_for(
            turn, Answer(reply.answer, said=said), View(sure=reply.sure, english=reply.english), []
        )

    rejected = turn.rejected or Answer("")
    data = {
        "question": turn.text,
        "conflicts": [conflict.message for conflict in turn.conflicts],
        "facts": findings(turn.scene.with_seen(rejected.said or SceneGraph())),
        "claims": [claim_finding(claim) for claim in turn.claims],
        "rejected": rejected.text,
    }
    return chat.ask("answer", data, Answered, accept, turn.usage, turn.photo)


def foresaw(turn: Turn) -> bool:
    """Whether the verdicts, the conflicts and the revised question are all as the model itself had them."""
    scene, view = turn.scene, View.of(turn, turn.question)
    elements = [each for each in scene.elements if not is_moot(scene, each)]
    doubted = any(each.role == "presumed" and not believed(each) for each in elements)
    # The model has no view of what a user added or edited.
    as_believed = all(each.belief is not None and holds(each) in (believed(each), None) for each in elements)
    return as_believed and doubted == bool(turn.conflicts) and (bool(view.revised) or not doubted)


def draft_stands(turn: Turn) -> bool:
    view = View.of(turn, turn.question)
    if turn.conflicts and turn.text != view.revised:
        return False
    if any(claim.verdict == "contradicted" for claim in turn.claims):
        return False
    return foresaw(turn) and not _wrongly_affirmed(turn, view.english or turn.draft or "")


def _asked(turn: Turn) -> list[Element]:
    return [each for each in turn.scene.elements if each.role == "asked" and not is_moot(turn.scene, each)]


def _wrongly_affirmed(turn: Turn, english: str) -> list[Element]:
    """The contradicted elements that an opening 'Yes' affirms. Of several options, one is enough."""
    opening, asked = _YES_OR_NO.match(english), _asked(turn)
    false = [each for each in asked if each.verdict == "contradicted"]
    one_will_do = _OR.search(turn.text) and len(false) < len(asked)
    return false if opening and opening[1] and not one_will_do else []


def _against_the_verdicts(turn: Turn, english: str) -> list[SceneObject]:
    """The things that the words affirm though they are not there, or deny though they are."""
    worded = language.read_text(english).scene
    earlier = repeats(worded, turn.scene, turn.rejected.said if turn.rejected else None)
    for thing in worded.objects:
        if thing.id in earlier:
            uphold(thing, earlier[thing.id])
    return [thing for thing in worded.objects if thing.verdict == "contradicted"]


def _with_the_unlisted(turn: Turn, said: SceneGraph, english: str) -> SceneGraph:
    """Add what the answer says against a verdict, whether or not the model lists it."""
    things = [
        SceneObject(id=f"worded{number}", label=each.label, role="seen", negated=each.negated, span=each.span)
        for number, each in enumerate(_against_the_verdicts(turn, english))
    ]
    affirmed = turn.scene.around({each.id for each in _wrongly_affirmed(turn, english)})
    return SceneGraph.of([*said.elements, *things]).with_seen(affirmed)


def _accounted_for(turn: Turn, reply: Answer, view: View, seen: list[Element]) -> Answer:
    """Give it its opening, its confidence and a list of its words that nothing checks."""
    english, scene = view.english or reply.text, turn.scene
    reply.opening = " ".join(each.message for each in turn.conflicts)
    if _DECLINES.match(english):
        return reply

    own = _own_words(turn, english, reply.said, translated=bool(view.english))
    if own and view.english:
        parts = language.join_words([f"“{english[slice(*span)]}”" for span in own])
        reply.unread = [Unread(span=(0, len(reply.text)), reason=f"only the model says {parts}")]
    else:
        reply.unread = [Unread(span=span, reason=_OWN_WORD) for span in own]

    in_conflict = {conflict.element_id for conflict in turn.conflicts}
    decided = [*_asked(turn), *(each for each in scene.elements if each.id in in_conflict)]
    chances = [each.probability for each in seen]
    chances += [None if (p := each.probability) is None else max(p, 1 - p) for each in decided]
    chances += [None if claim.verdict == "unknown" else claim.confidence for claim in turn.claims]
    measured = [chance for chance in chances if chance is not None]
    rests_on_something = measured or (reply.said and reply.said.elements)
    if rests_on_something and len(measured) == len(chances) and not turn.unchecked:
        reply.confidence = min([view.sure, *measured])
    reply.unchecked = unconfirmed(scene, [*decided, *seen])
    return reply


def _own_words(turn: Turn, english: str, said: SceneGraph | None, *, translated: bool) -> list[Span]:
    """The parts of an answer that no element or claim bears out."""
    # In place of a false claim, the model goes by its source.
    facts = [
        c.evidence[0].text if c.verdict == "contradicted" and c.evidence else c.text for c in turn.claims
    ]
    known = accounted(turn.scene) | accounted(said or SceneGraph()) | stems(facts)
    if any(holds(thing) == thing.negated for thing in turn.scene.objects):
        known.add("0")
    opening, letter = _YES_OR_NO.match(english), _LETTER.match(english)
    if opening and not _follows(turn, bool(opening[1]), known, translated=translated):
        return [(0, len(english))]
    if letter and not english[letter.end() :].strip():
        return [letter.span()]
    # An open question's words are the user's own. A yes, or a choice, puts its weight on them.
    if not (opening or letter or _OR.search(turn.text)):
        known |= _premises(turn.text)
    at_odds = [] if said else [each.span for each in _against_the_verdicts(turn, english) if each.span]
    return sorted([*uncovered(english, known, (letter.end() if letter else 0, len(english))), *at_odds])


def _premises(question: str) -> set[str]:
    """A number in an answer needs its own evidence, even if the question has it too."""
    return {stem for stem in stems([question]) if not stem[0].isdigit()}


def _follows(turn: Turn, yes: bool, known: set[str], *, translated: bool) -> bool:
    """Whether the verdicts or the claims give this yes or no."""
    if turn.claims:
        return True
    outcomes = [holds(each) for each in _asked(turn)]
    if not yes:
        return False in outcomes or bool(turn.conflicts)
    return True in outcomes and (translated or not uncovered(turn.text, known))
