"""The one place where evidence becomes a probability, and a probability a verdict."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from dehall.evidence import belief
from dehall.evidence.calibration import Calibration
from dehall.state import Count, Element

SUPPORTED = 0.6
VOUCHED = 0.65
"""A whole sentence takes a little more, since most false ones are nearly true."""
_SETTLED, _COUNTED = 2.5, 1.5
"""Log-odds beyond which a further look seldom changes the verdict."""
_BACKED = {"presumed": 0.6, "stated": 2.0}
_MOST_FITTED, _MOST_UNFITTED = 4.5, 3.0
"""The log-odds that one tool can add or take away."""


def logit(probability: float, limit: float = 0.9995) -> float:
    probability = min(max(probability, 1 - limit), limit)
    return math.log(probability / (1 - probability))


def sigmoid(odds: float) -> float:
    return 0.5 + math.tanh(odds / 2) / 2


class Term(NamedTuple):
    """What one source adds to a model."""

    source: str
    features: Mapping[str, Any]
    priors: Mapping[str, float]

    def entries(self) -> list[tuple[str, Any, float]]:
        """Each feature's full name, its value and its prior weight. Every source has a bias of its own.

        A feature with a point in its name is shared by all the looks of one tool.
        """
        family = self.source.partition(".")[0]
        return [
            (f"{family if '.' in name else self.source}.{name}", value, self.priors.get(name, 0.0))
            for name, value in {"bias": 1.0, **self.features}.items()
        ]


class Weighing(NamedTuple):
    """One use of a model, kept so that `dehall calibrate` can fit it."""

    model: str
    about: object
    terms: Sequence[Term]


@dataclass
class Scale:
    calibration: Calibration
    heeds_belief: bool = True
    thorough: bool = False
    """Nothing is settled before every source has been asked."""
    record: list[Weighing] | None = field(default=None, repr=False)

    def weigh(self, model: str, terms: Sequence[Term], about: object = None) -> Any:
        """The log-odds that something is so or, for a count, the score of each number."""
        if self.record is not None and about is not None:
            self.record.append(Weighing(model, about, terms))
        weights, total = self.calibration.weights.get(model, {}), 0.0
        for term in terms:
            added: Any = sum(weights.get(name, prior) * value for name, value, prior in term.entries())
            most = _MOST_FITTED if f"{term.source}.bias" in weights else _MOST_UNFITTED
            total += (
                np.maximum(added - added.max(), -2 * most) if np.ndim(added) else min(max(added, -most), most)
            )
        return total

    def with_belief(self, element: Element, odds: float) -> float:
        """Add the chat model's own view, so that a weak tool does not overrule a strong model."""
        if element.belief is None or not self.heeds_belief:
            return odds
        views = {"tools": odds, "model": logit(element.belief, belief.MOST)}
        terms = [Term(name, {"odds": value}, {"odds": 1.0}) for name, value in views.items()]
        weighed = float(self.weigh("belief", terms, element))
        # Weights that were fitted to this model may give the tools more say.
        return (
            weighed if "belief" in self.calibration.weights else belief.held(element, views["model"], weighed)
        )

    def settled(self, element: Element, odds: float, looks: int) -> bool:
        """Whether the evidence so far makes a further look needless."""
        if self.thorough:
            return False
        odds = self.with_belief(element, odds)
        if element.role in _BACKED and not element.negated and element.belief is None:
            # Someone's word needs little backing, and is disputed only when every source has been asked.
            return odds >= _BACKED[element.role]
        seen_twice = looks > 1 or element.kind != "object" or element.belief is not None
        enough = _COUNTED if element.kind == "count" else _SETTLED
        return odds >= enough or (odds <= -_SETTLED and seen_twice)

    def decide(self, element: Element, cost: float, *, failed: bool = False) -> None:
        """Set the verdict from `by_tools` and `belief`. After a tool's failure it can only lean.

        A false alarm costs `cost` times as much as a miss.
        """
        element.verdict, element.probability, element.confidence = "unknown", None, None
        believed = self.heeds_belief and element.belief is not None
        if element.by_tools is not None:
            odds = self.with_belief(element, logit(element.by_tools))
        elif believed and belief.is_evidence(element):
            odds = logit(element.belief or 0, belief.MOST)
        else:
            return
        cost = belief.COST if believed else cost
        holds = min(max(sigmoid(-odds if element.negated else odds), 0.001), 0.999)
        element.probability, element.confidence = round(holds, 3), round(max(holds, 1 - holds), 3)
        if failed:
            return
        if holds >= (VOUCHED if element.kind == "clause" else SUPPORTED):
            element.verdict = "supported"
        elif holds * cost <= 1 - holds and not (isinstance(element, Count) and element.value is None):
            element.verdict = "contradicted"


def on_the_matchers_word(element: Element) -> bool:
    """Whether the matcher judged it, with no box of the detector's to decide."""
    tools = {each.tool for each in element.evidence}
    return "matcher" in tools and "detector" not in tools
