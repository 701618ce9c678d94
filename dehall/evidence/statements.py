"""A sentence of a checked text is also matched whole. If it does not fit, its weakest element is blamed."""

from bisect import bisect_right

from dehall.evidence.look import Look
from dehall.evidence.scale import Scale, is_vague, logit
from dehall.language.sentences import sentences
from dehall.state import Element, Evidence, SceneGraph
from dehall.tools import Probe

_BLAMELESS = 0.6
_LONGEST = 100
"""In a longer sentence too much goes unanalysed to know what a poor match is due to."""


def check_sentences(text: str, scene: SceneGraph, look: Look, scale: Scale) -> None:
    spans = sentences(text)
    starts = [start for start, _ in spans]
    weakest: dict[str, tuple[float, Element]] = {}
    for element in scene.elements:
        if (
            element.span
            and element.probability is not None
            and element.belief is None
            and not element.negated
            and not is_vague(element)
        ):
            sentence = text[slice(*spans[bisect_right(starts, element.span[0]) - 1])]
            if element.probability < weakest.get(sentence, (_BLAMELESS,))[0] and len(sentence) <= _LONGEST:
                weakest[sentence] = element.probability, element
    doubted = {sentence: each for sentence, each in weakest.items() if each[1].verdict == "unknown"}
    scores = look.match(
        [Probe(each, f'Is this statement about the image true? "{each}"') for each in doubted]
    )
    for (sentence, (probability, element)), score in zip(doubted.items(), scores or (), strict=False):
        features = {"weakest": logit(probability), f"{look.matcher_family}.whole": logit(score)}
        odds = scale.odds("statement", features, sentence)
        element.evidence.append(Evidence(tool="matcher", score=round(score, 3), note="the whole sentence"))
        scale.decide(element, min(odds, logit(probability)), failed=look.failed)
