"""Draw an evaluation: both models' metrics, the change with its interval, and calibration."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

from dehall.evaluation.result import Evaluation
from dehall.evaluation.scores import Metric, Reliability
from dehall.files import replacing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_UNCHECKED, _CHECKED = "#a9b1ba", "#1f6fb5"
_MOST_METRICS = 14


def draw(evaluation: Evaluation, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    metrics = evaluation.metrics
    if len(metrics) > _MOST_METRICS:
        metrics = {name: metric for name, metric in metrics.items() if "." not in name}
    widths = [5, 3, 3] if evaluation.calibration else [5, 3]
    with rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
        figure = Figure((sum(widths) + 1, max(3.8, 1.6 + 0.45 * len(metrics))), layout="constrained")
        panels = figure.subplots(1, len(widths), width_ratios=widths)
        _bars(panels[0], metrics)
        _changes(panels[1], list(metrics.values()))
        panels[1].set_ylim(panels[0].get_ylim())
        if evaluation.calibration:
            _reliability(panels[2], evaluation.calibration)
        figure.suptitle(f"{evaluation.title}; {len(evaluation.fixed)} fixed, {len(evaluation.broken)} broken")
        figure.supxlabel(" ".join(evaluation.notes), size=9, wrap=True)
        with replacing(path) as stream:
            figure.savefig(stream, format="png", dpi=130)


def _bars(axes: "Axes", metrics: dict[str, Metric]) -> None:
    for side, colour, shift in (("unchecked", _UNCHECKED, -0.19), ("checked", _CHECKED, 0.19)):
        values = [getattr(metric, side) for metric in metrics.values()]
        places = [at + shift for at in range(len(values))]
        bars = axes.barh(places, [value or 0 for value in values], 0.36, color=colour, label=side)
        axes.bar_label(bars, ["–" if each is None else f"{each:.1f}" for each in values], padding=3, size=8)
    axes.set_yticks(range(len(metrics)), list(metrics))
    axes.set(xlim=(0, 110), ylim=(len(metrics) - 0.5, -0.5), xticks=range(0, 101, 20), xlabel="percent")
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)


def _changes(axes: "Axes", metrics: list[Metric]) -> None:
    axes.axvline(0, color=_UNCHECKED, linewidth=1)
    for at, metric in enumerate(metrics):
        axes.plot(metric.interval or (math.nan, math.nan), (at, at), color=_CHECKED)
        axes.plot(math.nan if metric.change is None else metric.change, at, "o", color=_CHECKED)
    axes.set(yticks=[], xlabel="change in points, with its 95% interval")
    axes.spines["left"].set_visible(False)


def _reliability(axes: "Axes", calibration: Reliability) -> None:
    bins = calibration.bins
    axes.plot((0, 1), (0, 1), "--", color=_UNCHECKED, linewidth=1)
    sizes = [12 + 250 * each.answers / calibration.answers for each in bins]
    places = [each.confidence for each in bins], [each.accuracy for each in bins]
    axes.scatter(*places, s=sizes, color=_CHECKED, clip_on=False)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="confidence", ylabel="accuracy", aspect=1)
    axes.set_title(f"calibration error {calibration.error:.3f}", size=10, pad=12)
