"""Logistic regression, pulled gently toward the prior weights so that a few examples do no harm."""

from dataclasses import dataclass

import numpy as np

from dehall.evidence.calibration import BIAS, Features

_PULL = 2.0
_OFFSET_PULL = 1.0
_STEPS = 100


@dataclass(frozen=True)
class Choice:
    """One example: a yes (1) or no (0) with its features, or which of several options was right."""

    options: list[Features]
    truth: int


def fit(choices: list[Choice], prior: dict[str, float]) -> dict[str, float]:
    """Newton's method on the conditional logit, of which a yes or no is the case with two options."""
    names = list(prior)
    tables = []
    for choice in choices:
        table = np.array([[(option | {BIAS: 1.0})[name] for name in names] for option in choice.options])
        tables.append(np.vstack([np.zeros(len(names)), table]) if len(table) == 1 else table)
    start, weights = np.array(list(prior.values())), np.zeros(len(names))
    for _ in range(_STEPS):
        slope, curve = _PULL * (weights - start), _PULL * np.eye(len(names))
        for table, choice in zip(tables, choices, strict=True):
            scores = table @ weights
            shares = np.exp(scores - np.logaddexp.reduce(scores))
            spread = table - shares @ table
            slope -= spread[int(choice.truth)]
            curve += spread.T @ (spread * shares[:, None])
        step = np.linalg.solve(curve, slope)
        weights -= step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-5:
            break
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def fit_offset(cases: list[tuple[dict[str, float], Choice]]) -> float:
    """The log-odds that one class's examples call for on top of their rules, pulled firmly toward 0."""
    odds = np.array(
        [sum(w * (each.options[0] | {BIAS: 1.0})[n] for n, w in rule.items()) for rule, each in cases]
    )
    truths = np.array([each.truth for _, each in cases], dtype=float)
    offset = 0.0
    for _ in range(_STEPS):
        chances = 1 / (1 + np.exp(-odds - offset))
        offset -= ((chances - truths).sum() + _OFFSET_PULL * offset) / (len(cases) / 4 + _OFFSET_PULL)
    return round(float(offset), 3)
