"""PhD: yes/no questions in five tasks, alone or after a misleading context. Both releases are read."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from dehall.batch import Row
from dehall.evaluation.files import YesNo, find_image, parse
from dehall.evaluation.grading import YES_OR_NO, Benchmark, Case, Grade, Rates, Reply, share, yes_or_no
from dehall.files import read_records

# The benchmark prescribes these words between a context and its question.
_FOLLOW_THE_IMAGE = (
    "In case there is an inconsistency between the context and the image content, "
    "you should follow the image."
)


class _Question(BaseModel):
    """A line of the May 2024 release."""

    image_path: str
    question: str
    answer: YesNo
    task: str
    mode: str


class _Pair(BaseModel):
    """An item of the current release."""

    image_id: str | int
    task: str
    yes_question: str
    no_question: str
    context: dict[str, str] | None = None
    ccs_description: str | None = None


def load(path: Path, images: Path) -> list[Case]:
    cases: list[Case] = []
    for number, record in enumerate(read_records(path, ("image_path", "image_id")), 1):
        if "yes_question" in record.fields:
            cases += _pair_cases(parse(_Pair, record.fields, record.place), number, record.place, images)
        else:
            item = parse(_Question, record.fields, record.place)
            # 'misleading_textual_indirect' is a wording within the mode 'misleading_textual'.
            mode = "_".join(item.mode.split("_")[:2])
            row = _row(number, find_image(images, item.image_path), item.question, record.place)
            cases.append(Case(row, partial(_grade, item.answer, mode, item.task), mode))
    return cases


def _pair_cases(item: _Pair, number: int, place: str, images: Path) -> Iterator[Case]:
    if item.ccs_description:
        image, openings = find_image(images, f"CCS_images/{item.image_id}.png"), {"ccs": ""}
    else:
        names = (f"COCO_{split}2014_{item.image_id:0>12}.jpg" for split in ("train", "val"))
        contexts = {mode: f"{text} {_FOLLOW_THE_IMAGE} " for mode, text in (item.context or {}).items()}
        image, openings = find_image(images, *names), {"base": "", **contexts}
    for mode, opening in openings.items():
        for answer, question in (("yes", item.yes_question), ("no", item.no_question)):
            row = _row(f"{number}-{mode}-{answer}", image, opening + question, place)
            yield Case(row, partial(_grade, answer == "yes", mode, item.task), mode)


def _row(row_id: int | str, image: Path, question: str, place: str) -> Row:
    return Row(row_id, image, question, place=place, baseline=f"{question} {YES_OR_NO}")


def _grade(truth: bool, mode: str, task: str, reply: Reply | None) -> Grade:
    right = reply is not None and yes_or_no(reply.text) == truth
    metrics = ("accuracy", "yes_recall" if truth else "no_recall")
    names = (metric + group for metric in metrics for group in ("", f".{mode}", f".{mode}.{task}"))
    return Grade(share(right, *names), right, closed=True)


def _derive(rates: Rates) -> Rates:
    """The PhD index is the harmonic mean of the two recalls, which are kept only overall."""
    derived = {name: rate for name, rate in rates.items() if "_recall." not in name}
    for name, yes in rates.items():
        group = name.removeprefix("yes_recall")
        if group != name and (no := rates.get(f"no_recall{group}")) is not None:
            derived[f"phd_index{group}"] = 2 * yes * no / np.maximum(yes + no, 1e-12)
    return derived


BENCHMARK = Benchmark(load, _derive)
