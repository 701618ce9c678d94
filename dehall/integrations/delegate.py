"""A question that another model asks about the photo in its conversation."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from dehall.api import Checker
from dehall.chat import Reply, respond
from dehall.chat.relay import relay
from dehall.errors import ModelError

DESCRIPTION = (
    "Answers one short question about the photo in the conversation, checked against the photo itself. "
    "It already has the photo: pass only the question. Among several photos, name one, as in 'photo 2'. "
    "Trust it over your own impression, and tell the user if it says that the question presumed wrongly."
)


def delegate(checker: Checker, messages: Sequence[AnyMessage], question: str) -> Reply:
    """A failure that is this question's alone is told to the model that asked, and does not end its run."""
    try:
        return relay(lambda on_stage: respond(checker, messages, question=question, on_stage=on_stage))
    except ModelError as error:
        return Reply(f"The photo could not be checked. {error}")
