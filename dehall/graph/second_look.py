"""Where the tools and a chat model disagree, or the model is unsure, show it their evidence. It decides."""

from dehall.errors import ModelError
from dehall.graph import edits
from dehall.graph.caveats import unread_notes
from dehall.graph.perceive import of_question, of_text
from dehall.graph.stage import Run, Update
from dehall.reasoners import Reconsiders
from dehall.reasoners.statements import DECISIVE, boxes_of, dissent, is_moot, repeats
from dehall.state import Element, Evidence, SceneGraph
from dehall.state.graph_state import State

_UNSURE = 0.75


def is_due(state: State) -> bool:
    """A verdict or question that someone has edited is theirs, and is not put to the model again."""
    scene = state.scene_graph
    edited = edits.reworded(state) or edits.rebuilt(state) or edits.with_edited_verdicts(scene) != scene
    return state.looks_again != "never" and not edited and (state.points or bool(_doubted(scene, state)))


def second_look(run: Run) -> Update:
    """Show the model what the tools found, and check what it then says. It may hold its view."""
    turn, reasoner = run.turn, run.kit.reasoner
    assert isinstance(reasoner, Reconsiders)
    first, doubted = turn.scene, _doubted(turn.scene, run.state)
    about = ", ".join(first.describe(each) for each in doubted[:4]) or "a region that the model named"
    try:
        seen = reasoner.look_again(turn, doubted)
    except ModelError as error:
        turn.usage.tool_failures += 1
        turn.unchecked.append(f"A second look at {about} failed: {str(error).rstrip('.')}.")
        return {"summary": f"{about}: the call failed"}
    outdated = unread_notes(turn.text, turn.unread) if run.state.text else turn.unchecked
    turn.unchecked[:] = dict.fromkeys([*turn.photo.unseen, *(e for e in turn.unchecked if e not in outdated)])
    update = of_text(run, seen) if run.state.text else of_question(run, seen)

    kept = set(map(id, first.elements))
    again = seen.scene.around({each.id for each in seen.scene.elements if id(each) not in kept})
    earlier, changed = repeats(again, first), False
    for each in again.elements:
        was = earlier[each.id].belief if each.id in earlier else None
        held = was is not None and (was >= 0.5) == ((each.belief or 0) >= 0.5)
        changed |= not held
        note = "held its view" if held else "changed its view" if was is not None else "brought this in"
        each.evidence = [Evidence(tool="model", score=each.belief, note=f"{note} at a second look")]
    scene = seen.scene.updated(run.verifier.verify(again).elements)
    summary = f"{about}: the model {'changed' if changed else 'held'} its view"
    return update | {"scene_graph": scene, "summary": summary}


def _doubted(scene: SceneGraph, state: State) -> list[Element]:
    """The most disputed first."""
    believed = [each for each in scene.elements if each.belief is not None and not is_moot(scene, each)]
    doubted = [each for each in believed if state.looks_again == "always" or _is_doubted(scene, each)]
    return sorted(doubted, key=dissent, reverse=True)


def _is_doubted(scene: SceneGraph, element: Element) -> bool:
    belief = element.belief or 0
    if element.probability is not None and element.verdict != "unknown":
        fits = (element.verdict == "supported") != element.negated
        if fits != (belief >= 0.5) and dissent(element):
            return True  # Nothing goes against the model unseen.
    if not boxes_of(scene, element) and element.kind not in ("object", "writing"):
        return False  # There is nothing to show.
    return dissent(element) >= DECISIVE or (1 - _UNSURE < belief < _UNSURE and bool(boxes_of(scene, element)))
