"""From grades to metrics, with paired confidence intervals and calibration."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from dehall.evaluation.grading import Grade, Rates

RESAMPLES = 2000
BINS = 10


@dataclass(frozen=True)
class Pair:
    """Both grades for one row."""

    photo: Hashable
    unchecked: Grade
    checked: Grade
    confidence: float | None


class Metric(BaseModel):
    """One metric, in percent. A value is null where it would divide by zero."""

    unchecked: float | None
    checked: float | None
    change: float | None
    interval: tuple[float, float] | None = Field(description="95% of the change, by resampling photos.")


class Bin(BaseModel):
    """The answers whose confidence fell in one tenth of the scale."""

    answers: int
    confidence: float
    accuracy: float


class Reliability(BaseModel):
    """How well `confidence` predicted that the answer was right."""

    error: float = Field(description="The expected calibration error, from 0 to 1.")
    answers: int
    bins: list[Bin]


def compare(pairs: Sequence[Pair], derive: Callable[[Rates], Rates]) -> dict[str, Metric]:
    """Each metric for both models. Rows about one photo are not independent, so photos are resampled."""
    names = list(dict.fromkeys(name for pair in pairs for name in pair.checked.marks))
    columns = {name: at for at, name in enumerate(names)}
    photos = {photo: at for at, photo in enumerate(dict.fromkeys(pair.photo for pair in pairs))}
    sums = np.zeros((len(photos), 2, len(names), 2))
    for pair in pairs:
        for side, grade in enumerate((pair.unchecked, pair.checked)):
            for name, mark in grade.marks.items():
                sums[photos[pair.photo], side, columns[name]] += mark

    random, count = np.random.default_rng(0), len(photos)
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
    totals = np.stack([sums.sum(axis=0), *(np.tensordot(times, sums, 1) for times in draws)])
    with np.errstate(invalid="ignore"):
        ratios = totals[..., 0] / totals[..., 1]
    before, after = (derive({name: ratios[:, side, columns[name]] for name in names}) for side in (0, 1))
    # Overall metrics first, then those by group.
    ordered = sorted(after, key=lambda name: name if "." in name else "")
    metrics = {name: _metric(100 * before[name], 100 * after[name], count) for name in ordered}
    return {
        name: metric for name, metric in metrics.items() if (metric.unchecked, metric.checked) != (None, None)
    }


def _metric(before: NDArray[np.float64], after: NDArray[np.float64], photos: int) -> Metric:
    """The first of each array is the real sample, and the rest are resamples."""
    change = after - before
    resampled = change[1:][~np.isnan(change[1:])]
    interval = np.percentile(resampled, [2.5, 97.5]).tolist() if photos > 1 and resampled.size else None
    values = [None if np.isnan(each[0]) else float(each[0]) for each in (before, after, change)]
    return Metric(unchecked=values[0], checked=values[1], change=values[2], interval=interval)


def reliability(pairs: Sequence[Pair]) -> Reliability | None:
    """Over the checked answers that are simply right or wrong and carry a confidence, in equal bins."""
    groups: list[list[tuple[float, bool]]] = [[] for _ in range(BINS)]
    for pair in pairs:
        if pair.checked.closed and pair.confidence is not None:
            groups[min(int(pair.confidence * BINS), BINS - 1)].append(
                (pair.confidence, bool(pair.checked.right))
            )
    bins = []
    for group in filter(None, groups):
        confidence, accuracy = np.mean(group, axis=0)
        bins.append(Bin(answers=len(group), confidence=confidence, accuracy=accuracy))
    if not (answers := sum(each.answers for each in bins)):
        return None
    error = sum(each.answers * abs(each.confidence - each.accuracy) for each in bins) / answers
    return Reliability(error=error, answers=answers, bins=bins)
