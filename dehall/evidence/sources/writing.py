"""The reader's view of what is said to be written."""

from dataclasses import replace

from dehall.evidence.case import Case, Observation, Source
from dehall.evidence.scale import logit
from dehall.images import flaw
from dehall.language.lexicon import is_word
from dehall.state import Evidence, Writing, Written
from dehall.writing import SURE
from dehall.writing.comparing import Comparison
from dehall.writing.examining import examine

_MOST_BOXES = 60


class Read(Source[Writing]):
    kind, name, tool, cost = "writing", "read", "reader", 0.5
    priors = {"read": 3.0, "nearly": 1.5, "other": -3.0, "absent": -3.0, "sureness": 0.3}

    def applies(self, case: Case[Writing]) -> bool:
        return case.look.reader is not None

    def observe(self, case: Case[Writing]) -> Observation | None:
        writing, look = case.element, case.look
        seen = examine(writing, look.read, look.size, is_word)
        if look.reader is None:
            return None
        if seen.outcome == "absent" and (fault := flaw(look.photo)):
            seen = replace(seen, outcome="unclear", note=f"the picture is {fault}")
        # A doubtful reading is reported as an answer, with its score, but never put in place of other words.
        found = (
            seen.found
            if not writing.text or seen.outcome in ("read", "nearly") or seen.sureness >= SURE
            else None
        )
        lines = [cell.line for cell in seen.cells]
        writing.read = [
            Written(text=each.text, score=round(each.sureness(), 3), box=each.box) for each in lines
        ]
        writing.boxes = (
            [each.box for each in lines[:_MOST_BOXES]] if found or seen.outcome != "absent" else []
        )
        if seen.outcome == "unclear" and writing.text:
            look.unchecked.append(f"Unchecked: “{writing.text}”, because {seen.note}.")
        score = round(seen.sureness, 3) if seen.found else None
        evidence = Evidence(tool="reader", score=score, boxes=writing.boxes, note=seen.note)
        return Observation(_features(seen), [evidence], found)


def _features(seen: Comparison) -> dict[str, float]:
    if seen.outcome == "unclear":
        return {}
    if seen.outcome == "absent":
        return {"absent": 1.0}
    sure = logit(seen.sureness, 0.99) - logit(SURE)
    return {seen.outcome: 1.0, "sureness": -sure if seen.outcome == "other" else sure}
