"""What a question was read as. Each wording is parsed once, and its reading kept in the state."""

import re
from dataclasses import replace

from pydantic import TypeAdapter

from dehall import language
from dehall.language import Reading
from dehall.reasoners.guided import posted, printed, risks
from dehall.reasoners.protocol import Needs, Turn
from dehall.state import SceneGraph
from dehall.state.scene import owners

_STORED = TypeAdapter(Reading)
_WORLDLY = -0.5
"""In log-odds. A needless search costs less than an answer from the model's memory."""
_ASKS_ITS_NAME = re.compile(
    r"\bwhat(?:(?:'s| is) the (?:name|brand|make) of (?:this|that)(?: \w+)?| (?:this|that)(?: \w+)? is)"
    r"(?:,? please)?\W*$",
    re.I,
)
"""A search starts from the name, so it cannot give it."""
_WHY_NOW = re.compile(r"\bwhy (?:is|are)", re.I)
_YES_OR_NO = re.compile(
    r"(?:am|is|are|was|were|do|does|did|can|could|should|will|would|ha(?:s|ve))\b"
    r"(?!.*\b(?:wh(?:at|ich|o|ere|y)|how|tell|explain)\b)",
    re.I,
)


def reading_of(turn: Turn, question: str) -> Reading:
    if question not in turn.readings:
        reading = _routed(printed.read_question(question, turn.photo), question)
        turn.readings[question] = _STORED.dump_python(reading, mode="json")
    return _STORED.validate_python(turn.readings[question])


def needs_of(reading: Reading) -> Needs:
    """What answering takes besides verdicts: boxes to place a thing by."""
    if reading.target and reading.of_writing == "read_out":
        return Needs(locate=[reading.target])
    if reading.target and reading.form in ("where", "neighbour"):
        return Needs(locate=[reading.target], survey=True)
    return Needs()


def _routed(reading: Reading, question: str) -> Reading:
    """If the question is about the world, nothing that it asks is to be looked for in the picture."""
    # No source can say what is in this food or how much of this medicine is safe for this person.
    personal = risks.risk(reading.stem) in ("allergen", "dose", "identity")
    if (
        not reading.analysed
        or personal
        or reading.in_print
        or reading.of_writing not in ("", "value", "about")
    ):
        return reading
    if _ASKS_ITS_NAME.search(reading.stem) or language.odds_of_knowledge(reading) <= _WORLDLY:
        return reading
    form = reading.form if reading.form in ("yes_no", "count", "choice", "either") else "open"
    return replace(
        reading,
        scene=_premises(reading, question),
        form="yes_no" if form == "open" and _YES_OR_NO.match(reading.stem) else form,
        target=None,
        complete=False,
        any_of=False,
        rest=[],
        needs_knowledge=True,
        unanswerable=None,
    )


def _premises(reading: Reading, question: str) -> SceneGraph:
    """What it presumes. 'Does this cat live in the wild?' presumes a cat, and no more."""
    scene, pointer = reading.scene, language.find_pointer(question)
    things = [each for each in scene.objects if each.role == "presumed"]
    if pointer and not _WHY_NOW.search(question):
        things = [each for each in things if each.label == pointer.noun and not pointer.general]
    kept = {each.id for each in things}
    details = [*scene.attributes, *scene.relations, *(each for each in scene.counts if not each.among)]
    return SceneGraph.of(
        [
            *(each.model_copy(update={"other_than": sorted(kept & {*each.other_than})}) for each in things),
            *(each for each in details if each.role == "presumed" and kept >= {*owners(each)}),
            *scene.writings,
            *posted.to_read(reading),
        ]
    )
