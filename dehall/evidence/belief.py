"""How a chat model's own view counts beside the tools'. They point, and it decides."""

import math

from dehall.state import Element

COST = 1.5
"""A false alarm's cost where the model has had its say. The tools' own costs allow for their weakness."""
MOST = 0.97
_CONFIDENT = 0.85
_LEAST_KEPT = math.log(0.7 / 0.3)
"""The log-odds that are left to a view that the tools dispute."""


def is_evidence(element: Element) -> bool:
    """The model can judge someone else's words with no tool, but it cannot vouch for its own answer."""
    return element.belief is not None and element.role in ("presumed", "stated")


def held(element: Element, own: float, weighed: float) -> float:
    """The log-odds of both views, kept on the model's side if it is confident or has seen the evidence."""
    side, belief = math.copysign(1, own), element.belief or 0
    if element.kind == "clause":
        # A matcher agrees with almost any sentence, so it can only add doubt.
        weighed = side * min(side * weighed, abs(own))
    elif max(belief, 1 - belief) < _CONFIDENT and all(each.tool != "model" for each in element.evidence):
        return weighed
    return side * max(side * weighed, min(abs(own), _LEAST_KEPT))
