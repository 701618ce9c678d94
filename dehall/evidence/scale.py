"""The one place where evidence becomes a probability, and a probability a verdict."""

import math
from dataclasses import dataclass, field

from dehall.evidence.calibration import BIAS, Calibration, Features
from dehall.settings import Policy
from dehall.state import Count, Element

SUPPORTED = 0.6
CONTRADICTED = 0.4
_SETTLED = 2.5
"""Log-odds beyond which a further look seldom changes the verdict."""
_BACKED = {"presumed": 0.6, "stated": 2.0}
_MOST_BELIEF = 0.97


def logit(probability: float, limit: float = 0.9995) -> float:
    probability = min(max(probability, 1 - limit), limit)
    return math.log(probability / (1 - probability))


def sigmoid(odds: float) -> float:
    return 0.5 + math.tanh(odds / 2) / 2


@dataclass(frozen=True)
class Weighing:
    """One use of a rule, kept so that `dehall calibrate` can fit it."""

    rule: str
    about: object
    options: list[Features]
    """One set of features for a yes or no, or one for each of several outcomes."""


@dataclass
class Scale:
    calibration: Calibration
    policy: Policy = "weigh"
    record: list[Weighing] | None = field(default=None, repr=False)

    def odds(self, rule: str, features: Features, about: object = None) -> float:
        """The log-odds that something is so."""
        return self._scores(rule, [features], about)[0]

    def shares(self, rule: str, options: list[Features], about: object = None) -> list[float]:
        """The probability of each of several outcomes, of which one is so."""
        scores = self._scores(rule, options, about)
        sizes = [math.exp(score - max(scores)) for score in scores]
        return [size / sum(sizes) for size in sizes]

    def with_belief(self, element: Element, odds: float) -> float:
        """Add the chat model's own view, so that a weak tool does not overrule a strong model."""
        if element.belief is None or self.policy == "detector":
            return odds
        return self.odds("belief", {"tools": odds, "model": logit(element.belief, _MOST_BELIEF)}, element)

    def settled(self, element: Element, odds: float) -> bool:
        """Whether the evidence so far makes a further look needless."""
        odds = self.with_belief(element, odds)
        if element.role in _BACKED and not element.negated and element.belief is None:
            # Someone's word needs little backing, but nobody is contradicted on one quick look.
            return odds >= _BACKED[element.role]
        return abs(odds) >= _SETTLED

    def decide(
        self, element: Element, odds: float | None, *, bar: float = CONTRADICTED, failed: bool = False
    ) -> None:
        """Set an element's verdict from the tools' log-odds. After a tool's failure it can only lean.

        It is contradicted at or below the probability `bar`.
        """
        element.verdict, element.probability, element.confidence = "unknown", None, None
        if odds is None:
            return
        odds = self.with_belief(element, odds)
        holds = min(max(sigmoid(-odds if element.negated else odds), 0.001), 0.999)
        element.probability, element.confidence = round(holds, 3), round(max(holds, 1 - holds), 3)
        if failed:
            return
        if holds >= SUPPORTED:
            element.verdict = "supported"
        elif isinstance(element, Count) and element.value is None:
            return
        elif holds <= bar:
            element.verdict = "contradicted"

    def _scores(self, rule: str, options: list[Features], about: object) -> list[float]:
        if self.record is not None and about is not None:
            self.record.append(Weighing(rule, about, options))
        weights = self.calibration.weights(rule, options[0])
        return [
            weights.get(BIAS, 0.0) + sum(weights.get(name, 0.0) * value for name, value in features.items())
            for features in options
        ]


def on_the_matchers_word(element: Element) -> bool:
    """Whether the matcher judged it, with no box of the detector's to decide."""
    tools = {each.tool for each in element.evidence}
    return "matcher" in tools and "detector" not in tools
