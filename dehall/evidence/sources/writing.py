"""The reader's view of what is said to be written."""

from dehall.evidence.case import Case, Observation, Source
from dehall.evidence.scale import logit
from dehall.images import flaw
from dehall.language.lexicon import is_word
from dehall.state import Evidence, Writing, Written
from dehall.writing import SURE
from dehall.writing.comparing import Comparison
from dehall.writing.examining import examine
from dehall.writing.lines import share_in

_MOST_BOXES = 60


class Read(Source[Writing]):
    kind, name, tool, cost = "writing", "read", "reader", 0.5
    priors = {"read": 3.0, "nearly": 1.5, "other": -3.0, "absent": -3.0, "sureness": 0.3, "answer": 3.0}

    def applies(self, case: Case[Writing]) -> bool:
        return case.look.reader is not None

    def observe(self, case: Case[Writing]) -> Observation | None:
        writing, look = case.element, case.look
        seen = examine(writing, look.read, look.size, is_word)
        if look.reader is None:
            return None
        seen = _within_competence(seen, case)
        # A doubtful reading is an answer, with its score, but it is never put in place of other words.
        instead = bool(writing.text) and seen.outcome not in ("read", "nearly")
        found = None if instead and seen.sureness < SURE else seen.found
        lines = [cell.line for cell in seen.cells] if found or seen.outcome != "absent" else []
        writing.read = [Written(text=e.text, score=round(e.sureness(), 3), box=e.box) for e in lines]
        writing.boxes = [each.box for each in lines[:_MOST_BOXES]]
        if seen.outcome == "unclear" and writing.text and writing.role != "asked":
            look.unchecked.append(f"Unchecked: “{writing.text}”, because {seen.note}.")
        score = round(seen.sureness, 3) if seen.found else None
        evidence = Evidence(tool="reader", score=score, boxes=writing.boxes, note=seen.note)
        return Observation(_features(seen, asked=not writing.text), [evidence], found)


def _within_competence(seen: Comparison, case: Case[Writing]) -> Comparison:
    if seen.outcome == "absent" and (fault := flaw(case.look.photo)):
        return Comparison("unclear", f"the picture is {fault}")
    bearers = [each.box for subject in case.subjects for each in subject.possible]
    if (
        bearers
        and seen.cells
        and not any(share_in(c.line.box, box) > 0.3 for c in seen.cells for box in bearers)
    ):
        if seen.outcome == "absent":
            return Comparison("absent", seen.note)
        return Comparison(
            "unclear", f"the writing that was read is not on the {case.subject.label}", seen.cells
        )
    return seen


def _features(seen: Comparison, asked: bool) -> dict[str, float]:
    if seen.outcome == "unclear":
        return {}
    if seen.outcome == "absent":
        return {"absent": 1.0}
    if asked:  # Finding given words is surer than picking the answer, so the two are weighed apart.
        return {"answer": 1.0}
    sure = logit(seen.sureness, 0.99) - logit(SURE)
    return {seen.outcome: 1.0, "sureness": -sure if seen.outcome == "other" else sure}
