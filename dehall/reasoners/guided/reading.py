"""What a question was read as. Each wording is parsed once, and its reading kept in the state."""

from pydantic import TypeAdapter

from dehall.language import Reading
from dehall.reasoners.guided import printed
from dehall.reasoners.protocol import Needs, Turn

_STORED = TypeAdapter(Reading)


def reading_of(turn: Turn, question: str) -> Reading:
    if question not in turn.readings:
        reading = printed.read_question(question, turn.photo)
        turn.readings[question] = _STORED.dump_python(reading, mode="json")
    return _STORED.validate_python(turn.readings[question])


def needs_of(reading: Reading) -> Needs:
    """What answering takes besides verdicts: boxes to place a thing by, or a name for 'this animal'."""
    if reading.target and reading.of_writing == "read_out":
        return Needs(locate=[reading.target])
    if reading.target and reading.form in ("where", "neighbour"):
        return Needs(locate=[reading.target], survey=True)
    return Needs(survey=reading.needs_knowledge and not reading.unanswerable)
