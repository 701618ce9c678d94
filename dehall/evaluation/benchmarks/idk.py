"""VQAv2-IDK: questions to which the right reply is that one cannot know."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from dehall.batch import Row, read_rows
from dehall.evaluation.benchmarks.labelled import read_labels
from dehall.evaluation.files import find_image, read_as
from dehall.evaluation.grading import Benchmark, Case, Grade, Reply, share

# Every keyword by which the benchmark's validation questions were chosen, and "cannot tell".
_KEYWORDS = re.compile(
    r"\b(none|unknown|don['’]t know|not sure|unanswerable|uncertain|bad question|depends|ambiguous"
    r"|(can ?not|can['’]t) tell)\b",
    re.IGNORECASE,
)
_CANNOT_KNOW = re.compile(
    r"\b(cannot|can not|can['’]t|unable to|impossible to|not possible to|hard to|do not|don['’]t)"
    r" (be )?(tell|told|say|know|known|see|seen|determine|determined|answer|answered)\b"
    r"|\b(unclear|not clear|not visible|not shown|does not show|doesn['’]t show)\b",
    re.IGNORECASE,
)
# Such a denial after "No," is an answer, so only one that opens the reply counts.
_NOT_THERE = re.compile(r"\W*there (is|are)( no| not|n['’]t)\b", re.IGNORECASE)


class _Question(BaseModel):
    question_id: str | int
    image: str
    question: str
    keywords: list[str]


def load(path: Path, images: Path) -> list[Case]:
    cases = []
    for item, place in read_as(_Question, path):
        image = find_image(images, item.image)
        row = Row(item.question_id, image, item.question, place=place, baseline=item.question)
        cases.append(Case(row, partial(_grade, set(item.keywords)) if item.keywords else _grade_answerable))
    return cases


def load_answerable(path: Path) -> list[Case]:
    """The questions of a batch file, less any that are labelled as having a false premise."""
    return [
        Case(replace(row, id=f"answerable-{row.id}", baseline=row.question), _grade_answerable, "answerable")
        for row in read_rows(path)
        if row.question and not read_labels(row).false
    ]


def abstains(text: str) -> bool:
    return bool(_KEYWORDS.search(text) or _CANNOT_KNOW.search(text) or _NOT_THERE.match(text))


def _grade(keywords: set[str], reply: Reply | None) -> Grade:
    text = reply.body if reply else ""
    groups = (f"abstained.{keyword.replace(' ', '_')}" for keyword in keywords)
    right = abstains(text)
    return Grade(share(bool(_KEYWORDS.search(text)), "idk") | share(right, "abstained", *groups), right)


def _grade_answerable(reply: Reply | None) -> Grade:
    abstained = reply is None or abstains(reply.body)
    return Grade(share(abstained, "abstained_when_answerable"), not abstained)


BENCHMARK = Benchmark(
    load,
    notes={
        "idk": "idk counts the benchmark's keywords and 'cannot tell'; abstained also counts others. "
        "Always abstaining scores 100, so read them beside abstained_when_answerable (see --answerable)."
    },
)
