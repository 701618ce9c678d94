"""`dehall eval`: a benchmark, with the unchecked model beside the checked one."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from dehall.cli.bulk import add_cluster, given_cluster, positive, progress_bar, tell
from dehall.cli.options import given_settings
from dehall.cli.terminal import printable

if TYPE_CHECKING:
    from dehall.evaluation import Evaluation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("benchmark", type=str.lower, help="labelled, pope, repope, phd, amber, vqav2-idk or whoops.")
    add("file", type=Path, help="The benchmark's file of questions.")
    add("--images", type=Path, metavar="FOLDER", help="Its images. Default: the folder of the file.")
    add(
        "--out",
        type=Path,
        required=True,
        metavar="RESULTS.jsonl",
        help="Where replies go, and resume from. The scores and the plot are written beside it.",
    )
    add("--limit", type=positive, metavar="N", help="Run the first N photos, each with all its rows.")
    add("--only", metavar="PART", help="Run one part, such as AMBER's yes-no or descriptions.")
    add("--answerable", type=Path, metavar="ROWS", help="For vqav2-idk: batch rows that do have an answer.")
    add_cluster(parser)


def run(arguments: argparse.Namespace) -> int:
    from dehall.api import Checker
    from dehall.evaluation.run import evaluate, score_files

    checker, cluster = Checker(**given_settings(arguments)), given_cluster(arguments)
    with progress_bar() as on_progress:
        evaluation = evaluate(
            arguments.benchmark,
            arguments.file,
            arguments.out,
            checker,
            images=arguments.images,
            only=arguments.only,
            limit=arguments.limit,
            answerable=arguments.answerable,
            cluster=cluster,
            on_progress=on_progress,
        )
    scores, plot = score_files(arguments.out)
    print(printable(f"{render(evaluation)}\nThe scores are in {scores}, and the plot in {plot}."), flush=True)
    return tell(evaluation.summary, arguments.out)


def render(evaluation: "Evaluation") -> str:
    """The metrics as a table, and what goes with them."""
    width = max(map(len, evaluation.metrics))
    lines = [evaluation.title, "", f"{'':{width}}  unchecked  checked  change  95% interval"]
    for name, metric in evaluation.metrics.items():
        interval = "{:+.1f} to {:+.1f}".format(*metric.interval) if metric.interval else "-"
        lines.append(
            f"{name:{width}}  {_number(metric.unchecked):>9}  {_number(metric.checked):>7}"
            f"  {_number(metric.change, '+'):>6}  {interval}"
        )
    lines += ["", f"Answers fixed: {len(evaluation.fixed)}. Answers broken: {len(evaluation.broken)}."]
    if calibration := evaluation.calibration:
        lines.append(
            f"Expected calibration error: {calibration.error:.3f} over {calibration.answers} answers."
        )
    if evaluation.summary.errors:
        lines.append("Failed rows count as wrong for both models.")
    return "\n".join([*lines, *evaluation.notes])


def _number(value: float | None, sign: str = "") -> str:
    return "-" if value is None else f"{value:{sign}.1f}"
