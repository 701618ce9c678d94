"""Stage 1: the partial scene graph that the question or text needs."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

from dehall import limits
from dehall.errors import LimitError
from dehall.graph.caveats import unread_notes
from dehall.graph.draft import NO_DRAFT
from dehall.graph.edits import basis
from dehall.graph.stage import Run, Update, listed
from dehall.reasoners import Perception, Turn

_ahead = ThreadPoolExecutor(1, "dehall-warming")


def perceive(run: Run) -> Update:
    """Find what the question presumes and asks about."""
    # After an edit this runs again, and nothing that was found for the old question holds.
    old = run.turn
    run.turn = turn = Turn(old.photo, old.text, old.text, old.usage, old.history, can_look=old.can_look)
    turn.unchecked = list(old.photo.unseen)
    with _warming(run):
        seen = run.kit.reasoner.perceive(turn)
    return of_question(run, seen)


def perceive_text(run: Run) -> Update:
    """Find what the text states."""
    with _warming(run):
        seen = run.kit.reasoner.read(run.turn)
    return of_text(run, seen)


def of_question(run: Run, seen: Perception) -> Update:
    question = seen.question or run.turn.text
    return {
        **NO_DRAFT,
        **_update(seen),
        "perceived": question,
        "revised_question": question,
        "basis": basis(run.state.question, question, seen.scene),
        "conflicts": [],
        "history": [],
        "survey": None,
        "draft": seen.draft,
        "needs_knowledge": seen.needs_knowledge or bool(seen.claims),
    }


def of_text(run: Run, seen: Perception) -> Update:
    if not seen.needs.scene:  # Otherwise this reading is not the last.
        run.turn.unchecked += unread_notes(run.turn.text, seen.unread)
    return _update(seen) | {"unread": seen.unread}


@contextmanager
def _warming(run: Run) -> Iterator[None]:
    """While a hosted model writes, the detector encodes the photo. A fault will show when it is asked."""
    prepare = getattr(run.kit.detector, "prepare", None)
    wanted = run.kit.settings.hosted and "verify_scene" in run.stages
    work = _ahead.submit(prepare, [run.photo]) if prepare and wanted else None
    yield
    if work and not work.cancel():
        wait([work])


def _update(seen: Perception) -> Update:
    if (size := len(seen.scene.elements)) > limits.SCENE_ELEMENTS:
        raise LimitError(f"There are {size:,} things to check; the limit is {limits.SCENE_ELEMENTS:,}.")
    return {
        "scene_graph": seen.scene,
        "claims": seen.claims,
        "needs": seen.needs,
        "points": seen.points,
        "summary": listed(seen.scene) or "nothing to look for",
    }
