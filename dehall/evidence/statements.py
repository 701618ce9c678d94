"""A short sentence of a checked text is also matched whole, as a second opinion on its doubtful elements."""

from bisect import bisect_right
from collections import defaultdict

from dehall.evidence.geometry import DIRECTIONS
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale, logit, on_the_matchers_word
from dehall.language.sentences import sentences
from dehall.state import Element, Evidence, SceneGraph, SceneObject, Span
from dehall.tools import Probe

_BLAMELESS = 0.75
_LONGEST = 100
"""In a longer sentence too much goes unanalysed to know what a poor match is due to."""


def check_sentences(text: str, scene: SceneGraph, bars: dict[str, float], look: Look, scale: Scale) -> None:
    """A poor match is blamed on the weakest element. A good one speaks for all that are in doubt."""
    doubted = _doubted(text, scene)
    closer = look.can_look_closer
    said = [text[slice(*span)] for span in doubted]
    probes = [Probe(each, f'Is this statement about the image true? "{each}"') for each in said]
    scores = look.match(probes, closer=closer) or []
    opinions: dict[tuple[str, str], list[tuple[float, Evidence]]] = defaultdict(list)
    for sentence, elements, score in zip(said, doubted.values(), scores, strict=False):
        weakest = elements[0][0]
        view = f"{look.matcher_family}.{'tiles' if closer else 'whole'}"
        shift = scale.odds("statement", {"weakest": weakest, view: logit(score)}, sentence) - weakest
        evidence = Evidence(tool="matcher", score=round(score, 3), note="the whole sentence")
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
        if len(spans) > 1 and element.kind == "object" and not on_the_matchers_word(element):
            continue  # The detector has had its say, and in a description the matcher's adds only noise.
        start, end = spans[bisect_right(starts, element.span[0]) - 1]
        if element.probability is not None and element.probability < _BLAMELESS and end - start <= _LONGEST:
            doubted[start, end].append((logit(element.probability), element))
    # A model only guesses at directions, so its view of a sentence that gives one is worth nothing.
    placed = [each.span for each in scene.relations if each.span and each.predicate in DIRECTIONS]
    for start, _ in placed:
        doubted.pop(spans[bisect_right(starts, start) - 1], None)
    return doubted
