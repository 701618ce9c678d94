"""A short sentence of a checked text is also matched whole, as a second opinion on its doubtful elements."""

from bisect import bisect_right
from collections import defaultdict

from dehall import language
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale, logit, on_the_matchers_word
from dehall.language.sentences import sentences
from dehall.state import Element, Evidence, SceneGraph, SceneObject, Span
from dehall.state.scene import owners
from dehall.tools import Probe

_BLAMELESS = 0.75
_LONGEST = 100
"""In a longer sentence too much goes unanalysed to know what a poor match is due to."""


def check_sentences(text: str, scene: SceneGraph, bars: dict[str, float], look: Look, scale: Scale) -> None:
    """A poor match is blamed on the weakest element. A good one speaks for all that are in doubt."""
    doubted = _doubted(text, scene)
    closer = look.can_look_closer
    probes = [
        Probe(each, f'Is this statement about the image true? "{each}"')
        for span, elements in doubted.items()
        for each in (text[slice(*span)], _corrected(text, span, elements[0][1], scene))
    ]
    scores = look.match(probes, closer=closer) or []
    opinions: dict[tuple[str, str], list[tuple[float, Evidence]]] = defaultdict(list)
    for (span, elements), said, mended in zip(doubted.items(), scores[::2], scores[1::2], strict=False):
        weakest = elements[0][0]
        features = {
            "weakest": weakest,
            f"{look.matcher_family}.{'tiles' if closer else 'whole'}": logit(said),
            f"{look.matcher_family}.contrast": logit(said) - logit(mended),
        }
        shift = scale.odds("statement", features, text[slice(*span)]) - weakest
        note = f"the whole sentence, against its correction {mended:.2f}"
        evidence = Evidence(tool="matcher", score=round(said, 3), note=note)
        for odds, element in elements if shift > 0 else elements[:1]:
            # A model agrees with almost any number, so it cannot overrule the boxes on that.
            if shift < 0 or element.kind != "count" or on_the_matchers_word(element):
                opinions[_about(element)].append((odds + shift, evidence))
    for element in scene.elements:
        if _is_open(element) and (given := opinions.get(_about(element))):
            odds, evidence = max(given, key=lambda each: each[0])
            element.evidence.append(evidence)
            scale.decide(element, odds, bar=bars[element.id], failed=look.failed)


def _about(element: Element) -> tuple[str, str]:
    """All mentions of a thing share one verdict."""
    return element.kind, element.label if isinstance(element, SceneObject) else element.id


def _is_open(element: Element) -> bool:
    """Whether the words affirm it, and no chat model has had its say."""
    return element.belief is None and not element.negated


def _doubted(text: str, scene: SceneGraph) -> dict[Span, list[tuple[float, Element]]]:
    """By sentence, the elements in doubt with their log-odds, the weakest first."""
    spans = sentences(text)
    starts = [start for start, _ in spans]
    doubted = defaultdict(list)
    for element in sorted(scene.elements, key=lambda each: each.probability or 0):
        if element.span is None or not _is_open(element):
            continue
        start, end = spans[bisect_right(starts, element.span[0]) - 1]
        if element.probability is not None and element.probability < _BLAMELESS and end - start <= _LONGEST:
            doubted[start, end].append((logit(element.probability), element))
    return doubted


def _corrected(text: str, sentence: Span, wrong: Element, scene: SceneGraph) -> str:
    """The sentence as it would read if this element alone were false."""
    start, end = sentence
    part = SceneGraph()
    for each in (*map(scene.object, dict.fromkeys(owners(wrong))), wrong):
        inside = each.span and start <= each.span[0] < end
        span = (each.span[0] - start, each.span[1] - start) if each.span and inside else None
        verdict = "contradicted" if each is wrong else "supported"
        getattr(part, f"{each.kind}s").append(each.model_copy(update={"span": span, "verdict": verdict}))
    return language.correct_text(text[start:end], part)
