"""Before stage 1: decode the photo once, and forget the last turn."""

from dehall import limits
from dehall.graph.edits import basis
from dehall.graph.stage import Run, Update, photos
from dehall.reasoners import Reconsiders
from dehall.state import Exchange, SceneGraph
from dehall.state.graph_state import State

_GIVEN = {"image", "history", "question", "text"}


def intake(run: Run) -> Update:
    """Take in a photo and a question."""
    question = limits.checked_text(run.state.question, "question", limits.QUESTION_CHARACTERS)
    return _fresh_turn(run) | {
        "question": question,
        "revised_question": question,
        "basis": basis(question, question, SceneGraph()),
        "text": "",
        "history": _recent(run.state.history),
    }


def intake_text(run: Run) -> Update:
    """Take in a photo and a text to check."""
    text = limits.checked_text(run.state.text, "text", limits.TEXT_CHARACTERS)
    return _fresh_turn(run) | {"text": text}


def _fresh_turn(run: Run) -> Update:
    photo = run.load()
    photos.put(photo.digest, photo)
    wanted = "always" if run.kit.thorough else "in doubt"
    return State(image="").model_dump(exclude=_GIVEN) | {
        "unchecked": photo.unseen,
        "looks_again": wanted if isinstance(run.kit.reasoner, Reconsiders) else "never",
        "photo_id": photo.digest,
        "image_size": (photo.width, photo.height),
        "summary": f"{photo.width} × {photo.height} pixels",
    }


def _recent(history: list[Exchange]) -> list[Exchange]:
    """As much as a follow-up can refer to. The rest would only cost the time to read it."""
    latest = history[-limits.EXCHANGES_REMEMBERED :]
    return [Exchange(**{name: text[: limits.QUESTION_CHARACTERS] for name, text in each}) for each in latest]
