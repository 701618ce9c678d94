"""A short sentence of a checked text is also matched whole, as a second opinion on its doubtful elements."""

from bisect import bisect_right
from collections import defaultdict

from dehall.evidence.look import Look
from dehall.evidence.scale import Scale, is_vague, logit, on_the_matchers_word
from dehall.language.sentences import sentences
from dehall.state import Element, Evidence, SceneGraph
from dehall.tools import Probe

_BLAMELESS = 0.75
_LONGEST = 100
"""In a longer sentence too much goes unanalysed to know what a poor match is due to."""


def check_sentences(text: str, scene: SceneGraph, look: Look, scale: Scale) -> None:
    """A poor match is blamed on the weakest element. A good one speaks for all that the matcher doubted."""
    doubted = _doubted(text, scene)
    closer = look.can_look_closer
    scores = look.match(
        [Probe(each, f'Is this statement about the image true? "{each}"') for each in doubted], closer=closer
    )
    for (sentence, elements), score in zip(doubted.items(), scores or (), strict=False):
        weakest = elements[0][0]
        features = {
            "weakest": weakest,
            f"{look.matcher_family}.{'tiles' if closer else 'whole'}": logit(score),
        }
        shift = scale.odds("statement", features, sentence) - weakest
        for odds, element in elements if shift > 0 else elements[:1]:
            # A model tends to agree with what another model made up, so it cannot overrule the boxes.
            if shift < 0 or on_the_matchers_word(element):
                element.evidence.append(
                    Evidence(tool="matcher", score=round(score, 3), note="the whole sentence")
                )
                scale.decide(element, odds + shift, failed=look.failed)


def _doubted(text: str, scene: SceneGraph) -> dict[str, list[tuple[float, Element]]]:
    """By sentence, the elements in doubt with their log-odds, the weakest first."""
    spans = sentences(text)
    starts = [start for start, _ in spans]
    doubted = defaultdict(list)
    for element in sorted(scene.elements, key=lambda each: each.probability or 0):
        if element.span is None or element.belief is not None or element.negated or is_vague(element):
            continue
        sentence = text[slice(*spans[bisect_right(starts, element.span[0]) - 1])]
        if element.probability is not None and element.probability < _BLAMELESS and len(sentence) <= _LONGEST:
            doubted[sentence].append((logit(element.probability), element))
    return doubted
