"""Why an answer was given, as one would say it: what was looked for, what was found, and by which tool."""

import re
from collections import defaultdict
from itertools import takewhile

from dehall.images.captions import percent
from dehall.language import counted, number_word, spelled, with_article
from dehall.language.wording import capitalised
from dehall.state import Attribute, Box, Claim, Clause, Count, Element, Evidence, SceneGraph, SceneObject
from dehall.state.report import Findings
from dehall.views import phrases

_TOLD = 4
_TOOLS = {
    "detector": "the object detector",
    "finder": "a search by name",
    "matcher": "the vision model",
    "reader": "the text reader",
    "model": "the chat model",
}
_UNSCORED = {
    "geometry": "I measured where things are",
    "pixels": "I measured the pixels",
    "edit": "someone set this by hand",
}


def grounds(report: Findings) -> str:
    """One paragraph. What was asked comes first, and the things that it rests on last."""
    scene = report.scene_graph
    details: dict[str, list[Attribute]] = defaultdict(list)
    for attribute in scene.attributes:
        details[attribute.object_id].append(attribute)
    titled: dict[str, Element] = {}
    for element in sorted(
        filter(_adds, scene.elements), key=lambda e: (_is_plainly_there(e), e.role == "seen")
    ):
        titled.setdefault(phrases.title(scene, element, details), element)
    elements = list(titled.items())
    told = [_of_element(scene, each, title, report.image_size[0]) for title, each in elements[:_TOLD]]
    told += map(_of_claim, report.claims[:_TOLD])
    if (more := len(elements[_TOLD:]) + len(report.claims[_TOLD:])) > 0:
        told.append(f"The report has {number_word(more)} more.")
    return " ".join(told) or "None of my checks applied here, so that rests on the model's word alone."


def glimpse(thing: SceneObject) -> Evidence | None:
    """A look that did see a thing which, on balance, was judged absent."""
    return next((each for each in _own(thing) if (each.score or 0) >= 0.5), None)


def _own(thing: SceneObject) -> list[Evidence]:
    """The evidence for what was found in a thing's place follows its own."""
    instead = f" {thing.found} " if thing.found else None
    return list(takewhile(lambda each: not (instead and instead in f" {each.note} "), thing.evidence))


def _adds(element: Element) -> bool:
    """What no tool looked at, such as the number of a thing that is not there, is no ground."""
    looked_at = element.evidence or element.probability is not None
    return bool(looked_at) and not (isinstance(element, Clause) and element.parts and not element.rest)


def _is_plainly_there(element: Element) -> bool:
    return isinstance(element, SceneObject) and element.verdict == "supported" and not element.negated


def _of_element(scene: SceneGraph, element: Element, title: str, width: int) -> str:
    evidence, after = element.evidence, ""
    sure = f" ({percent(element.confidence)} sure)" if element.confidence else ""
    if isinstance(element, SceneObject):
        thing = with_article(spelled(element.label))
        if element.verdict == "unknown":
            opening = f"I could not settle whether there is {thing}"
        elif (element.verdict == "supported") != element.negated:
            opening = f"I found {thing}{_place(element.boxes, width)}{sure}"
        else:
            opening, evidence = f"I looked for {thing} and found none{sure}", _own(element)
            after = f"What I did find is {with_article(element.found)}." if element.found else ""
            if seen := glimpse(element):
                opening = f"Most of my looks found no {spelled(element.label)}"
                after = f"One did show what may be {thing}{_place(seen.boxes, width)}."
    elif isinstance(element, Count) and (number := element.found or "").isdecimal():
        roughly = "am unsure, but count" if element.verdict == "unknown" else "count"
        opening = f"I {roughly} {counted(int(number), scene.object(element.object_id).label)}{sure}"
    elif element.verdict == "unknown":
        opening = f"I could not settle {'' if title.startswith(('how ', 'what ')) else 'whether '}{title}"
    elif element.kind == "writing":
        opening = ", ".join(filter(None, [f"I checked {title}", phrases.outcome(element)]))
    else:
        opening = f"I {'confirmed' if element.verdict == 'supported' else 'ruled out'} that {title}{sure}"
        after = f"What I found instead: {element.found}." if element.found else ""
    reasons = ", and ".join(_reasons(evidence, counting=isinstance(element, Count)))
    said = f"{opening}: {reasons}." if reasons else f"{opening}."
    return " ".join(filter(None, [said, after, phrases.disagreement(element)]))


def _reasons(evidence: list[Evidence], counting: bool) -> list[str]:
    """Each tool once, by its best look."""
    reasons = []
    for tool in dict.fromkeys(each.tool for each in evidence):
        looks, name = [each for each in evidence if each.tool == tool], _TOOLS.get(tool, f"the {tool}")
        scores = [each.score for each in looks if each.score is not None]
        if counting and (own := re.search(r"count, (\d+)", looks[-1].note)):
            reasons.append(f"{name} counted {number_word(int(own[1]))}")
        elif counting and not scores:
            reasons.append(f"{name} boxed {number_word(len(looks[-1].boxes))}")
        elif not scores:
            reasons.append(_UNSCORED.get(tool, f"{name} looked"))
        elif max(scores) < 0.005:
            reasons.append(f"{name} saw no sign of it")
        else:
            best, times = percent(max(scores)), number_word(len(scores))
            doubted = scores[1:] and max(scores) < 0.5
            reasons.append(f"{name} gave it " + (f"at most {best} in {times} looks" if doubted else best))
    return reasons


def _place(boxes: list[Box], width: int) -> str:
    if len(boxes) != 1 or not width:
        return ""
    left, _, right, _ = boxes[0]
    return (" on the left", " in the middle", " on the right")[min(3 * (left + right) // (2 * width), 2)]


def _of_claim(claim: Claim) -> str:
    said = f"“{claim.text.rstrip('.')}”"
    if claim.verdict == "unknown" or not claim.evidence:
        return f"No source settled {said}."
    source = claim.evidence[0]
    name = capitalised(" ".join(filter(None, [source.title or "a source", source.url and f"({source.url})"])))
    return f"{name} {'supports' if claim.verdict == 'supported' else 'contradicts'} {said}."
