"""Mend a text's faulty sentences with a chat model, and tell what the new wording brings in."""

from collections import defaultdict
from typing import Any

from dehall.language.sentences import splice
from dehall.reasoners.prompted.coverage import stems, uncovered
from dehall.reasoners.prompted.judging import claim_finding
from dehall.reasoners.prompted.replies import Corrected, expect_numbers
from dehall.reasoners.prompted.scenes import statement
from dehall.reasoners.prompted.texts import Text
from dehall.reasoners.protocol import Answer
from dehall.state import (
    Attribute,
    Claim,
    Clause,
    Count,
    Element,
    Relation,
    SceneGraph,
    SceneObject,
    Span,
    Writing,
)
from dehall.state.scene import links

_REPLACED = {SceneObject: "label", Attribute: "value", Relation: "predicate", Count: "value", Writing: "text"}


def correct(text: Text) -> Answer:
    """A sentence that the model itself found false has its mending ready, which spares a call."""
    turn = text.turn
    faults: dict[int, list[Element | Claim]] = defaultdict(list)
    checked: list[Element | Claim] = [*turn.scene.elements, *turn.claims]
    for each in checked:
        if each.verdict == "contradicted" and each.span:
            faults[text.number(each.span)].append(each)
    rewrites = {
        number: fix
        for number, own in faults.items()
        if (fix := text.view(number).fix) is not None and fix != text.words(number)
        if not turn.rejected and all(map(_disbelieved, own))
    }
    rewrites |= text.in_batches(sorted(faults.keys() - rewrites), lambda each: _rewrite(text, each, faults))

    mended = splice(turn.text, [(text.spans[number], words) for number, words in rewrites.items()])
    said: list[Element] = []
    grown = 0
    for number, words in sorted(rewrites.items()):
        start, end = text.spans[number]
        if words:  # A sentence that went took a gap with it, so this one may lie a little earlier.
            at = max(mended.rfind(words, 0, start + grown + len(words)), 0)
            said += _brought_in(text, number, words, (at, at + len(words)), faults[number])
        grown += len(words) - (end - start)
    return Answer(mended, said=SceneGraph.of(said))


def _disbelieved(fault: Element | Claim) -> bool:
    return isinstance(fault, Element) and fault.belief is not None and (fault.belief < 0.5) != fault.negated


def _rewrite(
    text: Text, numbers: list[int], faults: dict[int, list[Element | Claim]]
) -> list[tuple[int, str]]:
    def accept(reply: Corrected) -> list[tuple[int, str]]:
        expect_numbers([each.number for each in reply.sentences], numbers, "sentence")
        for each in reply.sentences:
            if each.text == text.words(each.number):
                raise ValueError(f"sentence {each.number} is unchanged, so it is still false")
        return [(each.number, each.text) for each in reply.sentences]

    def told(number: int) -> list[Any]:
        own = [each for each in faults[number] if not (isinstance(each, Clause) and each.parts)] or faults[
            number
        ]
        return [
            claim_finding(each) if isinstance(each, Claim) else statement(turn.scene, each) for each in own
        ]

    turn = text.turn
    listed = [
        {"number": n, "text": text.words(n), "before": text.before(n), "faults": told(n)} for n in numbers
    ]
    data = {"sentences": listed, "rejected": bool(turn.rejected)}
    return text.chat.ask("correct", data, Corrected, accept, turn.usage, turn.photo)


def _brought_in(
    text: Text, number: int, words: str, span: Span, faults: list[Element | Claim]
) -> list[Element]:
    """The replacements that the new sentence uses and, for any other new word, the sentence as a whole.

    They carry no belief: the model proposed them, so it is for the tools to bear them out.
    """
    scene, new = text.turn.scene, stems([words])
    sources = [each.evidence[0].text for each in faults if isinstance(each, Claim) and each.evidence]
    known = stems([text.words(number), *sources])
    used = [e for e in faults if isinstance(e, Element) and e.found and not uncovered(e.found, new)]
    swapped = [each for fault in used if (each := _swapped(fault))]
    known |= stems(each.found or "" for each in used if _swapped(each))
    around = scene.around({each.id for each in swapped}).updated(swapped)
    replaced = {each.id for each in swapped}
    needed = {owner for each in swapped for owner in links(each)}
    needed |= {owner for each in around.elements if each.id in needed for owner in links(each)}
    said = [
        each.model_copy(update={"span": span}) for each in around.elements if each.id in replaced | needed
    ]
    rest = [words[slice(*each)] for each in uncovered(words, known)]
    # A matcher agrees with almost any number or quotation. Those are for the reader.
    of_writing = any(isinstance(each, Writing) for each in faults)
    printed = [each for each in rest if of_writing or any(map(str.isdigit, each))]
    said += [
        Writing(id=f"s{number}new{at}", role="stated", span=span, text=each)
        for at, each in enumerate(printed)
    ]
    if rest := [each for each in rest if each not in printed]:
        said.append(Clause(id=f"s{number}new", role="stated", span=span, text=words, rest=rest))
    return said


def _swapped(fault: Element) -> Element | None:
    """The element as it is with what was found instead."""
    found = fault.found or ""
    if type(fault) not in _REPLACED or fault.negated or (fault.kind == "count" and not found.isdecimal()):
        return None
    value = int(found) if fault.kind == "count" else found
    return fault.model_copy(update={_REPLACED[type(fault)]: value, "belief": None, "found": None})
