"""Stage 6: check what a draft or a rewrite says. A disputed one is written once more."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dehall.graph.stage import Run, Update, tally
from dehall.language.sentences import sentences, splice
from dehall.reasoners import Answer
from dehall.reasoners.statements import disputed, repeats, uphold
from dehall.state import Clause, Element


def verify_draft(run: Run) -> Update:
    """Check what the draft says about the photo, or fetch what it needs."""
    reply = run.state.reply
    if reply is None:
        return {"summary": "no draft"}
    if reply.needs:
        update = run.fetch(reply.needs)
        return update | {"reply": None, "looks": run.state.looks + 1, "summary": _fetched(run, reply)}

    before = len(run.turn.unchecked)
    reply, _ = _checked(run, reply)
    # What could not be checked belongs to this draft.
    reply.unchecked = [*reply.unchecked, *run.turn.unchecked[before:]]
    del run.turn.unchecked[before:]
    summary = tally((each.verdict for each in _elements(reply)), "nothing new to check")
    if disputed(reply.said) and not run.state.rejected:
        return {"reply": None, "rejected": reply, "summary": f"{summary}; to be written again"}
    return {"reply": reply, "summary": summary}


def verify_rewrite(run: Run) -> Update:
    """Check what the corrected text brings in. It needs more than what it replaces: it must be supported."""
    state = run.state
    assert state.reply
    reply, known, before = state.reply, _words(state.text), len(run.turn.unchecked)

    def adds_words(each: Element) -> bool:
        said = " ".join(each.rest) if isinstance(each, Clause) else reply.text[slice(*each.span or (0, 0))]
        return not _words(said) <= known

    if reply.said:
        # Cutting one false part may leave another, so a sentence is probed again for the words left over.
        reply.said.clauses = [e for e in reply.said.clauses if adds_words(e) or (e.rest and e.belief is None)]
    reply, news = _checked(run, reply)
    del run.turn.unchecked[before:]  # The report is about the text as given.
    # Once words are only dropped, a doubt may be no more than what a pronoun now refers to.
    unsure = [each for each in news if each.verdict == "unknown"]
    doubts = [each for each in unsure if adds_words(each) or not (state.rejected or each.kind == "clause")]
    faults = [each for each in news if each.verdict == "contradicted"] + doubts
    summary = tally((each.verdict for each in news), "nothing new to check")
    if faults and not state.rejected:
        rejected = replace(reply, said=reply.said and reply.said.around({each.id for each in faults}))
        return {"reply": None, "rejected": rejected, "summary": f"{summary}; to be written again"}
    return {"reply": reply, "corrected_text": without(reply.text, faults), "summary": summary}


def without(text: str, elements: Sequence[Element]) -> str:
    """The text less the sentences in which these elements start."""
    starts = [each.span[0] if each.span else 0 for each in elements]
    faulty = [span for span in sentences(text) if any(span[0] <= start < span[1] for start in starts)]
    return splice(text, [(span, "") for span in faulty])


def _checked(run: Run, reply: Answer) -> tuple[Answer, list[Element]]:
    """The draft with verdicts on all that it says, and those elements that had none before."""
    if reply.said is None:
        return reply, []
    turn, said = run.turn, reply.said
    check = run.verifier.glance if reply.quick else run.verifier.verify
    earlier = repeats(said, turn.scene, turn.fetched, turn.rejected.said if turn.rejected else None)
    if new := {each.id for each in said.elements} - earlier.keys():
        said = said.updated(check(said.around(new)).elements)
    for each in said.elements:
        if each.id in earlier:
            uphold(each, earlier[each.id])
    given = repeats(said, turn.scene) if turn.rejected else earlier
    return replace(reply, said=said), [each for each in said.elements if each.id not in given]


def _fetched(run: Run, reply: Answer) -> str:
    turn, needs = run.turn, reply.needs
    parts = (
        [tally((each.verdict for each in turn.fetched.elements), "")] if needs.scene and turn.fetched else []
    )
    if needs.survey:
        parts.append(f"found {', '.join(each.label for each in turn.survey or ()) or 'nothing for certain'}")
    return "; ".join(filter(None, parts)) or "looked for boxes"


def _elements(reply: Answer) -> list[Element]:
    return reply.said.elements if reply.said else []


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
