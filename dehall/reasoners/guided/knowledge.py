"""Questions that need outside knowledge: the model's answer becomes a claim, and stands only if that does."""

import re

from dehall import language
from dehall.language import Reading
from dehall.models.vlm import Vlm
from dehall.reasoners.guided.asking import best_option, lettered, number_first, say
from dehall.reasoners.guided.reading import reading_of
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Claim


def induce_claims(vlm: Vlm, turn: Turn) -> list[Claim]:
    reading = reading_of(turn, turn.text)
    if not reading.needs_knowledge or reading.unanswerable:
        return []
    # A search cannot see the photo, so "this animal" has to be named.
    question = reading.stem
    for thing in (turn.survey or [])[:1]:
        question = language.name_subject(question, thing.label)
    if reading.form == "yes_no":
        reply = "yes"
    elif reading.options:
        reply = reading.options[best_option(vlm, turn, reading.stem, reading.options)]
        if reading.form == "either":
            # "Does it eat meat or grass?" is claimed as a yes to "Does it eat meat?".
            options, chosen = [re.escape(each) for each in reading.options.values()], reply
            narrowed, named = re.subn(rf"\b{options[0]}\b.*\b{options[-1]}\b", lambda _: chosen, question)
            if named and language.read_question(narrowed).form == "yes_no":
                question, reply = narrowed, "yes"
    else:
        reply = say(vlm, turn, reading.stem)
    return [Claim(id="k1", text=language.statement_of(question, reply))] if reply else []


def from_claims(vlm: Vlm, turn: Turn, reading: Reading, opening: bool) -> Answer | None:
    """The answer that the sources give, or None if they leave it to the model."""
    for claim in turn.claims:
        if claim.verdict == "contradicted":
            denial = "The sources contradict the model's answer."
            if reading.form == "yes_no":
                denial = "No." if opening else f"The sources contradict this: “{claim.text}”"
            return Answer(f"{denial} {_cite(claim)}".strip(), claim.confidence)
    if any(claim.verdict == "unknown" and claim.status == "judged" for claim in turn.claims):
        turn.unchecked.append("The sources found do not settle this, so it is unchecked.")
    if not turn.claims or any(claim.verdict != "supported" for claim in turn.claims):
        return None
    claim = turn.claims[0]
    text = claim.text
    if reading.form == "choice":
        key = best_option(vlm, turn, reading.stem, reading.options)
        text = lettered(key, reading.options[key])
    elif reading.form == "count":
        text = number_first(text, reading.stem)
    elif reading.form == "yes_no" and opening:
        text = f"Yes. {text}"
    return Answer(text, claim.confidence)


def _cite(claim: Claim) -> str:
    if not claim.evidence:
        return ""
    source = claim.evidence[0]
    return f"{f'“{source.title}”' if source.title else 'One source'} says: “{source.text}”"
