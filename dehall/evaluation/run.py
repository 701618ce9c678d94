"""Run a benchmark through the batch engine, and score both models."""

import os
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from dehall.api import Checker
from dehall.batch import Cluster, Row, read_results
from dehall.batch.results import Result
from dehall.batch.rows import key_of
from dehall.batch.run import Batch, OnProgress
from dehall.batch.worker import report
from dehall.errors import InputError, require
from dehall.evaluation.benchmarks import BENCHMARKS, idk
from dehall.evaluation.grading import Case, Reply
from dehall.evaluation.plot import draw
from dehall.evaluation.result import Evaluation
from dehall.evaluation.scores import Pair, compare, reliability
from dehall.files import replacing
from dehall.images import Photo
from dehall.state import Usage

File = str | os.PathLike[str]


def evaluate(
    benchmark: str,
    file: File,
    out: File,
    checker: Checker | None = None,
    *,
    images: File | None = None,
    only: str | None = None,
    limit: int | None = None,
    answerable: File | None = None,
    cluster: Cluster | None = None,
    on_progress: OnProgress | None = None,
) -> Evaluation:
    """Write both models' replies to `out`, resuming from it, and the scores and their plot beside it.

    `only` names one part of the benchmark, and `limit` is a number of photos.
    """
    if benchmark not in BENCHMARKS:
        raise InputError(f"There is no benchmark '{benchmark}'. Choose from {', '.join(BENCHMARKS)}.")
    if answerable and BENCHMARKS[benchmark] is not idk.BENCHMARK:
        raise InputError("Answerable questions go with vqav2-idk alone.")
    require("matplotlib", "eval")
    file, out, scoring = Path(file), Path(out), BENCHMARKS[benchmark]
    own = scoring.load(file, Path(images) if images else file.parent)
    extra = idk.load_answerable(Path(answerable)) if answerable else []
    cases = _first_photos(_part(own, only), limit) + _first_photos(extra, limit)
    if not any(isinstance(case.row.image, str) or case.row.image.is_file() for case in cases):
        raise InputError(
            f"No image was found, such as {cases[0].row.image}. Name their folder with --images."
        )

    batch = Batch(file, [case.row for case in own + extra], comparison)
    summary = batch.run([case.row for case in cases], out, checker or Checker(), cluster, on_progress)
    pairs = _graded(cases, out)
    metrics = compare(list(pairs.values()), scoring.derive)
    outcomes = {case.row.id: pairs[case.row.key] for case in cases}
    evaluation = Evaluation(
        benchmark=benchmark,
        file=file.name,
        photos=len({case.row.image for case in cases}),
        summary=summary,
        metrics=metrics,
        fixed=[name for name, pair in outcomes.items() if pair.checked.right and not pair.unchecked.right],
        broken=[name for name, pair in outcomes.items() if pair.unchecked.right and not pair.checked.right],
        calibration=reliability(list(pairs.values())),
        notes=[note for name, note in scoring.notes.items() if name in metrics],
    )
    scores, plot = score_files(out)
    with replacing(scores) as stream:
        stream.write(evaluation.model_dump_json(indent=1).encode() + b"\n")
    draw(evaluation, plot)
    return evaluation


def score_files(out: Path) -> tuple[Path, Path]:
    """Where the scores and the plot of a results file go."""
    return out.with_suffix(".scores.json"), out.with_suffix(".scores.png")


def comparison(checker: Checker, photo: Photo, row: Row) -> Result:
    """The job of an evaluation: the report, and what the model says with no checks."""
    result, reasoner = report(checker, photo, row), checker.toolkit.reasoner
    alone = reasoner.answer_unchecked(photo, row.baseline, Usage()) if row.baseline else row.text
    return result | {"unchecked_answer": alone}


def _part(cases: list[Case], only: str | None) -> list[Case]:
    chosen = [case for case in cases if only in (None, case.part)]
    if not chosen:
        parts = ", ".join(sorted({case.part for case in cases} - {""})) or "none"
        raise InputError(f"The file has no part '{only}'. Its parts: {parts}.")
    return chosen


def _first_photos(cases: list[Case], limit: int | None) -> list[Case]:
    if limit is not None and limit < 1:
        raise InputError("The limit must be 1 or more.")
    photos = set(islice(dict.fromkeys(case.row.image for case in cases), limit))
    return [case for case in cases if case.row.image in photos]


def _graded(cases: Sequence[Case], out: Path) -> dict[str, Pair]:
    by_key, pairs = {case.row.key: case for case in cases}, {}
    for result in read_results(out):
        if case := by_key.get(key_of(result["id"])):
            unchecked, checked = map(case.grade, _replies(result))
            pairs[case.row.key] = Pair(case.row.image, unchecked, checked, result.get("confidence"))
    return pairs


def _replies(result: Result) -> tuple[Reply | None, Reply | None]:
    if "error" in result:
        return None, None
    if "answer" in result:
        checked = Reply(result["answer"], result["unchecked"], bool(result["conflicts"]))
    else:
        verdict = result["verdict"]
        checked = Reply(result["corrected_text"], (), verdict == "contradicted", verdict == "supported")
    return Reply(result["unchecked_answer"]), checked
