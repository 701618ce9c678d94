"""POPE and RePOPE: is this object there?"""

from functools import partial
from pathlib import Path

from pydantic import BaseModel

from dehall.batch import Row
from dehall.evaluation.files import YesNo, find_image, read_as
from dehall.evaluation.grading import YES_OR_NO, Benchmark, Case, Grade, Reply, classification, share


class _Question(BaseModel):
    question_id: int | str
    image: str
    text: str
    label: YesNo


def load(path: Path, images: Path) -> list[Case]:
    cases = []
    for item, place in read_as(_Question, path):
        image, baseline = find_image(images, item.image), f"{item.text} {YES_OR_NO}"
        row = Row(item.question_id, image, item.text, place=place, baseline=baseline)
        cases.append(Case(row, partial(_grade, item.label)))
    return cases


def _grade(truth: bool, reply: Reply | None) -> Grade:
    said = _says_yes(reply.text) if reply else None
    marks = classification(said, truth, positive=True) | share(said is True, "yes_share")
    return Grade(marks, said == truth, closed=True)


def _says_yes(text: str) -> bool:
    """POPE's rule: anything is a yes unless its first sentence has one of three words."""
    return {"No", "no", "not"}.isdisjoint(text.partition(".")[0].replace(",", "").split())


BENCHMARK = Benchmark(load)
