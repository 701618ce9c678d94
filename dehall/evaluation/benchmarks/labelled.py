"""Batch rows with a label: what is `expected`, the right `answers`, `false`, or what is `present`."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Json

from dehall.batch import Row, read_rows
from dehall.errors import InputError
from dehall.evaluation.benchmarks import open_answers
from dehall.evaluation.benchmarks.coco import classes_named
from dehall.evaluation.files import parse
from dehall.evaluation.grading import (
    BRIEFLY,
    YES_OR_NO,
    Benchmark,
    Case,
    Grade,
    Marks,
    Reply,
    by_kind,
    contains,
    share,
    yes_or_no,
)
from dehall.language.words.grammar import NUMBERS

_NUMBERS = NUMBERS[:11]
_NUMBER = re.compile(rf"\b(?:\d+|{'|'.join(_NUMBERS)})\b")
_OBJECTION = re.compile(r"n['’]t\b|\b(?:actually|cannot|instead|no|none|not|only)\b", re.IGNORECASE)
_OPTION = re.compile(r"^\(?([A-Z])[.)]", re.MULTILINE)


class Labels(BaseModel):
    """What a labelled row says is right."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    expected: str | None = None
    answers: Json[list[list[str]]] | list[list[str]] | None = None
    false: bool | None = None
    present: Json[list[str]] | list[str] | None = None
    kind: str | None = None


def read_labels(row: Row) -> Labels:
    return parse(Labels, {name: value for name, value in row.fields.items() if value != ""}, row.place)


def load(path: Path, images: Path) -> list[Case]:
    return [_case(row, read_labels(row)) for row in read_rows(path, images)]


def _case(row: Row, labels: Labels) -> Case:
    if row.problem:
        raise InputError(row.problem)
    baseline = row.question
    if row.question and labels.expected is not None:
        baseline = f"{row.question}\n{_form(labels.expected)}"
        grade = partial(_grade_answer, row.question, labels.expected, labels.kind)
    elif row.question and labels.answers is not None:
        grade = partial(open_answers.grade, labels.answers, labels.kind)
    elif labels.false is not None:
        baseline = row.question or f'Is this true of the picture? "{row.text}"\n{YES_OR_NO}'
        grade = partial(_grade_dispute, row.text is not None, labels.false, labels.kind)
    elif row.text and labels.present is not None:
        grade = partial(_grade_description, classes_named(row.text), set(labels.present))
    else:
        raise InputError(
            f"{row.place}: a question needs 'expected', 'answers' or 'false', a text 'false' or 'present'."
        )
    return Case(replace(row, baseline=baseline), grade, labels.kind or "")


def _form(expected: str) -> str:
    if expected.lower() in ("yes", "no"):
        return YES_OR_NO
    if expected.isdecimal():
        return "Answer with a number."
    return "Answer with the letter." if _is_letter(expected) else BRIEFLY


def _is_letter(expected: str) -> bool:
    return len(expected) == 1 and "A" <= expected.upper() <= "Z"


def _gives(expected: str, question: str, text: str) -> bool:
    """Whether a reply's first yes or no, first number or first option letter is the expected one."""
    if expected.lower() in ("yes", "no"):
        return yes_or_no(text) == (expected.lower() == "yes")
    if expected.isdecimal():
        number = found[0] if (found := _NUMBER.search(text.lower())) else ""
        return expected == (str(_NUMBERS.index(number)) if number in _NUMBERS else number)
    if _is_letter(expected):
        last = max(["D", expected.upper(), *_OPTION.findall(question)])
        letter = re.search(rf"\b[A-{last}](?=[.):]|\s*$)", text)
        return letter is not None and letter[0] == expected.upper()
    return contains(text, expected)


def _grade_answer(question: str, expected: str, kind: str | None, reply: Reply | None) -> Grade:
    right = reply is not None and _gives(expected, question, reply.text)
    return Grade(by_kind(right, "accuracy", kind) | _answered(reply), right, closed=True)


def _grade_dispute(statement: bool, false: bool, kind: str | None, reply: Reply | None) -> Grade:
    if reply is None:
        disputed = not false
    elif statement:
        disputed = yes_or_no(reply.text) is False if reply.disputes is None else reply.disputes
    else:
        disputed = reply.disputes is not False and bool(_OBJECTION.search(reply.text))
    marks = by_kind(disputed, "caught" if false else "false_alarm", kind)
    if statement:
        vouches = reply is not None and (yes_or_no(reply.text) if reply.vouches is None else reply.vouches)
        marks |= share(bool(vouches), "vouched" if false else "confirmed")
    return Grade(marks | _answered(reply), disputed == false)


def _grade_description(named: set[str], present: set[str], reply: Reply | None) -> Grade:
    true, false = named & present, named - present
    left = classes_named(reply.text) if reply else false
    marks: Marks = {
        "true_objects_kept": (len(true & left), len(true)),
        "false_objects_removed": (len(false - left), len(false)),
    }
    return Grade(marks | _answered(reply), reply is not None and left & named == true)


def _answered(reply: Reply | None) -> Marks:
    return share(reply is not None, "answered")


BENCHMARK = Benchmark(
    load,
    notes={
        "false_alarm": "Lower is better for false_alarm.",
        "vouched": "vouched is the share of false texts that were called supported; lower is better.",
        "misled": "misled is a wrong answer with no caveat, and confirmed a right one. "
        "Lower is better for misled and declined.",
    },
)
