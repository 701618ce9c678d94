"""Logistic regression, pulled gently toward the prior weights so that a few examples do no harm."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dehall.evidence.scale import Term

Floats = NDArray[np.float64]
FEWEST = 15
_PULL = 3.0
_STEPS = 100


@dataclass(frozen=True)
class Choice:
    """One example: a yes (1) or no (0) with its evidence, or the index of the outcome that was right."""

    terms: Sequence[Term]
    truth: int
    weight: float = 1.0


def well_covered(choices: Sequence[Choice]) -> dict[str, int]:
    """The sources that have enough examples of more than one outcome, and how many in all."""
    outcomes: dict[str, Counter[int]] = {}
    for choice in choices:
        for term in choice.terms:
            outcomes.setdefault(term.source, Counter())[choice.truth] += 1
    rarer = {source: seen.total() - max(seen.values()) for source, seen in sorted(outcomes.items())}
    return {
        source: outcomes[source].total()
        for source, few in rarer.items()
        if min(few, outcomes[source].total() - few) >= FEWEST
    }


def fit(choices: Sequence[Choice], held: Mapping[str, float]) -> dict[str, float]:
    """The weights of the well-covered sources. The others stay as `held` has them, or at their priors."""
    covered = well_covered(choices)
    entries = [
        [(term.source in covered, *e) for term in each.terms for e in term.entries()] for each in choices
    ]
    priors = dict(sorted({(name, prior) for row in entries for free, name, _, prior in row if free}))
    places = {name: place for place, name in enumerate(priors)}
    outcomes = max(2, *(np.size(value) for row in entries for _, _, value, _ in row))
    table, fixed = np.zeros((len(choices), outcomes, len(priors))), np.zeros((len(choices), outcomes))
    for number, row in enumerate(entries):
        for free, name, value, prior in row:
            values = value if outcomes > 2 else np.array([0, value])
            if free:
                table[number, :, places[name]] += values
            else:
                fixed[number] += held.get(name, prior) * values
    start, signed = np.array(list(priors.values())), np.array([not n.endswith(".bias") for n in priors], bool)
    live = np.ones(len(priors), bool)
    while True:
        weights = np.zeros(len(priors))
        weights[live] = _newton(table[..., live], fixed, start[live], choices)
        # Noise may not turn a feature against its meaning, so such a one is left out.
        if not (turned := signed & (weights * start < 0)).any():
            return {name: round(float(weight), 3) for name, weight in zip(priors, weights, strict=True)}
        live &= ~turned


def _newton(table: Floats, fixed: Floats, start: Floats, choices: Sequence[Choice]) -> Floats:
    """Newton's method on the conditional logit, of which a yes or no is the case with two outcomes."""
    sizes, right = np.array([each.weight for each in choices]), [int(each.truth) for each in choices]
    weights = np.zeros(len(start))
    for _ in range(_STEPS if len(start) else 0):
        scores = table @ weights + fixed
        shares = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        spread = table - shares[:, None] @ table
        slope = _PULL * (weights - start) - sizes @ spread[np.arange(len(choices)), right]
        flat = (spread * np.sqrt(shares * sizes[:, None])[..., None]).reshape(-1, len(start))
        step = np.linalg.solve(flat.T @ flat + _PULL * np.eye(len(start)), slope)
        weights -= step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-4:
            break
    return weights
